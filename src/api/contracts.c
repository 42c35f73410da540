/* When a contract may stand for a body, and what an answer is then worth. */
#include "api/program.h"
#include "transform/interpreter.h"
#include "transform/trials.h"

/* Each is about two seconds. Work, unlike time, gives the same model in every run. */
constexpr int WORK_FOR_CONTRACTS = 200'000'000;
constexpr int WORK_FOR_A_RUN = 200'000'000;

struct Contracts {
  const Property *unproved; /* the first that is in use; may be null */
  GPtrArray *runnable;      /* of Model, by routine; each may be null */
  GHashTable *confirmed;    /* by trace: whether a real run fails likewise */
};

void contracts_free(Contracts *contracts) {
  if (contracts == nullptr)
    return;
  g_ptr_array_unref(contracts->runnable);
  g_hash_table_unref(contracts->confirmed);
  g_free(contracts);
}

static bool is_summarised(const Program *program, const Site *site) {
  for (uint32_t i = 0; i < program->n_routines; i++) {
    const CFunction *function = program->routines[i]->function;
    if (site->kind == SITE_POSTCONDITION && program->is_summarised[function->index] &&
        function->postcondition.span.offset == site->span.offset)
      return true;
  }
  return false;
}

/* The first of all the properties, or of the contracts in use, that is not proved; or null. */
static const Property *find_unproved(const Model *model, bool of_all, Budget *budget) {
  g_autoptr(GPtrArray) wanted = g_ptr_array_new();
  for (uint32_t i = 0; i < model->properties->len; i++)
    if (of_all || is_summarised(model->program, model->program->sites[i]))
      g_ptr_array_add(wanted, model->properties->pdata[i]);
  if (wanted->len == 0)
    return nullptr;
  const CheckOptions options = {.properties = (const Property *const *)wanted->pdata,
                                .n_properties = wanted->len};
  const Allowance allowance = allowance_begin(budget, WORK_FOR_CONTRACTS);
  g_autoptr(Result) result = check_with_trials(model, &options, budget);
  allowance_end(allowance);
  for (uint32_t i = 0; i < result->n_answers; i++)
    if (result->answers[i].verdict != VERDICT_SAFE)
      return result->answers[i].property;
  return nullptr;
}

static bool has_summaries(const Program *program, bool only_dispensable) {
  for (uint32_t i = 0; i < program->unit.n_functions; i++)
    if (program->is_summarised[i] && !(only_dispensable && program->unit.functions[i]->reaches[i]))
      return true;
  return false;
}

/* A graph of each entry that the interpreter can run, to confirm failures with. */
static GPtrArray *read_runnable(const Program *program, const MsrcSource *source,
                                const MsrcOptions *options, Budget *budget) {
  GPtrArray *runnable = g_ptr_array_new_with_free_func((GDestroyNotify)model_free);
  for (uint32_t i = 0; i < program->n_routines; i++) {
    const CFunction *function = program->routines[i]->function;
    MsrcOptions own = *options;
    own.inputs[INPUT_FUNCTION] = (char *)function->name;
    if (function != program->chosen)
      own.inputs[INPUT_PRE] = own.inputs[INPUT_POST] = nullptr;
    g_ptr_array_add(runnable, read_for(source, &own, PURPOSE_RUN, false, budget, nullptr, nullptr));
  }
  return runnable;
}

void settle_contracts(MsrcModel *model, const MsrcSource *source, const MsrcOptions *options,
                      Budget *budget) {
  if (has_summaries(model->model->program, true)) {
    if (find_unproved(model->model, true, budget) == nullptr)
      return;
    Model *bodies = read_for(source, options, PURPOSE_CHECK, false, budget, nullptr, nullptr);
    if (bodies != nullptr) {
      model_free(model->model);
      model->model = bodies;
    }
  }
  if (has_summaries(model->model->program, false)) {
    model->contracts = g_new(Contracts, 1);
    model->contracts->unproved = find_unproved(model->model, false, budget);
    model->contracts->runnable = read_runnable(model->model->program, source, options, budget);
    model->contracts->confirmed = g_hash_table_new(nullptr, nullptr);
  }
}

/* The first function whose contract the trace uses in place of its body, or null. */
static const CFunction *find_summary(const Program *program, const Trace *trace) {
  for (uint32_t i = 1; i < trace->steps->len; i++) {
    const Course *course = &program->courses[trace_step(trace, i)->rule->index];
    for (uint32_t j = 0; j < course->n_events; j++)
      if (course->events[j].node->kind == NODE_CONTRACT)
        return course->events[j].node->function;
  }
  return nullptr;
}

/* Whether the program, run on the trace's inputs, fails at the same site. */
static bool is_confirmed(const MsrcModel *model, const Answer *answer) {
  const Program *program = model->model->program;
  const Course *first = &program->courses[trace_step(answer->trace, 1)->rule->index];
  const Routine *routine = program->places[first->from].routine;
  uint32_t index = 0;
  while (program->routines[index] != routine)
    index++;
  const Model *runnable = model->contracts->runnable->pdata[index];
  if (runnable == nullptr)
    return false;
  g_autoptr(Arena) arena = arena_new();
  Setting *settings = ARENA_NEW(arena, Setting, routine->inputs.size);
  for (uint32_t i = 0; i < routine->inputs.size; i++)
    settings[i] = (Setting){routine->inputs.items[i].name,
                            trace_step(answer->trace, 0)->configuration->atoms[0].values[i]};
  g_autoptr(Diagnostics) ignored = diagnostics_new();
  Budget budget = {.work_limit = WORK_FOR_A_RUN};
  const Run run = interpret(runnable->program->routines[0], settings, routine->inputs.size, &budget,
                            arena, ignored);
  return run.failure != nullptr && !run.was_discarded &&
         g_str_equal(run.failure->name, answer->property->name);
}

const char *program_doubt(const MsrcModel *model, const Answer *answer) {
  const Contracts *contracts = model->contracts;
  if (contracts == nullptr)
    return nullptr;
  const Program *program = model->model->program;
  Arena *arena = model->model->arena;
  if (answer->verdict == VERDICT_SAFE && contracts->unproved != nullptr)
    return arena_printf(arena, "its proof assumes %s, which is not proved",
                        contracts->unproved->name);
  const CFunction *summary =
      answer->verdict == VERDICT_UNSAFE ? find_summary(program, answer->trace) : nullptr;
  if (summary != nullptr && !g_hash_table_contains(contracts->confirmed, answer->trace))
    g_hash_table_insert(contracts->confirmed, answer->trace,
                        GINT_TO_POINTER(is_confirmed(model, answer)));
  if (summary == nullptr || g_hash_table_lookup(contracts->confirmed, answer->trace) != nullptr)
    return nullptr;
  return arena_printf(arena, "the contract of %s does not prove it, and no failing run was found",
                      summary->name);
}

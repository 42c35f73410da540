/* The verification conditions of a C file. */
#include "api/program.h"
#include "transform/invariants.h"
#include "transform/trials.h"
#include "write/c_check.h"
#include "write/c_conditions.h"
#include "write/c_expression.h"

/* About three seconds. */
constexpr int WORK_FOR_INVARIANTS = 300'000'000;
constexpr int WORK_FOR_CASES = 1'000'000;
constexpr int WORK_FOR_A_SEARCH = 600'000'000;

char *program_invariants(const Model *model, const Certificate *certificate, MsrcStyle style) {
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(GArray) invariants = invariants_of_certificate(model, certificate, arena);
  if (invariants->len == 0)
    return nullptr;
  GString *text = g_string_new(nullptr);
  c_append_invariants(text, invariants, style == MSRC_STYLE_JSON);
  return g_string_free(text, false);
}

static bool has_verdict(const Result *result, Verdict verdict) {
  for (uint32_t i = 0; i < result->n_answers; i++)
    if (result->answers[i].verdict == verdict)
      return true;
  return false;
}

/* A copy of the source in which each loop without an invariant has the one that `check` finds. No
 * line moves. `is_makeshift` says that a condition may be invalid only because one is too weak. */
static MsrcSource *with_invariants(const MsrcSource *source, const MsrcOptions *options,
                                   Budget *budget, GString *notes, bool *is_makeshift) {
  MsrcSource *copy = msrc_source_new(source->name, source->text->str, source->text->len);
  g_autoptr(Model) model = read_for(source, options, PURPOSE_CHECK, true, budget, nullptr, nullptr);
  if (model == nullptr)
    return copy;
  const CheckOptions all = {.properties = (const Property *const *)model->properties->pdata,
                            .n_properties = model->properties->len,
                            .polish_certificate = true};
  const Allowance allowance = allowance_begin(budget, WORK_FOR_INVARIANTS);
  g_autoptr(Result) result = check_with_trials(model, &all, budget);
  allowance_end(allowance);
  g_autoptr(GArray) invariants =
      invariants_of_certificate(model, result->certificate, model->arena);
  const bool is_undecided = has_verdict(result, VERDICT_UNKNOWN);
  for (guint i = 0; i < invariants->len; i++) {
    const Invariant *invariant = &g_array_index(invariants, Invariant, i);
    if (invariant->strengthens)
      continue;
    *is_makeshift |= invariant->condition.formula == nullptr || is_undecided;
    g_autofree char *condition = invariant->condition.formula != nullptr
                                     ? c_condition_text(invariant->condition)
                                     : g_strdup("1");
    g_autofree char *annotation = g_strdup_printf("/*@ Inv Assert %s */", condition);
    g_string_insert(copy->text,
                    (gssize)(invariant->span.offset + copy->text->len - source->text->len),
                    annotation);
    g_string_append_printf(notes, "%s:%u: note: this loop has no invariant, so it gets %s\n",
                           source->name, span_position(invariant->span).line, annotation);
  }
  *is_makeshift &= !has_verdict(result, VERDICT_UNSAFE);
  return copy;
}

static Model *read_annotated(const MsrcSource *source, const MsrcOptions *options, Budget *budget,
                             GString *notes, bool *is_makeshift, GError **error) {
  g_autoptr(Model) model =
      read_program_for(source, options, PURPOSE_CONDITIONS, true, budget, notes, error);
  if (model == nullptr || !has_bare_loop(model->program))
    return g_steal_pointer(&model);
  g_autoptr(MsrcSource) annotated = with_invariants(source, options, budget, notes, is_makeshift);
  return read_for(annotated, options, PURPOSE_CONDITIONS, true, budget, nullptr, error);
}

/* Case by case, n tests in a row may take 2^n steps. The search finds what holds between them. */
static void prove_by_search(Model *model, Vc *vcs, Budget *budget) {
  program_add_rules((Program *)model->program, model, true, budget);
  g_autoptr(GPtrArray) open = g_ptr_array_new();
  for (uint32_t i = 0; i < model->program->n_sites; i++)
    if (vcs[i].validity == VALIDITY_UNKNOWN)
      g_ptr_array_add(open, model->properties->pdata[i]);
  if (budget_stopped(budget))
    return;
  const CheckOptions options = {.properties = (const Property *const *)open->pdata,
                                .n_properties = open->len};
  const Allowance allowance = allowance_begin(budget, WORK_FOR_A_SEARCH);
  g_autoptr(Result) result = check_with_trials(model, &options, budget);
  allowance_end(allowance);
  const Answer *answer = result->answers;
  for (uint32_t i = 0; i < model->program->n_sites; i++)
    if (vcs[i].validity == VALIDITY_UNKNOWN && answer++->verdict == VERDICT_SAFE)
      vcs[i].validity = VALIDITY_VALID;
}

static void decide_all(Model *model, Vc *vcs, const Solver *solver) {
  bool is_hard = false;
  for (uint32_t i = 0; i < model->program->n_sites && !is_hard; i++) {
    const Allowance allowance = allowance_begin(solver->budget, WORK_FOR_CASES);
    vc_decide(&vcs[i], solver, model->arena);
    allowance_end(allowance);
    is_hard = vcs[i].validity == VALIDITY_UNKNOWN;
  }
  if (is_hard)
    prove_by_search(model, vcs, solver->budget);
  for (uint32_t i = 0; i < model->program->n_sites; i++)
    if (vcs[i].validity == VALIDITY_UNKNOWN)
      vc_decide(&vcs[i], solver, model->arena);
}

MsrcOutput *msrc_conditions(const MsrcSource *source, const MsrcOptions *options, MsrcStyle style,
                            GError **error) {
  g_auto(Draft) draft = draft_open(source, style);
  Budget budget = options->limits;
  bool is_makeshift = false;
  g_autoptr(Model) model =
      read_annotated(source, options, &budget, draft.notes, &is_makeshift, error);
  if (model == nullptr)
    return nullptr;
  const Solver solver = {options->check.form, &budget};
  Vc *vcs = vcs_generate(model->program, model->arena);
  decide_all(model, vcs, &solver);
  MsrcVerdict verdict = MSRC_SAFE;
  for (uint32_t i = 0; i < model->program->n_sites; i++) {
    if (vcs[i].validity != VALIDITY_VALID && verdict != MSRC_UNSAFE)
      verdict = vcs[i].validity == VALIDITY_INVALID ? MSRC_UNSAFE : MSRC_UNKNOWN;
  }
  if (verdict == MSRC_UNSAFE && is_makeshift) {
    verdict = MSRC_UNKNOWN;
    g_string_append_printf(draft.notes,
                           "%s: note: no run that fails was found, and the invariants that were "
                           "filled in may be too weak; write your own\n",
                           source->name);
  }
  c_append_vcs(draft.text, vcs, model->program->n_sites, draft.is_json);
  return draft_finish(&draft, verdict);
}

MsrcOutput *msrc_conditions_smtlib(const MsrcSource *source, const MsrcOptions *options,
                                   GError **error) {
  g_auto(Draft) draft = draft_open(source, MSRC_STYLE_TEXT);
  Budget budget = options->limits;
  g_autoptr(Model) model = read_annotated(source, options, &budget, draft.notes, &(bool){}, error);
  if (model == nullptr)
    return nullptr;
  c_append_vcs_smtlib(draft.text, vcs_generate(model->program, model->arena),
                      model->program->n_sites);
  return draft_finish(&draft, MSRC_SAFE);
}

#include "search/counting/counting.h"

#include "search/counting/induction.h"

typedef enum { PROSPECT_NONE, PROSPECT_POOR, PROSPECT_GOOD } Prospect;

static const Share shares[] = {[PROSPECT_POOR] = {0.1, 3'000'000}, [PROSPECT_GOOD] = {1, 100'000}};

/* It is scheduled once for each prospect, and ends at once if the model has another. So a model
 * that is decided early does not pay for the judgement. */
typedef struct {
  Strategy strategy;
  Job *job;
  Prospect prospect;
  Axes *axes; /* made on first use */
  Induction *induction;
} Counting;

static bool states_bound(const Model *model) {
  for (uint32_t i = 0; i < model->properties->len; i++)
    if (model_property(model, i)->kind == PROPERTY_BOUND)
      return true;
  return false;
}

/* Atoms without arguments are nothing but a count. */
static Prospect prospect_of_zero_tests(const Model *model) {
  Prospect prospect = PROSPECT_NONE;
  for (uint32_t i = 0; i < model->rules->len; i++) {
    const Rule *rule = model_rule(model, i);
    for (uint32_t k = 0; k < rule_written_unless(rule); k++)
      prospect =
          MAX(prospect, rule->blockers[k].pattern.n_counts > 0 ? PROSPECT_GOOD : PROSPECT_POOR);
  }
  for (uint32_t i = 0; i < model->properties->len; i++) {
    const Pattern *pattern = &model_property(model, i)->pattern;
    for (uint32_t k = 0; k < pattern->n_absences; k++)
      prospect =
          MAX(prospect, pattern->absences[k].predicate->arity == 0 ? PROSPECT_GOOD : PROSPECT_POOR);
  }
  return prospect;
}

/* A model that neither computes nor tests for zero is monotone in its counts, and then the
 * backward search needs no help with them. */
static Prospect prospect_of(const Model *model, const Axes *axes) {
  if (states_bound(model) || (axes->is_complete && axes->has_counter))
    return PROSPECT_GOOD;
  if (!axes->is_complete)
    return PROSPECT_NONE;
  Prospect prospect = prospect_of_zero_tests(model);
  for (Variable v = 0; v < axes->scope.size; v++)
    if (axes->measures[v].is_sum)
      prospect = MAX(prospect, PROSPECT_POOR);
  return prospect;
}

static bool begin(Counting *counting) {
  Job *job = counting->job;
  counting->axes = axes_new(job->model);
  if (prospect_of(job->model, counting->axes) != counting->prospect)
    return false;
  counting->induction = induction_new(job, counting->axes);
  return true;
}

static bool advance(Strategy *strategy, Work until) {
  Counting *counting = (Counting *)strategy;
  if (counting->axes == nullptr && !begin(counting))
    return false;
  while (job_has_time(counting->job, until))
    if (!induction_step(counting->induction))
      return false;
  return true;
}

static void counting_free(Strategy *strategy) {
  Counting *counting = (Counting *)strategy;
  g_clear_pointer(&counting->induction, induction_free);
  g_clear_pointer(&counting->axes, axes_free);
  g_free(counting);
}

void counting_schedule(Schedule *schedule, Job *job) {
  for (Prospect prospect = PROSPECT_POOR; prospect <= PROSPECT_GOOD; prospect++) {
    Counting *counting = g_new(Counting, 1);
    *counting = (Counting){
        .strategy = {.advance = advance, .free = counting_free}, .job = job, .prospect = prospect};
    Share share = shares[prospect];
    if (prospect == PROSPECT_GOOD && states_bound(job->model))
      share.delay = 0;
    schedule_add(schedule, &counting->strategy, share);
  }
}

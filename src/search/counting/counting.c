#include "search/counting/counting.h"

#include "search/counting/induction.h"

typedef struct {
  Strategy strategy;
  Job *job;
  Axes *axes; /* made on first use */
  Induction *induction;
} Counting;

bool counting_is_asked_for(const Model *model) {
  for (uint32_t i = 0; i < model->properties->len; i++)
    if (model_property(model, i)->kind == PROPERTY_BOUND)
      return true;
  return false;
}

/* A model that neither computes nor tests for zero is monotone in its counts, and then the
 * backward search needs no help with them. */
static bool can_count(const Model *model, const Axes *axes) {
  for (Variable v = 0; v < axes->scope.size; v++)
    if (axes->measures[v].is_sum)
      return true;
  for (uint32_t i = 0; i < model->rules->len; i++)
    if (rule_written_unless(model_rule(model, i)) > 0)
      return true;
  for (uint32_t i = 0; i < model->properties->len; i++)
    if (model_property(model, i)->pattern.n_absences > 0)
      return true;
  return false;
}

static bool begin(Counting *counting) {
  Job *job = counting->job;
  const Axes *axes = counting->axes = axes_new(job->model, job->budget);
  if (!counting_is_asked_for(job->model) && !(axes->is_complete && can_count(job->model, axes)))
    return false;
  counting->induction = induction_new(job, axes);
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

Strategy *counting_new(Job *job) {
  Counting *counting = g_new(Counting, 1);
  *counting = (Counting){.strategy = {advance, counting_free}, .job = job};
  return &counting->strategy;
}

#include "search/after/ramble.h"

#include "model/match.h"
#include "search/sample/completion.h"
#include "search/sample/successors.h"

constexpr int FIRST_RUN_LENGTH = 24;
/* It gives up after this many times the steps that the last discovery took, and a few more. */
constexpr int PATIENCE = 4;
constexpr int EXTRA_STEPS = 40;

typedef struct {
  Collector collector;
  Dice dice;
  bool *has_fired;
  uint32_t *n_taken; /* by rule */
  uint32_t n_unseen; /* rules and patterns */
  /* The successor that has been drawn so far, among some of this total weight. */
  Configuration *next;
  const Rule *rule;
  uint32_t total_weight;
} Ramble;

/* The rules that have seldom been taken are the likeliest to lead somewhere new. */
static void collect(Collector *collector, const Rule *rule, [[maybe_unused]] const Number *values,
                    Image *image) {
  Ramble *self = (Ramble *)collector;
  const uint32_t full_weight = 4096;
  const uint32_t weight =
      1 + full_weight / (1 + (rule == nullptr ? 0 : self->n_taken[rule->index]));
  if (rule != nullptr && !self->has_fired[rule->index]) {
    self->has_fired[rule->index] = true;
    self->n_unseen--;
  }
  self->total_weight += weight;
  if (dice_roll(&self->dice, self->total_weight) >= weight)
    return;
  configuration_free(self->next);
  self->next = image_configuration(image);
  self->rule = rule;
  budget_spend(self->dice.solver->budget,
               20 + self->next->n_counts + 5 * (Work)self->next->n_atoms);
}

static void look_for_patterns(Ramble *self, const GPtrArray *patterns, bool *is_met) {
  for (guint i = 0; i < patterns->len; i++) {
    if (is_met[i] || !budget_spend(self->dice.solver->budget, 10) ||
        !property_is_violated(self->dice.solver, patterns->pdata[i], self->next))
      continue;
    is_met[i] = true;
    self->n_unseen--;
  }
}

void ramble(const Solver *solver, const Model *model, const GPtrArray *patterns, bool *has_fired,
            bool *is_met) {
  g_autofree uint32_t *n_taken = g_new0(uint32_t, model->rules->len + 1);
  Ramble self = {.collector = {collect},
                 .dice = dice_new(solver),
                 .n_taken = n_taken,
                 .n_unseen = model->rules->len + patterns->len};
  self.has_fired = has_fired;
  Stepper *stepper = stepper_new(solver, model, &self.collector);
  uint32_t n_runs = 0;
  for (uint32_t step = 0, end_of_run = 0, last_news = 0;
       self.n_unseen > 0 && step <= PATIENCE * last_news + EXTRA_STEPS + model->rules->len &&
       budget_spend(solver->budget, 10);
       step++) {
    const uint32_t n_unseen = self.n_unseen;
    g_autoptr(Configuration) current = g_steal_pointer(&self.next);
    self.total_weight = 0;
    if (current != nullptr && step < end_of_run) {
      stepper_step(stepper, current);
    } else {
      stepper_start(stepper, 2 + n_runs++ % 3);
      end_of_run = step + FIRST_RUN_LENGTH + step / 2;
    }
    if (self.next != nullptr && self.rule != nullptr)
      n_taken[self.rule->index]++;
    if (self.next != nullptr)
      look_for_patterns(&self, patterns, is_met);
    last_news = self.n_unseen < n_unseen ? step : last_news;
  }
  configuration_free(self.next);
  stepper_free(stepper);
  dice_clear(&self.dice);
}

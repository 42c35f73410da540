#include "search/sample/explorer.h"

#include "base/heap.h"
#include "model/match.h"
#include "search/sample/novelty.h"
#include "search/sample/seed.h"
#include "search/sample/successors.h"

constexpr int MOST_STATES = 1'500'000;
constexpr int FIRST_SEEDS = 8;
constexpr int PLANTING_SEED = 16;
constexpr int STEPS_BETWEEN_SEEDS = 32;

typedef struct {
  Strategy strategy;
  Collector collector;
  Job *job;
  Sample *sample;
  Stepper *stepper; /* made on first use, like the novelty */
  Novelty *novelty;
  Heap frontier;
  Heap planted;     /* the frontier of the planted seeds, which has every other turn */
  GArray *families; /* of uint32_t, by state: which planted seed it stems from, or zero */
  uint32_t family;  /* of the seed at hand */
  StateId parent;   /* of what is being collected */
  StateId n_ranked; /* the states before it have been in the frontier */
  uint32_t n_steps;
  uint32_t n_seeds;
  uint32_t n_barren_seeds; /* in a row, with an empty frontier */
} Explorer;

static void collect(Collector *collector, const Rule *rule, const Number *values, Image *image) {
  Explorer *explorer = (Explorer *)((char *)collector - offsetof(Explorer, collector));
  sample_add(explorer->sample, rule == nullptr ? NO_STATE : explorer->parent, rule, values, image);
}

static void test_claims(const Explorer *explorer, StateId state) {
  const Job *job = explorer->job;
  for (uint32_t i = 0; i < job->ledger->n_claims; i++) {
    Claim *claim = &job->ledger->claims[i];
    if (claim->is_open && property_is_violated(job->solver, claim->property,
                                               sample_configuration(explorer->sample, state)))
      ledger_refute(job->ledger, claim, sample_run(explorer->sample, state));
  }
}

static void rank_new_states(Explorer *explorer) {
  const Sample *sample = explorer->sample;
  for (; explorer->n_ranked < sample_size(sample); explorer->n_ranked++) {
    const StateId state = explorer->n_ranked;
    const StateId parent = sample_parent(sample, state);
    test_claims(explorer, state);
    const uint32_t family =
        parent == NO_STATE ? explorer->family : g_array_index(explorer->families, uint32_t, parent);
    g_array_append_val(explorer->families, family);
    const Rank rank =
        novelty_rank(explorer->novelty, sample_configuration(sample, state),
                     parent == NO_STATE ? nullptr : sample_configuration(sample, parent), family);
    if (rank.is_novel)
      sample_make_notable(explorer->sample, state);
    heap_push(family == 0 ? &explorer->frontier : &explorer->planted, rank.delay, state);
  }
  explorer->job->statistics->sampled = sample_size(sample);
}

/* Mostly up to three copies of a star; more when those are exhausted. */
static void seed(Explorer *explorer) {
  const uint32_t n_seeds = explorer->n_seeds++;
  explorer->n_barren_seeds = explorer->frontier.size == 0 ? explorer->n_barren_seeds + 1 : 0;
  stepper_start(explorer->stepper, (n_seeds + 1) % 4 + explorer->n_barren_seeds / 8);
}

/* Random starts rarely have the wiring that a claim speaks of. */
static void plant_seeds(Explorer *explorer) {
  Job *job = explorer->job;
  for (uint32_t i = 0; i < job->ledger->n_claims; i++) {
    explorer->family = i + 1;
    if (job->ledger->claims[i].is_open)
      seed_near(job, job->ledger->claims[i].property, explorer->sample);
    rank_new_states(explorer);
  }
  explorer->family = 0;
}

static void step_from(Explorer *explorer, Heap *frontier) {
  explorer->n_barren_seeds = 0;
  explorer->parent = heap_pop(frontier).index;
  stepper_step(explorer->stepper, sample_configuration(explorer->sample, explorer->parent));
}

static bool advance(Strategy *strategy, Work until) {
  Explorer *explorer = (Explorer *)strategy;
  Job *job = explorer->job;
  if (explorer->stepper == nullptr) {
    explorer->stepper = stepper_new(job->solver, job->model, &explorer->collector);
    explorer->novelty = novelty_new(job->model, sample_quantities(explorer->sample), job->budget);
  }
  const uint32_t most_barren_seeds = 64;
  for (rank_new_states(explorer); job_has_time(job, until); rank_new_states(explorer)) {
    if (explorer->n_barren_seeds > most_barren_seeds || sample_size(explorer->sample) > MOST_STATES)
      return false;
    if (++explorer->n_steps % 2 == 1 && explorer->planted.size > 0) {
      step_from(explorer, &explorer->planted);
    } else if (explorer->frontier.size == 0 || explorer->n_seeds < FIRST_SEEDS ||
               explorer->n_steps % STEPS_BETWEEN_SEEDS == 0) {
      if (explorer->n_seeds == PLANTING_SEED)
        plant_seeds(explorer);
      seed(explorer);
    } else {
      step_from(explorer, &explorer->frontier);
    }
  }
  return true;
}

static void explorer_free(Strategy *strategy) {
  Explorer *explorer = (Explorer *)strategy;
  g_clear_pointer(&explorer->stepper, stepper_free);
  g_clear_pointer(&explorer->novelty, novelty_free);
  heap_clear(&explorer->frontier);
  heap_clear(&explorer->planted);
  g_array_unref(explorer->families);
  g_free(explorer);
}

Strategy *explorer_new(Job *job, Sample *sample) {
  Explorer *explorer = g_new(Explorer, 1);
  *explorer = (Explorer){.strategy = {.advance = advance, .free = explorer_free},
                         .collector = {collect},
                         .job = job,
                         .sample = sample,
                         .families = g_array_new(false, false, sizeof(uint32_t))};
  return &explorer->strategy;
}

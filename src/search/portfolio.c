#include "search/portfolio.h"

#include "search/counting/counting.h"
#include "search/envelope.h"
#include "search/net/net_strategy.h"
#include "search/net/petri.h"
#include "search/sample/explorer.h"
#include "search/saturation.h"
#include "search/schedule.h"

constexpr int GUESSING_DELAY = 10000;
constexpr int ENVELOPE_DELAY = 20000;
constexpr int SHARED_START = 5'000'000;
/* A backward proof is shorter than a list of markings, and a backward trace is a shortest one. */
constexpr int NET_DELAY = 50000;
/* The share of all other strategies together, beside the textbook loop's one. It bounds what they
 * can cost where that loop would have stopped alone. */
constexpr double BEYOND_PLAIN = 1.7;

/* The searches for single claims divide one share among them. */
static void add_breadth_first_searches(Schedule *schedule, Job *job) {
  const uint32_t n_asked = job->ledger->result->n_answers;
  for (uint32_t i = 0; i < n_asked; i++)
    schedule_add(schedule, saturation_new_breadth_first(job, &job->ledger->claims[i]),
                 (Share){1.0 / n_asked, 0});
}

static void leave_to_other_processes(Ledger *ledger) {
  const CheckOptions *options = ledger->options;
  for (uint32_t i = 0; i < ledger->result->n_answers; i++) {
    Claim *claim = &ledger->claims[i];
    if (claim->is_open && i % options->n_shares != options->share) {
      claim->answer = nullptr;
      claim->is_open = property_is_lemma(claim->property);
      ledger->n_unanswered--;
    }
  }
}

static void run(Schedule *schedule, const Job *job) {
  if (job->ledger->options->n_shares > 1) {
    schedule_run(schedule, job->budget->work + SHARED_START);
    leave_to_other_processes(job->ledger);
  }
  schedule_run(schedule, UINT64_MAX);
}

static void run_plain_engine(Job *job) {
  g_autoptr(Schedule) schedule = schedule_new(job);
  add_breadth_first_searches(schedule, job);
  run(schedule, job);
}

static bool is_one_atom(const Model *model) {
  for (uint32_t i = 0; i < model->rules->len; i++)
    if (model_rule(model, i)->left.n_atoms > 1 || model_rule(model, i)->right.n_atoms > 1)
      return false;
  return model->initials->len > 0 && model_initial(model, 0)->n_stars == 0;
}

static void run_default_engine(Job *job) {
  g_autoptr(Bounds) bounds =
      bounds_new(job->solver, job->model, job->ledger->result->certificate->arena);
  job->bounds = bounds;
  g_autoptr(Polyhedra) polyhedra = job->polyhedra =
      polyhedra_new(job->solver, job->model, job->ledger->result->certificate->arena);
  /* Nets have forward searches of their own, and the polyhedra say most about a single atom. */
  const double guessing = model_is_net(job->model) ? 0.1 : is_one_atom(job->model) ? 0.4 : 1;
  g_autoptr(Sample) sample = sample_new(job->model, job->budget);
  g_autoptr(Guesser) guesser = guesser_new(job, sample);
  g_autoptr(Schedule) whole = schedule_new(job);
  if (job->ledger->options->add_strategies != nullptr)
    job->ledger->options->add_strategies(whole, job);
  /* On a program the polyhedra go first, with a share that the others give up. */
  const bool is_program = job->model->program != nullptr;
  if (is_program)
    schedule_add(whole, envelope_new(job), (Share){1, 0});
  add_breadth_first_searches(whole, job);
  Schedule *schedule = schedule_new(job);
  schedule_add(whole, schedule_as_strategy(schedule),
               (Share){is_program ? BEYOND_PLAIN - 1 : BEYOND_PLAIN, GUESSING_DELAY});
  schedule_add(schedule, explorer_new(job, sample), (Share){0.5 * guessing, GUESSING_DELAY});
  schedule_add(schedule, saturation_new_guessing(job, guesser),
               (Share){guessing, 2 * GUESSING_DELAY});
  schedule_add(schedule, net_strategy_new(job), (Share){2, NET_DELAY});
  if (!is_program)
    schedule_add(schedule, envelope_new(job),
                 (Share){is_one_atom(job->model) ? 1 : 0.3, ENVELOPE_DELAY});
  counting_schedule(schedule, job);
  run(whole, job);
}

void portfolio_run(Job *job) {
  if (job->ledger->options->engine == ENGINE_PLAIN)
    run_plain_engine(job);
  else
    run_default_engine(job);
}

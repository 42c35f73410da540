#include "search/after/shortening.h"

#include "search/after/retracing.h"

constexpr int SHARE_OF_WORK = 8;
/* Dropping idle steps matters most to a reader, so a small model may spend more on that. */
constexpr int EXTRA_FOR_DROPPING = 150'000;
constexpr int EXTRA_FOR_SHORTCUTS = 30000;
/* No step is retraced for less. */
constexpr int WORK_PER_STEP = 200;

static double weight_of(Number value) {
  const double size = number_to_double(value);
  return (size < 0 ? 0.5 - size : size) + (number_is_integer(value) ? 0 : 2);
}

/* What there is to read: each atom, and the more so the larger its numbers. */
static double bulk_of(const Trace *trace) {
  double bulk = 0;
  for (guint i = 0; i < trace->steps->len; i++) {
    const Configuration *configuration = trace_step(trace, i)->configuration;
    for (uint32_t k = 0; k < configuration->n_counts; k++)
      bulk += (double)configuration->counts[k].copies;
    for (uint32_t k = 0; k < configuration->n_atoms; k++) {
      const GroundAtom atom = configuration->atoms[k];
      bulk += 1 + atom.predicate->arity;
      for (uint32_t f = 0; f < atom.predicate->arity; f++)
        if (sort_is_numeric(atom.predicate->fields[f].sort))
          bulk += weight_of(atom.values[f]);
    }
  }
  return bulk;
}

static bool is_better(const Trace *a, const Trace *b) {
  return a->steps->len != b->steps->len ? a->steps->len < b->steps->len : bulk_of(a) < bulk_of(b);
}

/* Returns whether that has saved steps. */
static bool improve(Retracing *retracing, Trace **trace) {
  const Solver *solver = retracing->solver;
  g_autoptr(Trace) other = trace_retrace(retracing, *trace);
  if (other == nullptr && retracing->was_blocked && !retracing->uses_absences) {
    retracing->uses_absences = true;
    other = trace_retrace(retracing, *trace);
  }
  if (other == nullptr || !is_better(other, *trace) ||
      trace_replay(solver, producers_model(retracing->producers), retracing->property, other)
              .status != REPLAY_VALID)
    return false;
  const bool is_shorter = other->steps->len < (*trace)->steps->len;
  trace_free(*trace);
  *trace = g_steal_pointer(&other);
  return is_shorter;
}

Trace *trace_shorten(const Solver *solver, Producers *producers, const Property *property,
                     Trace *trace) {
  Budget *budget = solver->budget;
  const Work start = budget->work;
  const Work share = start / SHARE_OF_WORK;
  if (trace->steps->len * (Work)WORK_PER_STEP > share + EXTRA_FOR_DROPPING)
    return trace;
  Retracing retracing = {.solver = solver, .producers = producers, .property = property};
  Allowance allowance = allowance_begin(budget, share + EXTRA_FOR_DROPPING);
  improve(&retracing, &trace);
  allowance_end(allowance);

  const Work spent = budget->work - start;
  if (2 * spent > share + EXTRA_FOR_SHORTCUTS)
    return trace;
  allowance = allowance_begin(budget, share + EXTRA_FOR_SHORTCUTS - spent);
  retracing.tries_all_rules = true;
  while (improve(&retracing, &trace))
    continue;
  allowance_end(allowance);
  return trace;
}

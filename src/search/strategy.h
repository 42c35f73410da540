/* One way of settling claims, which the schedule runs a slice at a time. */
#pragma once

#include "invariant/bounds.h"
#include "invariant/polyhedra.h"
#include "search/ledger.h"

/* What the strategies of one check share. */
typedef struct Job {
  const Model *model;
  const Solver *solver;
  Budget *budget;
  Ledger *ledger;
  Statistics *statistics;
  Producers *producers;
  Bounds *bounds;       /* null in the plain engine */
  Polyhedra *polyhedra; /* likewise */
} Job;

/* The start of a larger structure. */
typedef struct Strategy Strategy;
struct Strategy {
  /* Works until the budget has counted up to `until`, or a little further. False if it has nothing
   * more to do, ever. */
  bool (*advance)(Strategy *strategy, Work until);
  void (*free)(Strategy *strategy);
  /* The work that it knows to lie ahead, as a multiple of what it has done. The schedule counts
   * that as spent: a strategy that is far from its end loses little by waiting. */
  double backlog;
};

/* Whether a slice goes on. */
static inline bool job_has_time(const Job *job, Work until) {
  return job->budget->work < until && !budget_stopped(job->budget) && job->ledger->n_unanswered > 0;
}

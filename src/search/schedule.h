/* Interleaves strategies by counted work, never by the clock, so that a run can be repeated. */
#pragma once

#include "search/strategy.h"

Schedule *schedule_new(Job *job);
void schedule_free(Schedule *schedule);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Schedule, schedule_free)

/* A strategy gets work in proportion to its weight. It starts once a strategy of weight one with no
 * delay would have had `delay`. */
typedef struct {
  double weight;
  Work delay;
} Share;

/* Takes the strategy; null is ignored. */
void schedule_add(Schedule *schedule, Strategy *strategy, Share share);

/* Runs until the budget has counted up to `until`, the claims are answered or nothing is left. */
void schedule_run(Schedule *schedule, Work until);
/* Whether all its strategies have ended. */
bool schedule_is_over(const Schedule *schedule);

/* Takes the schedule, whose strategies then divide one share of another. */
Strategy *schedule_as_strategy(Schedule *schedule);

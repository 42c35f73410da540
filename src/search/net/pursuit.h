/* Pursuers of one kind, for one goal after another. Each lasts for a stint, which doubles after
 * every round. */
#pragma once

#include "search/net/pursuer.h"

typedef struct {
  PursuerNew *make;
  const Petri *petri;
  Budget *budget;
  Statistics *statistics;
  GPtrArray *goals; /* those for which it has not come to an end */
  uint32_t turn;
  Atlas *atlas; /* for the goal at `turn`; null between stints, and so is the pursuer */
  Pursuer *pursuer;
  Work work; /* so far */
  Work stint;
  Work stint_end;
} Pursuit;

/* It counts as having had its first stint's work already. */
Pursuit pursuit_new(PursuerNew *make, const Petri *petri, Work stint, Budget *budget,
                    Statistics *statistics);
/* All zeros may be cleared too. */
void pursuit_clear(Pursuit *pursuit);

static inline bool pursuit_is_over(const Pursuit *pursuit) {
  return pursuit->goals == nullptr || pursuit->goals->len == 0;
}

/* Takes a step, of not much more than that work. If it meets a goal, returns the atlas, which lasts
 * until the goal is dropped. */
const Atlas *pursuit_step(Pursuit *pursuit, Work work);
void pursuit_drop(Pursuit *pursuit, const PetriGoal *goal);

/* The exact sets of states of a C function from which, or to which, runs lead. */
#pragma once

#include "constraint/region.h"
#include "read/c/program.h"
#include "transform/accuracy.h"

typedef enum {
  REACH_END,     /* the inputs from which some run ends, and so meets the postcondition */
  REACH_FAILURE, /* the inputs from which some run fails */
  REACH_FORWARD, /* the outputs in which some run ends */
} ReachKind;

typedef struct {
  Region *region;
  Region *context; /* all values of the types */
  NamedList state; /* the dimensions of both */
  Accuracy accuracy;
} Reach;

void reach_clear(Reach *reach);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reach, reach_clear)

/* Follows the rules of one routine of the model's program to their fixpoint, or to a limit. */
Reach reach_compute(Regions *regions, const Model *model, const Routine *routine, ReachKind kind,
                    Budget *budget);
/* Within its context. */
void reach_complement(Reach *reach);
/* The set, or the negation of its complement if that is shorter. False if it is too intricate. */
bool reach_condition(Regions *regions, const Reach *reach, Arena *arena, Condition *condition);

/* All values that the variables can have. */
Region *state_box(Regions *regions, NamedList state);
/* As region_condition, with the names of the state. */
bool state_condition(const Region *region, const Region *context, NamedList state, Arena *arena,
                     Condition *condition);

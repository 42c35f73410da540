/* The order in which the firings of a plan are made. No one order suits all nets. */
#pragma once

#include "search/net/planner.h"

typedef enum {
  PACE_IN_TURN,      /* each transition once, and then each again */
  PACE_PROPORTIONAL, /* keeps near the line to the goal, so that no cycle is drained early */
  PACE_NEWEST,       /* the one enabled last, which ends a job before another can block it */
  N_PACES,
} Pace;

typedef struct Agenda Agenda;

Agenda *agenda_new(Budget *budget);
void agenda_free(Agenda *agenda);

/* Takes up an array of Errand. Ties will be broken at random. */
void agenda_load(Agenda *agenda, const GArray *plan, Pace pace, GRand *random);
/* Counts a whole firing that the board enables as made. null if there is none. */
const PetriTransition *agenda_next(Agenda *agenda, const Board *board);
/* The enabled transition with the greatest fraction left, or null. */
const PetriTransition *agenda_round_up(const Agenda *agenda, const Board *board);
/* The disabled transition that is likeliest to hold up the others, or null. */
const PetriTransition *agenda_obstacle(const Agenda *agenda, const Board *board);

/* The state of one backward search, shared by its loop and by the care of its goals. */
#pragma once

#include "search/graph.h"
#include "search/saturation.h"

typedef struct {
  Strategy strategy;
  Job *job;
  Claim *claims;
  uint32_t n_claims;
  Goal **goals;        /* by claim; null where one is to be planted */
  bool needs_planting; /* a goal was withdrawn, and the queue is out of date */
  Guesser *guesser;    /* may be null */
  uint64_t n_refuted;  /* guesses */
  uint64_t n_refuted_at_restart;
  uint32_t n_reviewed; /* the size of the sample when the guesses were last held against it */
  Graph *graph;
  Pre *pre;
  PreOptions options;
  bool *uses_absences; /* by rule */
  bool *is_blocked;    /* by rule: its `unless` has stopped a witness */
  uint32_t spurious_level;
  GPtrArray *cubes;    /* the predecessors at hand */
  GPtrArray *supports; /* of the node at hand */
} Saturation;

/* Takes a cube, and appends the node that covers it, which may be new, unless a bound does. False
 * if that has made the goal fall. */
bool saturation_admit(Saturation *search, Cube *cube, Goal *goal, const Node *parent,
                      const Rule *rule, GPtrArray *supports);

/* Gives each open claim a goal whose roots are alive, and brings the queue up to date. */
void goals_plant(Saturation *search);
/* Withdraws the goals that other strategies, or the sample, have refuted. */
void goals_review(Saturation *search);
/* Hands the goals that are closed to the ledger. */
void goals_conclude(Saturation *search);

/* Given a trace into the node, tries to extend it to refute the node's goal; it then takes it. */
bool goal_refute_from(Saturation *search, const Node *node, Trace **trace);
/* Whether a sampled configuration in the node refutes its goal. */
bool goal_falls_in_sample(Saturation *search, const Node *node);
/* Given that the node has no guess: whether it leads too far from the width of the guesses, so that
 * it waits for a greater width or its goal is given up. */
bool goal_falls_as_too_wide(Saturation *search, const Node *node);
/* The node meets an initial configuration, but no run follows. Whether its goal is withdrawn. */
bool goal_handle_spurious(Saturation *search, Node *node);

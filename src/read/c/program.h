/* A C file as a model with one atom. Its predicate is a cut of a flow graph, and its arguments are
 * the variables that matter there. A rule is a path between two cuts, or to a failed check. */
#pragma once

#include "read/c/paths.h"
#include "read/read.h"

/* What a predicate stands for: a cut, or the failure at a site. */
typedef struct {
  const Routine *routine;
  const Node *node;
  NamedList state;
  const Site *site;
} Place;

/* What a rule stands for. The terms are over the rule's variables. */
typedef struct {
  const Event *events; /* an array, oldest first */
  uint32_t n_events;
  const Division *divisions; /* by variable */
  Term times;
  PredicateId from, to;
} Course;

/* All of it is in the model's arena. */
typedef struct Program {
  const Source *source;
  CUnit unit;
  const Routine *const *routines;
  const Site *const *sites; /* by position; the i-th has the i-th property and predicate */
  uint32_t n_routines;
  uint32_t n_sites;
  const CFunction *chosen;   /* null if every entry is checked */
  const bool *is_summarised; /* by function: its contract stands for its body somewhere */
  const Place *places;       /* by predicate */
  const Course *courses;     /* by rule */
} Program;

/* The reader of the format "c". It sets the model's `program`. */
void c_read_model(Model *model, const Source *source, const ReadOptions *options,
                  Diagnostics *diagnostics);

/* Adds the predicates, the initial statements, the rules and the properties. With
 * `forgets_at_loops` a run ends at a loop's head, and may start there in any state: a property is
 * then safe exactly if its verification condition is valid. */
void program_add_rules(Program *program, Model *model, bool forgets_at_loops, Budget *budget);

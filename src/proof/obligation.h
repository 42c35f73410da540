/* A claim that no step of some shape exists, stated as facts that must contradict each other.
 *
 * The predecessor consists of the core and of unnamed atoms. The core is the left side and the
 * bystanders that the goal's atoms come from. Further atoms may be named later, each under a
 * condition that says whether it exists. Facts are only ever added, and each holds of every such
 * step, so they may be added at any time and in any case of a proof. */
#pragma once

#include "proof/transition.h"

/* From the variables of some scope to those of the obligation. */
typedef struct {
  Variable *variables;
  uint32_t size;
} Renaming;

#define NO_RENAMING ((Renaming){nullptr, 0})

/* Either the excuse holds, or the renamed formula does. */
typedef struct {
  const char *reason;
  const Property *lemma; /* which it is an instance of, or null */
  const Formula *excuse;
  const Formula *formula;
  Renaming renaming;
} Fact;

/* An atom of the predecessor that has arguments. Named atoms that exist are distinct. */
typedef struct {
  Atom atom;
  const Formula *exists;
  /* If this has a predicate, the atom exists exactly if the kind has any beside the earlier ones.
   */
  Kind next_of;
  /* If it stands for several bystanders with one fate, their number; else NO_VARIABLE. */
  Variable copies;
  bool has_image; /* what becomes of it is among the images */
} Named;

/* Atoms of the successor, beside the right side, that the facts speak of. */
typedef struct {
  Atom atom;
  Term copies;
} Image;

typedef struct {
  uint64_t exact_in;   /* the serial of an obligation in which none of its atoms is unnamed */
  uint64_t unnamed_in; /* that of one in which it has the variable `unnamed` */
  Variable unnamed;
  const Formula *keys_differ; /* made on first use */
} PredicateNote;

typedef struct {
  const Model *model;
  Budget *budget;
  Arena *arena;
  Arena *lasting; /* for the notes */
  uint64_t serial;
  Transition *transition;
  const Pattern *goal; /* null for a bound */

  /* The outline, which is often enough. */
  Count *tally; /* of the core, for every predicate */
  uint32_t n_tally;
  PredicateId *exact; /* predicates without arguments that have no unnamed atoms */
  uint32_t n_exact;
  bool is_absurd;

  /* The statement. The scope extends the transition's, and the first fact is its guard. */
  Scope scope;
  GArray *facts;
  GArray *atoms; /* of Named: the left side, the rest of the core, the others */
  uint32_t n_core;
  GArray *images;
  GArray *counted; /* of PredicateId: those without arguments that have a variable `unnamed` */
  PredicateNote *notes;
} Obligation;

Obligation *obligation_new(const Model *model, Budget *budget);
void obligation_free(Obligation *obligation);

/* Starts the outline of another obligation, with the left side as its core. */
void obligation_begin(Obligation *obligation, Transition *transition, const Pattern *goal);
void obligation_count_bystanders(Obligation *obligation, PredicateId predicate, Copies copies);
/* Ends the outline with what `unless` and the goal's absences say about counts. */
void obligation_end_outline(Obligation *obligation);

/* Starts the statement, with the guard and the left side. */
void obligation_state_rule(Obligation *obligation);

/* Appends it to `atoms`, with the fact that its key differs from theirs. */
void obligation_name_atom(Obligation *obligation, Named named);

void obligation_add_fact(Obligation *obligation, Fact fact);
void obligation_assert(Obligation *obligation, const char *reason, const Formula *formula);
/* The formula over the obligation's variables. */
const Formula *obligation_rename(Obligation *obligation, const Formula *formula, Renaming renaming);
const Formula *obligation_fact_formula(Obligation *obligation, Fact fact);
Atom obligation_rename_atom(Obligation *obligation, Atom atom, Renaming renaming);
/* `term RELATION constant`, and `term >= constant`. */
const Formula *obligation_compare(Obligation *obligation, Term term, Relation relation,
                                  Copies constant);
const Formula *obligation_at_least(Obligation *obligation, Term term, Copies constant);

/* An atom whose arguments are new variables. */
Atom obligation_new_atom(Obligation *obligation, const Predicate *predicate);
/* Maps the first `n_shared` variables of a scope to themselves, the arguments of each pattern to
 * those of its atom, and the rest to new variables. */
Renaming obligation_instantiate(Obligation *obligation, const Scope *scope, uint32_t n_shared,
                                const Atom *patterns, const Atom *atoms, uint32_t n_atoms);

static inline Named obligation_atom(const Obligation *obligation, uint32_t index) {
  return g_array_index(obligation->atoms, Named, index);
}

static inline Copies obligation_core_count(const Obligation *obligation, PredicateId predicate) {
  return counts_find(obligation->tally, obligation->n_tally, predicate);
}

static inline bool obligation_is_exact(const Obligation *obligation, PredicateId predicate) {
  return obligation->notes[predicate].exact_in == obligation->serial;
}

/* The number of atoms without arguments that a valuation puts in the predecessor. */
Number obligation_count_at(const Obligation *obligation, PredicateId predicate,
                           const Number *point);
/* Whether a valuation makes the atom exist, and be of the kind. */
bool named_is_of_kind(Named named, Kind kind, const Number *point);

/* A pattern in the form in which it is matched with atoms. */
#pragma once

#include "proof/glance.h"

/* A bit for each enum value that some argument cannot take; bits are shared by chance. A lemma can
 * only apply to atoms that have all of its bits. */
typedef struct {
  uint64_t words[4];
} Signature;

/* The same for one atom, in a word. */
typedef uint64_t AtomSignature;

/* `values` is by variable. Returns the atom's own signature. */
AtomSignature signature_add_atom(Signature *signature, Atom atom, const ValueSet *values);

static inline bool signature_includes(const Signature *large, const Signature *small) {
  uint64_t missing = 0;
  for (size_t i = 0; i < G_N_ELEMENTS(large->words); i++)
    missing |= small->words[i] & ~large->words[i];
  return missing == 0;
}

/* The fields of an atom in which a lemma allows only some values. */
typedef struct {
  const uint32_t *fields;
  uint32_t size;
} Restriction;

typedef struct {
  const Property *property;
  uint32_t index; /* among the prover's lemmas, or NO_LEMMA */
  bool is_assumed;
  /* The arguments are distinct variables, and each can take all values of its field. The atoms
   * are in the order in which they are best matched. */
  const Pattern *pattern;
  const Count *tally; /* the number of its atoms of each predicate, with or without arguments */
  uint32_t n_tally;
  const Kind *kinds;               /* by atom: the values that the constraint allows at a glance */
  const Restriction *restrictions; /* by atom */
  const FieldSet *constrained;     /* by atom */
  const bool *is_twin;             /* by atom: it may be swapped with the one before it */
  const bool *takes_first_fit;     /* by atom: a twin whose match no other later atom needs */
  /* The conjuncts from `stages[k]` to `stages[k + 1]` need just the first k atoms. Those of the
   * stage after the last atom have existential variables. */
  const Formula *const *conjuncts;
  const uint32_t *stages;
  const Variable *existentials;
  uint32_t n_existentials;
  bool lacks_atoms_with_arguments; /* it has such an absence */
  Signature signature;
  const AtomSignature *atom_signatures;
} Lemma;

#define NO_LEMMA UINT32_MAX

/* The property is not a bound. */
Lemma lemma_new(Arena *arena, const Property *property, uint32_t index);

/* Whether the counts of the predicates alone tell if it applies. */
static inline bool lemma_only_counts(const Lemma *lemma) {
  return lemma->pattern->constraint == &formula_true && !lemma->lacks_atoms_with_arguments;
}

/* Whether an atom whose variables have these values may be the lemma's atom. */
static inline bool lemma_atom_may_be(const Lemma *lemma, uint32_t index, Atom atom,
                                     const ValueSet *values) {
  const Restriction restriction = lemma->restrictions[index];
  for (uint32_t i = 0; i < restriction.size; i++) {
    const uint32_t f = restriction.fields[i];
    if ((values[atom.arguments[f]] & lemma->kinds[index].values[f]) == 0)
      return false;
  }
  return true;
}

/* Adds to a sorted array of counts with room for one more, and returns its new length. */
uint32_t tally_add(Count *tally, uint32_t size, PredicateId predicate, Copies copies);

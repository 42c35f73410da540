#include "proof/lemma.h"

#include "proof/twins.h"

#include <string.h>

AtomSignature signature_add_atom(Signature *signature, Atom atom, const ValueSet *values) {
  const uint32_t n_words = G_N_ELEMENTS(signature->words);
  AtomSignature own = 0;
  uint32_t offset = 83 * atom.predicate->id;
  for (uint32_t f = 0; f < atom.predicate->arity; f++) {
    const Sort *sort = atom.predicate->fields[f].sort;
    if (!sort_is_finite(sort))
      continue;
    ValueSet excluded = sort_all_values(sort) & ~values[atom.arguments[f]];
    uint32_t word = offset / 64;
    uint32_t shift = offset % 64;
    uint64_t low = excluded << shift;
    uint64_t high = excluded >> 1 >> (63 - shift);
    signature->words[word % n_words] |= low;
    signature->words[(word + 1) % n_words] |= high;
    own |= low | high;
    offset += sort->n_values;
  }
  return own;
}

uint32_t tally_add(Count *tally, uint32_t size, PredicateId predicate, Copies copies) {
  uint32_t end = size;
  while (end > 0 && tally[end - 1].predicate > predicate)
    end--;
  if (end > 0 && tally[end - 1].predicate == predicate) {
    tally[end - 1].copies += copies;
    return size;
  }
  for (uint32_t i = size; i > end; i--)
    tally[i] = tally[i - 1];
  tally[end] = (Count){predicate, copies};
  return size + 1;
}

/* Whether the argument can stand for its field, which it then does. */
static bool claim_argument(const Scope *scope, Atom atom, uint32_t field, bool *is_claimed) {
  Variable variable = atom.arguments[field];
  bool is_narrower =
      scope_sort(scope, variable) == &sort_nat && atom.predicate->fields[field].sort != &sort_nat;
  if (is_claimed[variable] || is_narrower)
    return false;
  is_claimed[variable] = true;
  return true;
}

static bool has_free_arguments(Arena *arena, const Pattern *pattern) {
  bool *is_claimed = ARENA_NEW(arena, bool, pattern->scope.size);
  for (uint32_t i = 0; i < pattern->multiset.n_atoms; i++)
    for (uint32_t f = 0; f < pattern->multiset.atoms[i].predicate->arity; f++)
      if (!claim_argument(&pattern->scope, pattern->multiset.atoms[i], f, is_claimed))
        return false;
  return true;
}

/* Gives each argument that needs it a variable of its own, and an equation. */
static const Pattern *with_free_arguments(Arena *arena, const Pattern *written) {
  if (has_free_arguments(arena, written))
    return written;
  Pattern *pattern = ARENA_COPY(arena, Pattern, written, 1);
  pattern->scope = scope_extend(arena, &written->scope);
  Atom *atoms = ARENA_COPY(arena, Atom, written->multiset.atoms, written->multiset.n_atoms);
  pattern->multiset.atoms = atoms;
  bool *is_claimed = ARENA_NEW(arena, bool, written->scope.size);
  for (uint32_t i = 0; i < pattern->multiset.n_atoms; i++) {
    const Predicate *predicate = atoms[i].predicate;
    Variable *arguments = ARENA_COPY(arena, Variable, atoms[i].arguments, predicate->arity);
    for (uint32_t f = 0; f < predicate->arity; f++) {
      if (claim_argument(&written->scope, atoms[i], f, is_claimed))
        continue;
      Term value = term_of_variable(arena, arguments[f]);
      arguments[f] = scope_add(&pattern->scope, nullptr, predicate->fields[f].sort);
      const Formula *equation = formula_compare(
          &pattern->scope, term_of_variable(arena, arguments[f]), RELATION_EQUAL, value);
      pattern->constraint = formula_and(arena, pattern->constraint, equation);
    }
    atoms[i].arguments = arguments;
  }
  return pattern;
}

/* A set of a pattern's atoms. Longer patterns keep their order. */
typedef uint64_t AtomSet;
constexpr int MOST_ATOMS_ORDERED = 64;

static AtomSet atoms_needed(const Formula *formula, const AtomSet *owners) {
  AtomSet needed = 0;
  if (formula->kind == FORMULA_LITERAL)
    for (uint32_t i = 0; i < literal_size(&formula->literal); i++)
      needed |= owners[literal_variable(&formula->literal, i)];
  else
    for (uint32_t i = 0; i < formula->n_children; i++)
      needed |= atoms_needed(formula->children[i], owners);
  return needed;
}

/* An atom that is alone of its predicate seldom leaves a choice. After those, the more conjuncts
 * an atom decides, and then the more it takes part in, the sooner it cuts a wrong match short. */
static uint64_t urgency(Multiset multiset, uint32_t index, AtomSet placed, const AtomSet *needs,
                        uint32_t n_needs) {
  uint32_t n_alike = 0;
  for (uint32_t i = 0; i < multiset.n_atoms; i++)
    n_alike += multiset.atoms[i].predicate == multiset.atoms[index].predicate;
  AtomSet atom = (AtomSet)1 << index;
  uint64_t total = n_alike == 1 ? UINT32_MAX : 1;
  for (uint32_t i = 0; i < n_needs; i++)
    if ((needs[i] & atom) != 0)
      total += (needs[i] & ~placed) == atom ? 8 : 1;
  return total;
}

static const Pattern *with_atoms_ordered(Arena *arena, const Pattern *written) {
  Multiset multiset = written->multiset;
  if (multiset.n_atoms < 3 || multiset.n_atoms > MOST_ATOMS_ORDERED)
    return written;
  AtomSet *owners = ARENA_NEW(arena, AtomSet, written->scope.size);
  for (uint32_t i = 0; i < multiset.n_atoms; i++)
    for (uint32_t f = 0; f < multiset.atoms[i].predicate->arity; f++)
      owners[multiset.atoms[i].arguments[f]] = (AtomSet)1 << i;
  uint32_t n_needs = conjunct_count(written->constraint);
  AtomSet *needs = ARENA_NEW(arena, AtomSet, n_needs);
  for (uint32_t i = 0; i < n_needs; i++)
    needs[i] = atoms_needed(conjunct_at(written->constraint, i), owners);
  Atom *atoms = ARENA_NEW(arena, Atom, multiset.n_atoms);
  AtomSet placed = 0;
  for (uint32_t k = 0; k < multiset.n_atoms; k++) {
    uint32_t best = 0;
    uint64_t highest = 0;
    for (uint32_t i = 0; i < multiset.n_atoms; i++) {
      uint64_t score = (placed >> i & 1) != 0 ? 0 : urgency(multiset, i, placed, needs, n_needs);
      best = score > highest ? i : best;
      highest = MAX(highest, score);
    }
    atoms[k] = multiset.atoms[best];
    placed |= (AtomSet)1 << best;
  }
  Pattern *pattern = ARENA_COPY(arena, Pattern, written, 1);
  pattern->multiset.atoms = atoms;
  return pattern;
}

static uint32_t stage_of(const Formula *formula, const uint32_t *variable_stages) {
  uint32_t stage = 0;
  if (formula->kind == FORMULA_LITERAL) {
    for (uint32_t i = 0; i < literal_size(&formula->literal); i++)
      stage = MAX(stage, variable_stages[literal_variable(&formula->literal, i)]);
    return stage;
  }
  for (uint32_t i = 0; i < formula->n_children; i++) {
    uint32_t child = stage_of(formula->children[i], variable_stages);
    stage = MAX(stage, child);
  }
  return stage;
}

static void sort_conjuncts(Arena *arena, Lemma *lemma, const uint32_t *variable_stages) {
  const Formula *constraint = lemma->pattern->constraint;
  uint32_t size = conjunct_count(constraint);
  uint32_t n_stages = lemma->pattern->multiset.n_atoms + 2;
  uint32_t *stage = ARENA_NEW(arena, uint32_t, size);
  uint32_t *starts = ARENA_NEW(arena, uint32_t, n_stages + 1);
  for (uint32_t i = 0; i < size; i++) {
    stage[i] = stage_of(conjunct_at(constraint, i), variable_stages);
    starts[stage[i]]++;
  }
  for (uint32_t s = 0; s < n_stages; s++)
    starts[s + 1] += starts[s];
  const Formula **conjuncts = ARENA_NEW(arena, const Formula *, size);
  for (uint32_t i = size; i-- > 0;)
    conjuncts[--starts[stage[i]]] = conjunct_at(constraint, i);
  lemma->conjuncts = conjuncts;
  lemma->stages = starts;
}

static void describe_atoms(Arena *arena, Lemma *lemma, const bool *is_mentioned) {
  Multiset multiset = lemma->pattern->multiset;
  ValueSet *values = value_sets_new(arena, &lemma->pattern->scope);
  value_sets_narrow(values, lemma->pattern->constraint);
  Kind *kinds = ARENA_NEW(arena, Kind, multiset.n_atoms);
  Restriction *restrictions = ARENA_NEW(arena, Restriction, multiset.n_atoms);
  FieldSet *constrained = ARENA_NEW(arena, FieldSet, multiset.n_atoms);
  AtomSignature *signatures = ARENA_NEW(arena, AtomSignature, multiset.n_atoms);
  Count *tally = ARENA_NEW(arena, Count, multiset.n_counts + multiset.n_atoms);
  if (multiset.n_counts > 0)
    memcpy(tally, multiset.counts, multiset.n_counts * sizeof(Count));
  for (uint32_t i = 0; i < multiset.n_atoms; i++) {
    Atom atom = multiset.atoms[i];
    ValueSet *allowed = ARENA_NEW(arena, ValueSet, atom.predicate->arity);
    uint32_t *restricted = ARENA_NEW(arena, uint32_t, atom.predicate->arity);
    restrictions[i].fields = restricted;
    constrained[i] = FIELD_PRESENCE;
    for (uint32_t f = 0; f < atom.predicate->arity; f++) {
      allowed[f] = values[atom.arguments[f]];
      if (!is_mentioned[atom.arguments[f]])
        continue;
      constrained[i] |= field_set_of(f);
      if (sort_is_finite(atom.predicate->fields[f].sort))
        restricted[restrictions[i].size++] = f;
    }
    kinds[i] = (Kind){atom.predicate, allowed};
    signatures[i] = signature_add_atom(&lemma->signature, atom, values);
    lemma->n_tally = tally_add(tally, lemma->n_tally, atom.predicate->id, 1);
  }
  lemma->kinds = kinds;
  lemma->restrictions = restrictions;
  lemma->atom_signatures = signatures;
  lemma->constrained = constrained;
  lemma->tally = tally;
}

static void describe_variables(Arena *arena, Lemma *lemma) {
  const Pattern *pattern = lemma->pattern;
  bool *is_mentioned = ARENA_NEW(arena, bool, pattern->scope.size);
  formula_mark_variables(pattern->constraint, is_mentioned);
  describe_atoms(arena, lemma, is_mentioned);
  lemma_find_twins(arena, lemma);

  uint32_t *stages = ARENA_NEW(arena, uint32_t, pattern->scope.size);
  for (uint32_t i = 0; i < pattern->multiset.n_atoms; i++)
    for (uint32_t f = 0; f < pattern->multiset.atoms[i].predicate->arity; f++)
      stages[pattern->multiset.atoms[i].arguments[f]] = i + 1;
  Variable *existentials = ARENA_NEW(arena, Variable, pattern->scope.size);
  for (Variable v = 0; v < pattern->scope.size; v++)
    if (stages[v] == 0 && is_mentioned[v]) {
      stages[v] = pattern->multiset.n_atoms + 1;
      existentials[lemma->n_existentials++] = v;
    }
  lemma->existentials = existentials;
  sort_conjuncts(arena, lemma, stages);
}

Lemma lemma_new(Arena *arena, const Property *property, uint32_t index) {
  static const uint32_t no_stages[3];
  const Pattern *pattern = &property->pattern;
  Lemma lemma = {.property = property,
                 .index = index,
                 .is_assumed = true,
                 .pattern = pattern,
                 .tally = pattern->multiset.counts,
                 .n_tally = pattern->multiset.n_counts,
                 .stages = no_stages};
  for (uint32_t i = 0; i < pattern->n_absences; i++)
    lemma.lacks_atoms_with_arguments |= pattern->absences[i].predicate->arity > 0;
  if (pattern->multiset.n_atoms > 0 || pattern->constraint != &formula_true) {
    lemma.pattern = with_atoms_ordered(arena, with_free_arguments(arena, pattern));
    describe_variables(arena, &lemma);
  }
  return lemma;
}

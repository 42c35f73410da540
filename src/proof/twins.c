#include "proof/twins.h"

/* The conjuncts that hold one variable against a constant, as a list for each variable. */
typedef struct Condition Condition;
struct Condition {
  const Literal *literal;
  const Condition *next;
};

static bool say_the_same(const Condition *a, const Condition *b) {
  for (; a != nullptr && b != nullptr; a = a->next, b = b->next)
    if (a->literal->relation != b->literal->relation ||
        !number_equal(a->literal->constant, b->literal->constant) ||
        (a->literal->x == NO_VARIABLE) != (b->literal->x == NO_VARIABLE))
      return false;
  return a == b;
}

static const Condition **list_conditions(Arena *arena, const Pattern *pattern, bool *is_related) {
  const Condition **lists = ARENA_NEW(arena, const Condition *, pattern->scope.size);
  for (uint32_t i = 0; i < conjunct_count(pattern->constraint); i++) {
    const Formula *conjunct = conjunct_at(pattern->constraint, i);
    const Literal *literal = &conjunct->literal;
    if (conjunct->kind != FORMULA_LITERAL || literal->kind == LITERAL_LINEAR ||
        (literal->kind == LITERAL_DIFFERENCE && literal_size(literal) > 1)) {
      formula_mark_variables(conjunct, is_related);
    } else if (literal->kind == LITERAL_DIFFERENCE) {
      const Condition **list = &lists[literal_variable(literal, 0)];
      const Condition longer = {literal, *list};
      *list = ARENA_COPY(arena, Condition, &longer, 1);
    }
  }
  return lists;
}

static bool contradict(const Condition *a, const Condition *b) {
  for (; a != nullptr; a = a->next)
    for (const Condition *other = b; other != nullptr; other = other->next)
      if (a->literal->relation == RELATION_EQUAL && other->literal->relation == RELATION_EQUAL &&
          (a->literal->x == NO_VARIABLE) == (other->literal->x == NO_VARIABLE) &&
          !number_equal(a->literal->constant, other->literal->constant))
        return true;
  return false;
}

/* Whether one atom may fit both. */
static bool compete(const Lemma *lemma, const Condition *const *conditions, uint32_t i,
                    uint32_t j) {
  const Atom *atoms = lemma->pattern->multiset.atoms;
  if (atoms[i].predicate != atoms[j].predicate || !kind_meets(lemma->kinds[i], lemma->kinds[j]))
    return false;
  for (uint32_t f = 0; f < atoms[i].predicate->arity; f++)
    if (contradict(conditions[atoms[i].arguments[f]], conditions[atoms[j].arguments[f]]))
      return false;
  return true;
}

/* An absence would see which atoms are left over. */
static const bool *find_first_fits(Arena *arena, const Lemma *lemma,
                                   const Condition *const *conditions) {
  const uint32_t n_atoms = lemma->pattern->multiset.n_atoms;
  bool *takes = ARENA_NEW(arena, bool, n_atoms);
  for (uint32_t i = n_atoms; i-- > 1 && !lemma->lacks_atoms_with_arguments;) {
    if (!lemma->is_twin[i])
      continue;
    if (i + 1 == n_atoms || !lemma->is_twin[i + 1]) {
      takes[i] = true;
      for (uint32_t j = i + 1; takes[i] && j < n_atoms; j++)
        takes[i] = !compete(lemma, conditions, i, j);
    }
    takes[i - 1] = takes[i];
  }
  return takes;
}

void lemma_find_twins(Arena *arena, Lemma *lemma) {
  const Pattern *pattern = lemma->pattern;
  const uint32_t n_atoms = pattern->multiset.n_atoms;
  bool *is_related = ARENA_NEW(arena, bool, pattern->scope.size);
  const Condition *const *conditions = list_conditions(arena, pattern, is_related);
  const Atom *atoms = pattern->multiset.atoms;
  bool *is_twin = ARENA_NEW(arena, bool, n_atoms);
  for (uint32_t i = 1; i < n_atoms; i++) {
    is_twin[i] = atoms[i].predicate == atoms[i - 1].predicate;
    for (uint32_t f = 0; is_twin[i] && f < atoms[i].predicate->arity; f++) {
      const Variable x = atoms[i].arguments[f];
      const Variable y = atoms[i - 1].arguments[f];
      is_twin[i] = lemma->kinds[i].values[f] == lemma->kinds[i - 1].values[f] && !is_related[x] &&
                   !is_related[y] && say_the_same(conditions[x], conditions[y]);
    }
  }
  lemma->is_twin = is_twin;
  lemma->takes_first_fit = find_first_fits(arena, lemma, conditions);
}

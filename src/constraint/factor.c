#include "constraint/factor.h"

#include <stdlib.h>

constexpr int MAX_PAIRED_CASES = 200;

typedef struct {
  Literal *items;
  uint32_t size;
} Clause;

static Variable first_variable(const Literal *literal) {
  return literal->kind == LITERAL_LINEAR ? literal->monomials[0].variable
                                         : MIN(literal->x, literal->y);
}

/* Short ones first, by their variables, and a lower bound before an upper one. */
static int compare_literals(const void *first, const void *second) {
  const Literal *a = first;
  const Literal *b = second;
  if (literal_size(a) != literal_size(b))
    return (int)literal_size(a) - (int)literal_size(b);
  if (first_variable(a) != first_variable(b))
    return (int)first_variable(a) - (int)first_variable(b);
  if (a->x != b->x)
    return a->x > b->x ? -1 : 1;
  return number_compare(a->constant, b->constant);
}

static int compare_clauses(const void *first, const void *second) {
  const Clause *a = first;
  const Clause *b = second;
  int order = (int)a->size - (int)b->size;
  for (uint32_t i = 0; order == 0 && i < a->size; i++)
    order = compare_literals(&a->items[i], &b->items[i]);
  return order;
}

static Clause clause_of(Arena *arena, const Formula *formula) {
  const bool is_lone = formula->kind == FORMULA_LITERAL;
  const Clause clause = {ARENA_NEW(arena, Literal, formula->n_children + 1),
                         is_lone ? 1 : formula->n_children};
  for (uint32_t i = 0; i < clause.size; i++)
    clause.items[i] = (is_lone ? formula : formula->children[i])->literal;
  qsort(clause.items, clause.size, sizeof(Literal), compare_literals);
  return clause;
}

static bool contains(Clause clause, const Literal *literal) {
  for (uint32_t i = 0; i < clause.size; i++)
    if (literal_equal(&clause.items[i], literal))
      return true;
  return false;
}

/* The only literal of one clause that the other lacks, or null. */
static Literal *find_own(Clause clause, Clause other) {
  Literal *own = nullptr;
  for (uint32_t i = 0; i < clause.size; i++) {
    if (contains(other, &clause.items[i]))
      continue;
    if (own != nullptr)
      return nullptr;
    own = &clause.items[i];
  }
  return own;
}

/* If so, the first clause becomes their union. */
static bool absorb_other_side(Arena *arena, Clause clause, Clause other) {
  Literal *own = find_own(clause, other);
  const Literal *facing = find_own(other, clause);
  if (own == nullptr || facing == nullptr || own->relation != RELATION_AT_MOST ||
      facing->relation != RELATION_AT_MOST)
    return false;
  Term gap = literal_term(arena, own); /* t <= 0 and t >= 2 leave t - 1 != 0 */
  if (!term_equal(term_add_multiple(arena, gap, NUMBER_ONE, literal_term(arena, facing)),
                  term_of_constant(number_from_int(2))))
    return false;
  gap.constant = number_subtract(gap.constant, NUMBER_ONE);
  return literal_of_term(arena, gap, RELATION_UNEQUAL, true, own) == TRUTH_OPEN;
}

static uint32_t pair_clauses(Arena *arena, Clause *clauses, uint32_t size) {
  for (uint32_t i = 0; i < size && size <= MAX_PAIRED_CASES; i++) {
    for (uint32_t j = i + 1; j < size; j++) {
      if (absorb_other_side(arena, clauses[i], clauses[j])) {
        clauses[j] = clauses[--size];
        return pair_clauses(arena, clauses, size);
      }
    }
  }
  return size;
}

const Formula *formula_factor(Arena *arena, const Formula *const *cases, uint32_t n_cases) {
  Clause *clauses = ARENA_NEW(arena, Clause, n_cases + 1);
  uint32_t size = 0;
  for (uint32_t i = 0; i < n_cases; i++)
    if (cases[i] != &formula_false)
      clauses[size++] = clause_of(arena, cases[i]);
  size = pair_clauses(arena, clauses, size);
  qsort(clauses, size, sizeof(Clause), compare_clauses);
  Clause common = {ARENA_NEW(arena, Literal, clauses[0].size), 0};
  for (uint32_t i = 0; i < clauses[0].size; i++) {
    uint32_t n_having = 0;
    while (n_having < size && contains(clauses[n_having], &clauses[0].items[i]))
      n_having++;
    if (n_having == size)
      common.items[common.size++] = clauses[0].items[i];
  }
  const Formula **rests = ARENA_NEW(arena, const Formula *, size);
  for (uint32_t i = 0; i < size; i++) {
    rests[i] = &formula_true;
    for (uint32_t j = 0; j < clauses[i].size; j++)
      if (!contains(common, &clauses[i].items[j]))
        rests[i] = formula_and(arena, rests[i], formula_literal(arena, clauses[i].items[j]));
  }
  return formula_and(arena, formula_of_literals(arena, (Literals){common.items, common.size}),
                     formula_any(arena, rests, size));
}

static bool absorb_facing_bound(Arena *arena, Literal *literal, const Literal *other) {
  const Term term = literal_term(arena, literal);
  return literal->relation == RELATION_AT_MOST && other->relation == RELATION_AT_MOST &&
         term_equal(term_add_multiple(arena, term, NUMBER_ONE, literal_term(arena, other)),
                    (Term){}) &&
         literal_of_term(arena, term, RELATION_EQUAL, true, literal) == TRUTH_OPEN;
}

const Formula *formula_tidy(Arena *arena, const Formula *formula) {
  if (formula->kind != FORMULA_AND)
    return formula;
  Clause literals = {ARENA_NEW(arena, Literal, formula->n_children + 1), 0};
  const Formula *rest = &formula_true;
  for (uint32_t i = 0; i < formula->n_children; i++) {
    const Formula *child = formula->children[i];
    bool is_new = child->kind == FORMULA_LITERAL;
    if (!is_new)
      rest = formula_and(arena, rest, child);
    for (uint32_t j = 0; is_new && j < literals.size; j++)
      is_new = !literal_equal(&literals.items[j], &child->literal) &&
               !absorb_facing_bound(arena, &literals.items[j], &child->literal);
    if (is_new)
      literals.items[literals.size++] = child->literal;
  }
  qsort(literals.items, literals.size, sizeof(Literal), compare_literals);
  return formula_and(arena, formula_of_literals(arena, (Literals){literals.items, literals.size}),
                     rest);
}

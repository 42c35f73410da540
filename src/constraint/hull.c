#include "constraint/hull.h"

#include "constraint/parma.h"

constexpr int WORK_PER_LITERAL = 300;

static bool contains(Literals set, const Literal *literal) {
  for (uint32_t i = 0; i < set.size; i++)
    if (literal_equal(&set.items[i], literal))
      return true;
  return false;
}

static bool touches(const Literal *literal, const bool *is_marked) {
  for (uint32_t i = 0; i < literal_size(literal); i++)
    if (is_marked[literal_variable(literal, i)])
      return true;
  return false;
}

/* Marks the variables on which the sets differ, and all that literals connect with those. The rest
 * is a common factor, which stays out of Parma. */
static bool *mark_differences(const Literals sets[2], uint32_t size, Arena *arena) {
  bool *is_marked = ARENA_NEW(arena, bool, size);
  for (bool changed = true; changed;) {
    changed = false;
    for (int side = 0; side < 2; side++) {
      for (uint32_t i = 0; i < sets[side].size; i++) {
        const Literal *literal = &sets[side].items[i];
        if (!touches(literal, is_marked) && contains(sets[!side], literal))
          continue;
        for (uint32_t j = 0; j < literal_size(literal); j++) {
          changed |= !is_marked[literal_variable(literal, j)];
          is_marked[literal_variable(literal, j)] = true;
        }
      }
    }
  }
  return is_marked;
}

typedef struct {
  const Sort *const *sorts;
  const bool *is_marked;
  Term *dimensions; /* of the marked variables */
  Term *variables;  /* by dimension */
  uint32_t n_dimensions;
  Arena *arena;
} Space;

static Parma *parma_of(const Space *space, Budget *budget, Literals set) {
  Parma *parma = parma_new(budget);
  for (Variable dimension = 0; dimension < space->n_dimensions; dimension++) {
    parma_add_dimension(parma);
    if (space->sorts[term_as_variable(space->variables[dimension])]->kind == SORT_NAT)
      parma_constrain(parma, (Term){&(Monomial){NUMBER_MINUS_ONE, dimension}, 1, NUMBER_ZERO},
                      RELATION_AT_MOST);
  }
  for (uint32_t i = 0; i < set.size; i++)
    if (touches(&set.items[i], space->is_marked))
      parma_constrain(parma,
                      term_substitute(space->arena, literal_term(space->arena, &set.items[i]),
                                      space->dimensions),
                      set.items[i].relation);
  return parma;
}

static void append_facets(const Space *space, const Parma *parma, GArray *literals) {
  g_autoptr(GArray) facets = g_array_new(false, false, sizeof(Facet));
  parma_facets(parma, space->arena, facets);
  for (guint i = 0; i < facets->len; i++) {
    const Facet facet = g_array_index(facets, Facet, i);
    const Term term = term_substitute(space->arena, facet.term, space->variables);
    bool is_integral = true;
    for (uint32_t j = 0; j < term.size; j++)
      is_integral &= sort_is_integral(space->sorts[term.monomials[j].variable]);
    Literal literal;
    if (literal_of_term(space->arena, term, facet.relation, is_integral, &literal) == TRUTH_OPEN)
      g_array_append_val(literals, literal);
  }
}

void hull_literals(const Solver *solver, const Sort *const *sorts, uint32_t size, HullKind kind,
                   const Literals sets[2], Arena *arena, GArray *literals) {
  Space space = {sorts, mark_differences(sets, size, arena), ARENA_NEW(arena, Term, size),
                 ARENA_NEW(arena, Term, size), .arena = arena};
  for (Variable v = 0; v < size; v++) {
    if (space.is_marked[v]) {
      space.dimensions[v] = term_of_variable(arena, space.n_dimensions);
      space.variables[space.n_dimensions++] = term_of_variable(arena, v);
    }
  }
  for (uint32_t i = 0; i < sets[0].size; i++)
    if (!touches(&sets[0].items[i], space.is_marked))
      g_array_append_val(literals, sets[0].items[i]);
  const Work work = (Work)WORK_PER_LITERAL * (sets[0].size + sets[1].size) * space.n_dimensions;
  if (space.n_dimensions == 0 || !budget_spend(solver->budget, work))
    return;
  Parma *first = parma_of(&space, solver->budget, sets[0]);
  Parma *hull = parma_of(&space, solver->budget, sets[1]);
  parma_join(hull, first);
  if (kind == HULL_WIDEN)
    parma_widen(hull, first);
  append_facets(&space, hull, literals);
  parma_free(first);
  parma_free(hull);
}

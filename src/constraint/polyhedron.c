#include "constraint/polyhedron.h"

#include "constraint/parma.h"

constexpr int WORK_PER_CALL = 250;

typedef struct {
  grefcount references;
  Parma *parma;
  GArray *variables; /* of Variable, by dimension */
} Block;

struct Polyhedron {
  const Solver *solver;
  GPtrArray *blocks;
};

/* When every constraint is a polyhedron, the schedule is to be that of the zones. */
static void charge(const Polyhedron *polyhedron) {
  if (polyhedron->solver->form == FORM_POLYHEDRA)
    budget_poll(polyhedron->solver->budget);
  else
    budget_spend(polyhedron->solver->budget, WORK_PER_CALL);
}

static Block *block_new(Parma *parma, GArray *variables) {
  Block *block = g_new(Block, 1);
  g_ref_count_init(&block->references);
  block->parma = parma;
  block->variables = variables;
  return block;
}

static void block_release(gpointer data) {
  Block *block = data;
  if (!g_ref_count_dec(&block->references))
    return;
  parma_free(block->parma);
  g_array_unref(block->variables);
  g_free(block);
}

static Variable block_dimension(const Block *block, Variable variable) {
  for (Variable dimension = 0; dimension < block->variables->len; dimension++)
    if (g_array_index(block->variables, Variable, dimension) == variable)
      return dimension;
  return NO_VARIABLE;
}

/* The monomials of `sign` times the term that fall in the block, over its dimensions. */
static Term block_part(const Block *block, Term term, int sign, Monomial *buffer) {
  uint32_t size = 0;
  for (Variable dimension = 0; dimension < block->variables->len; dimension++) {
    const Number coefficient =
        term_coefficient(term, g_array_index(block->variables, Variable, dimension));
    if (!number_is_zero(coefficient))
      buffer[size++] = (Monomial){sign > 0 ? coefficient : number_negate(coefficient), dimension};
  }
  return (Term){buffer, size, NUMBER_ZERO};
}

Polyhedron *polyhedron_new(const Solver *solver) {
  Polyhedron *polyhedron = g_new(Polyhedron, 1);
  *polyhedron = (Polyhedron){solver, g_ptr_array_new_with_free_func(block_release)};
  return polyhedron;
}

static Block *block_at(const Polyhedron *polyhedron, guint index) {
  return g_ptr_array_index(polyhedron->blocks, index);
}

Polyhedron *polyhedron_copy(const Polyhedron *polyhedron) {
  Polyhedron *copy = polyhedron_new(polyhedron->solver);
  for (guint i = 0; i < polyhedron->blocks->len; i++) {
    g_ref_count_inc(&block_at(polyhedron, i)->references);
    g_ptr_array_add(copy->blocks, block_at(polyhedron, i));
  }
  return copy;
}

void polyhedron_free(Polyhedron *polyhedron) {
  g_ptr_array_unref(polyhedron->blocks);
  g_free(polyhedron);
}

static bool find_block(const Polyhedron *polyhedron, Variable variable, guint *index) {
  for (*index = 0; *index < polyhedron->blocks->len; ++*index)
    if (block_dimension(block_at(polyhedron, *index), variable) != NO_VARIABLE)
      return true;
  return false;
}

/* Takes the block out, as one that no other polyhedron shares. */
static Block *take_block(Polyhedron *polyhedron, guint index) {
  Block *block = g_ptr_array_steal_index(polyhedron->blocks, index);
  if (g_ref_count_compare(&block->references, 1))
    return block;
  Block *copy = block_new(parma_copy(block->parma), g_array_copy(block->variables));
  block_release(block);
  return copy;
}

static void block_add_variable(Block *block, Variable variable, const Sort *sort) {
  const Monomial negated = {NUMBER_MINUS_ONE, block->variables->len};
  g_array_append_val(block->variables, variable);
  parma_add_dimension(block->parma);
  if (sort->kind == SORT_NAT)
    parma_constrain(block->parma, (Term){&negated, 1, NUMBER_ZERO}, RELATION_AT_MOST);
}

/* Takes out, as one, the blocks of the term's variables. */
static Block *take_connected(Polyhedron *polyhedron, const Sort *const *sorts, Term term) {
  Block *joined = nullptr;
  guint index = 0;
  for (uint32_t i = 0; i < term.size; i++) {
    if (!find_block(polyhedron, term.monomials[i].variable, &index))
      continue;
    if (joined == nullptr) {
      joined = take_block(polyhedron, index);
      continue;
    }
    const Block *other = block_at(polyhedron, index);
    parma_concatenate(joined->parma, other->parma);
    g_array_append_vals(joined->variables, other->variables->data, other->variables->len);
    g_ptr_array_remove_index(polyhedron->blocks, index);
  }
  if (joined == nullptr)
    joined = block_new(parma_new(polyhedron->solver->budget),
                       g_array_new(false, false, sizeof(Variable)));
  for (uint32_t i = 0; i < term.size; i++) {
    const Variable variable = term.monomials[i].variable;
    if (block_dimension(joined, variable) == NO_VARIABLE)
      block_add_variable(joined, variable, sorts[variable]);
  }
  return joined;
}

void polyhedron_add(Polyhedron *polyhedron, const Sort *const *sorts, const Literal *literal) {
  charge(polyhedron);
  g_autoptr(Arena) arena = arena_new();
  const Term term = literal_term(arena, literal);
  Block *block = take_connected(polyhedron, sorts, term);
  Term local = block_part(block, term, 1, ARENA_NEW(arena, Monomial, term.size));
  local.constant = term.constant;
  parma_constrain(block->parma, local, literal->relation);
  g_ptr_array_add(polyhedron->blocks, block);
}

void polyhedron_forget(Polyhedron *polyhedron, Variable variable) {
  guint index = 0;
  if (!find_block(polyhedron, variable, &index))
    return;
  charge(polyhedron);
  Block *block = take_block(polyhedron, index);
  parma_forget(block->parma, block_dimension(block, variable));
  g_ptr_array_add(polyhedron->blocks, block);
}

bool polyhedron_is_empty(const Polyhedron *polyhedron) {
  charge(polyhedron);
  for (guint i = 0; i < polyhedron->blocks->len; i++)
    if (parma_is_empty(block_at(polyhedron, i)->parma))
      return true;
  return false;
}

Limit polyhedron_supremum(const Polyhedron *polyhedron, const Sort *const *sorts, Term term,
                          int sign) {
  guint index = 0;
  for (uint32_t i = 0; i < term.size; i++) {
    const Monomial monomial = term.monomials[i];
    const bool peaks_at_zero =
        sorts[monomial.variable]->kind == SORT_NAT && number_sign(monomial.coefficient) != sign;
    if (!peaks_at_zero && !find_block(polyhedron, monomial.variable, &index))
      return (Limit){};
  }
  charge(polyhedron);
  g_autofree Monomial *buffer = g_new(Monomial, term.size);
  Limit sum = limit_at(NUMBER_ZERO);
  for (guint i = 0; i < polyhedron->blocks->len && sum.is_finite; i++) {
    const Term part = block_part(block_at(polyhedron, i), term, sign, buffer);
    if (part.size > 0)
      sum = limit_add(sum, parma_supremum(block_at(polyhedron, i)->parma, part));
  }
  return sum;
}

static Truth literal_of_facet(const Block *block, const Sort *const *sorts, Arena *arena,
                              Facet facet, Literal *literal) {
  Monomial *monomials = ARENA_COPY(arena, Monomial, facet.term.monomials, facet.term.size);
  bool is_integral = true;
  for (uint32_t i = 0; i < facet.term.size; i++) {
    monomials[i].variable = g_array_index(block->variables, Variable, monomials[i].variable);
    is_integral &= sort_is_integral(sorts[monomials[i].variable]);
  }
  return literal_of_term(arena, term_of_sum(arena, monomials, facet.term.size, facet.term.constant),
                         facet.relation, is_integral, literal);
}

bool polyhedron_literals(const Polyhedron *polyhedron, const Sort *const *sorts, Arena *arena,
                         GArray *literals) {
  g_autoptr(GArray) facets = g_array_new(false, false, sizeof(Facet));
  bool is_solvable = true;
  for (guint i = 0; i < polyhedron->blocks->len; i++) {
    charge(polyhedron);
    const Block *block = block_at(polyhedron, i);
    g_array_set_size(facets, 0);
    parma_facets(block->parma, arena, facets);
    for (guint j = 0; j < facets->len; j++) {
      Literal literal;
      const Truth truth =
          literal_of_facet(block, sorts, arena, g_array_index(facets, Facet, j), &literal);
      if (truth == TRUTH_OPEN)
        g_array_append_val(literals, literal);
      is_solvable &= truth != TRUTH_FALSE;
    }
  }
  return is_solvable;
}

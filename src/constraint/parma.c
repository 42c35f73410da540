#include "constraint/parma.h"

#include <ppl_c.h>

constexpr Work WEIGHT_PER_WORK = 50;
constexpr Work USUAL_CALL = 1000;

/* A polyhedron is closed, which is cheaper, until it gets a strict constraint. */
struct Parma {
  Budget *budget;
  ppl_Polyhedron_t handle; /* null after an error */
  bool may_be_open;
};

/* The library is not thread-safe, so these cost nothing in generality. */
static ppl_Coefficient_t scratch_coefficient;
static ppl_Coefficient_t scratch_denominator;
static mpz_t scratch_integer;

/* The library's own count of its work, which its C interface can limit but not read. */
extern unsigned long long
    parma_weight __asm__("_ZN23Parma_Polyhedra_Library18Weightwatch_Traits6weightE");

/* Callers pay for a usual call. One conversion to vertices can cost thousands of those, and the
 * schedule has to see that. */
static void charge_for_excess(Budget *budget) {
  static unsigned long long charged;
  const Work work = (parma_weight - charged) / WEIGHT_PER_WORK;
  charged = parma_weight;
  if (work > USUAL_CALL)
    budget_spend(budget, work - USUAL_CALL);
}

static bool succeeds(const Parma *parma, int status) {
  charge_for_excess(parma->budget);
  if (status < 0)
    budget_stop(parma->budget,
                status == PPL_ERROR_OUT_OF_MEMORY ? STOP_MEMORY : STOP_LIBRARY_FAULT);
  return status >= 0;
}

static bool initialise(const Parma *parma) {
  if (scratch_denominator != nullptr)
    return true;
  mpz_init(scratch_integer);
  return succeeds(parma, ppl_initialize()) && succeeds(parma, ppl_restore_pre_PPL_rounding()) &&
         succeeds(parma, ppl_new_Coefficient(&scratch_coefficient)) &&
         succeeds(parma, ppl_new_Coefficient(&scratch_denominator));
}

Parma *parma_new(Budget *budget) {
  Parma *parma = g_new0(Parma, 1);
  parma->budget = budget;
  if (initialise(parma))
    succeeds(parma, ppl_new_C_Polyhedron_from_space_dimension(&parma->handle, 0, 0));
  return parma;
}

static Parma *copy_as(const Parma *parma, bool may_be_open) {
  Parma *copy = g_new0(Parma, 1);
  copy->budget = parma->budget;
  copy->may_be_open = may_be_open;
  if (parma->handle == nullptr)
    return copy;
  if (parma->may_be_open)
    succeeds(copy, ppl_new_NNC_Polyhedron_from_NNC_Polyhedron(&copy->handle, parma->handle));
  else if (may_be_open)
    succeeds(copy, ppl_new_NNC_Polyhedron_from_C_Polyhedron(&copy->handle, parma->handle));
  else
    succeeds(copy, ppl_new_C_Polyhedron_from_C_Polyhedron(&copy->handle, parma->handle));
  return copy;
}

Parma *parma_copy(const Parma *parma) {
  return copy_as(parma, parma->may_be_open);
}

void parma_free(Parma *parma) {
  if (parma->handle != nullptr)
    ppl_delete_Polyhedron(parma->handle);
  g_free(parma);
}

static void allow_open(Parma *parma) {
  if (parma->may_be_open)
    return;
  Parma *other = copy_as(parma, true);
  const Parma open = *other;
  *other = *parma;
  *parma = open;
  parma_free(other);
}

void parma_add_dimension(Parma *parma) {
  if (parma->handle != nullptr)
    succeeds(parma, ppl_Polyhedron_add_space_dimensions_and_embed(parma->handle, 1));
}

typedef int Operation(ppl_Polyhedron_t target, ppl_const_Polyhedron_t operand);

static void combine(Parma *parma, const Parma *other, Operation *operation) {
  if (other->may_be_open)
    allow_open(parma);
  Parma *opened = parma->may_be_open && !other->may_be_open ? copy_as(other, true) : nullptr;
  const ppl_const_Polyhedron_t operand = opened != nullptr ? opened->handle : other->handle;
  if (parma->handle != nullptr && operand != nullptr)
    succeeds(parma, operation(parma->handle, operand));
  g_clear_pointer(&opened, parma_free);
}

void parma_concatenate(Parma *parma, const Parma *other) {
  combine(parma, other, ppl_Polyhedron_concatenate_assign);
}

void parma_join(Parma *parma, const Parma *other) {
  combine(parma, other, ppl_Polyhedron_poly_hull_assign);
}

void parma_widen(Parma *parma, const Parma *before) {
  combine(parma, before, ppl_Polyhedron_H79_widening_assign);
}

static ppl_const_Coefficient_t to_coefficient(const Parma *parma, Number integer) {
  number_to_mpz(integer, scratch_integer);
  succeeds(parma, ppl_assign_Coefficient_from_mpz_t(scratch_coefficient, scratch_integer));
  return scratch_coefficient;
}

static Number from_coefficient(const Parma *parma, ppl_const_Coefficient_t coefficient) {
  succeeds(parma, ppl_Coefficient_to_mpz_t(coefficient, scratch_integer));
  return number_from_mpz(scratch_integer);
}

/* The term times its constant's denominator; null after an error. */
static ppl_Linear_Expression_t to_expression(const Parma *parma, Term term) {
  ppl_Linear_Expression_t expression = nullptr;
  if (parma->handle == nullptr || !succeeds(parma, ppl_new_Linear_Expression(&expression)))
    return nullptr;
  const Number scale = number_denominator(term.constant);
  for (uint32_t i = 0; i < term.size; i++) {
    const Number coefficient = number_multiply(scale, term.monomials[i].coefficient);
    succeeds(parma, ppl_Linear_Expression_add_to_coefficient(expression, term.monomials[i].variable,
                                                             to_coefficient(parma, coefficient)));
  }
  succeeds(parma, ppl_Linear_Expression_add_to_inhomogeneous(
                      expression, to_coefficient(parma, number_multiply(scale, term.constant))));
  return expression;
}

void parma_constrain(Parma *parma, Term term, Relation relation) {
  static const enum ppl_enum_Constraint_Type types[] = {
      [RELATION_AT_MOST] = PPL_CONSTRAINT_TYPE_LESS_OR_EQUAL,
      [RELATION_BELOW] = PPL_CONSTRAINT_TYPE_LESS_THAN,
      [RELATION_EQUAL] = PPL_CONSTRAINT_TYPE_EQUAL,
  };
  g_assert(relation != RELATION_UNEQUAL);
  if (relation == RELATION_BELOW)
    allow_open(parma);
  ppl_Linear_Expression_t expression = to_expression(parma, term);
  if (expression == nullptr)
    return;
  ppl_Constraint_t constraint = nullptr;
  if (succeeds(parma, ppl_new_Constraint(&constraint, expression, types[relation]))) {
    succeeds(parma, ppl_Polyhedron_add_constraint(parma->handle, constraint));
    ppl_delete_Constraint(constraint);
  }
  ppl_delete_Linear_Expression(expression);
}

void parma_forget(Parma *parma, Variable dimension) {
  if (parma->handle != nullptr)
    succeeds(parma, ppl_Polyhedron_unconstrain_space_dimension(parma->handle, dimension));
}

bool parma_is_empty(const Parma *parma) {
  if (parma->handle == nullptr)
    return false;
  const int status = ppl_Polyhedron_is_empty(parma->handle);
  return succeeds(parma, status) && status > 0;
}

Limit parma_supremum(const Parma *parma, Term term) {
  ppl_Linear_Expression_t expression = to_expression(parma, term);
  if (expression == nullptr)
    return (Limit){};
  int is_attained = 0;
  const int status = ppl_Polyhedron_maximize(parma->handle, expression, scratch_coefficient,
                                             scratch_denominator, &is_attained);
  ppl_delete_Linear_Expression(expression);
  if (!succeeds(parma, status) || status == 0)
    return (Limit){};
  return (Limit){true, is_attained == 0,
                 number_divide(from_coefficient(parma, scratch_coefficient),
                               from_coefficient(parma, scratch_denominator))};
}

/* The library writes every constraint as `expression >= 0`, `> 0` or `= 0`. */
static Facet to_facet(const Parma *parma, Arena *arena, ppl_const_Constraint_t constraint) {
  ppl_dimension_type n_dimensions = 0;
  succeeds(parma, ppl_Constraint_space_dimension(constraint, &n_dimensions));
  Monomial *monomials = ARENA_NEW(arena, Monomial, n_dimensions);
  uint32_t size = 0;
  for (Variable v = 0; v < n_dimensions; v++) {
    succeeds(parma, ppl_Constraint_coefficient(constraint, v, scratch_coefficient));
    const Number coefficient = from_coefficient(parma, scratch_coefficient);
    if (!number_is_zero(coefficient))
      monomials[size++] = (Monomial){number_negate(coefficient), v};
  }
  succeeds(parma, ppl_Constraint_inhomogeneous_term(constraint, scratch_coefficient));
  const Term term = {monomials, size, number_negate(from_coefficient(parma, scratch_coefficient))};
  const int type = ppl_Constraint_type(constraint);
  if (type == PPL_CONSTRAINT_TYPE_EQUAL)
    return (Facet){term, RELATION_EQUAL};
  return (Facet){term,
                 type == PPL_CONSTRAINT_TYPE_GREATER_THAN ? RELATION_BELOW : RELATION_AT_MOST};
}

void parma_facets(const Parma *parma, Arena *arena, GArray *facets) {
  ppl_const_Constraint_System_t system = nullptr;
  ppl_Constraint_System_const_iterator_t next = nullptr;
  ppl_Constraint_System_const_iterator_t end = nullptr;
  bool going = parma->handle != nullptr &&
               succeeds(parma, ppl_Polyhedron_get_minimized_constraints(parma->handle, &system)) &&
               succeeds(parma, ppl_new_Constraint_System_const_iterator(&next)) &&
               succeeds(parma, ppl_new_Constraint_System_const_iterator(&end)) &&
               succeeds(parma, ppl_Constraint_System_begin(system, next)) &&
               succeeds(parma, ppl_Constraint_System_end(system, end));
  while (going && ppl_Constraint_System_const_iterator_equal_test(next, end) == 0) {
    ppl_const_Constraint_t constraint = nullptr;
    if (!succeeds(parma, ppl_Constraint_System_const_iterator_dereference(next, &constraint)))
      break;
    const Facet facet = to_facet(parma, arena, constraint);
    g_array_append_val(facets, facet);
    going = succeeds(parma, ppl_Constraint_System_const_iterator_increment(next));
  }
  if (next != nullptr)
    ppl_delete_Constraint_System_const_iterator(next);
  if (end != nullptr)
    ppl_delete_Constraint_System_const_iterator(end);
}

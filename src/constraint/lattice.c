#include "constraint/lattice.h"

#include <isl/constraint.h>
#include <isl/ctx.h>
#include <isl/options.h>
#include <isl/point.h>
#include <isl/set.h>
#include <isl/space.h>
#include <isl/val_gmp.h>

#define WORK_PER_CALL 20000

static isl_val *to_negated_value(isl_ctx *context, Number integer, mpz_ptr scratch) {
  number_to_mpz(number_negate(integer), scratch);
  return isl_val_int_from_gmp(context, scratch);
}

/* isl's constraints say `expression >= 0` or `= 0`. */
static isl_basic_set *add_literal(isl_basic_set *set, Arena *arena, const Literal *literal,
                                  mpz_ptr scratch) {
  isl_ctx *context = isl_basic_set_get_ctx(set);
  isl_local_space *space = isl_basic_set_get_local_space(set);
  isl_constraint *constraint = literal->relation == RELATION_EQUAL
                                   ? isl_constraint_alloc_equality(space)
                                   : isl_constraint_alloc_inequality(space);
  const Term term = literal_term(arena, literal);
  for (uint32_t i = 0; i < term.size; i++)
    constraint = isl_constraint_set_coefficient_val(
        constraint, isl_dim_set, (int)term.monomials[i].variable,
        to_negated_value(context, term.monomials[i].coefficient, scratch));
  constraint = isl_constraint_set_constant_val(constraint,
                                               to_negated_value(context, term.constant, scratch));
  return isl_basic_set_add_constraint(set, constraint);
}

static bool read_point(isl_point *point, uint32_t size, Number *values, mpz_ptr scratch) {
  bool is_read = true;
  for (Variable v = 0; v < size && is_read; v++) {
    isl_val *value = isl_point_get_coordinate_val(point, isl_dim_set, (int)v);
    is_read = isl_val_get_num_gmp(value, scratch) == 0;
    values[v] = number_from_mpz(scratch);
    isl_val_free(value);
  }
  return is_read;
}

bool lattice_point(Budget *budget, Literals literals, uint32_t size, Number *values) {
  if (!budget_spend(budget, WORK_PER_CALL))
    return false;
  g_autoptr(Arena) arena = arena_new();
  mpz_t scratch;
  mpz_init(scratch);
  isl_ctx *context = isl_ctx_alloc();
  isl_options_set_on_error(context, ISL_ON_ERROR_CONTINUE);
  isl_basic_set *set = isl_basic_set_universe(isl_space_set_alloc(context, 0, size));
  for (uint32_t i = 0; i < literals.size && set != NULL; i++)
    set = add_literal(set, arena, &literals.items[i], scratch);
  isl_point *point = isl_basic_set_sample_point(set);
  const isl_bool is_empty = isl_point_is_void(point);
  const bool is_found = is_empty == isl_bool_false && read_point(point, size, values, scratch);
  if (!is_found && is_empty != isl_bool_true)
    budget_stop(budget, STOP_LIBRARY_FAULT);
  isl_point_free(point);
  isl_ctx_free(context);
  mpz_clear(scratch);
  return is_found;
}

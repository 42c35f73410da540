#include "constraint/isl/values.h"

#include <isl/constraint.h>
#include <isl/ctx.h>
#include <isl/options.h>
#include <isl/point.h>
#include <isl/val_gmp.h>

isl_ctx *lattice_context_new() {
  isl_ctx *context = isl_ctx_alloc();
  isl_options_set_on_error(context, ISL_ON_ERROR_CONTINUE);
  return context;
}

isl_val *lattice_value(isl_ctx *context, Number integer) {
  mpz_t digits;
  mpz_init(digits);
  number_to_mpz(integer, digits);
  isl_val *value = isl_val_int_from_gmp(context, digits);
  mpz_clear(digits);
  return value;
}

Number lattice_number(isl_val *value) {
  mpz_t digits;
  mpz_init(digits);
  isl_val_get_num_gmp(value, digits);
  const Number number = number_from_mpz(digits);
  mpz_clear(digits);
  isl_val_free(value);
  return number;
}

/* isl's constraints say `expression >= 0` or `= 0`. */
isl_basic_set *lattice_constrain(isl_basic_set *set, const Literal *literal) {
  if (set == nullptr)
    return nullptr;
  g_autoptr(Arena) arena = arena_new();
  isl_ctx *context = isl_basic_set_get_ctx(set);
  isl_local_space *space = isl_basic_set_get_local_space(set);
  isl_constraint *constraint = literal->relation == RELATION_EQUAL
                                   ? isl_constraint_alloc_equality(space)
                                   : isl_constraint_alloc_inequality(space);
  const Term term = term_scale(arena, literal_term(arena, literal), NUMBER_MINUS_ONE);
  for (uint32_t i = 0; i < term.size; i++)
    constraint =
        isl_constraint_set_coefficient_val(constraint, isl_dim_set, (int)term.monomials[i].variable,
                                           lattice_value(context, term.monomials[i].coefficient));
  constraint = isl_constraint_set_constant_val(constraint, lattice_value(context, term.constant));
  return isl_basic_set_add_constraint(set, constraint);
}

bool lattice_coordinates(isl_point *point, uint32_t size, Number *values) {
  const bool exists = isl_point_is_void(point) == isl_bool_false;
  for (Variable v = 0; v < size && exists; v++)
    values[v] = lattice_number(isl_point_get_coordinate_val(point, isl_dim_set, (int)v));
  isl_point_free(point);
  return exists;
}

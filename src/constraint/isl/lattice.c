#include "constraint/lattice.h"

#include "constraint/isl/values.h"

#include <isl/space.h>

constexpr int WORK_PER_CALL = 20000;

bool lattice_point(Budget *budget, Literals literals, uint32_t size, Number *values) {
  if (!budget_spend(budget, WORK_PER_CALL))
    return false;
  isl_ctx *context = lattice_context_new();
  isl_basic_set *set = isl_basic_set_universe(isl_space_set_alloc(context, 0, size));
  for (uint32_t i = 0; i < literals.size; i++)
    set = lattice_constrain(set, &literals.items[i]);
  const bool is_found = lattice_coordinates(isl_basic_set_sample_point(set), size, values);
  if (isl_ctx_last_error(context) != isl_error_none)
    budget_stop(budget,
                isl_ctx_last_error(context) == isl_error_alloc ? STOP_MEMORY : STOP_LIBRARY_FAULT);
  isl_ctx_free(context);
  return is_found && !budget_stopped(budget);
}

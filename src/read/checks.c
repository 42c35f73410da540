#include "read/checks.h"

#include "base/suggest.h"
#include "constraint/cases.h"

#define ADVICE "check its comparisons, and the sorts of its variables"

/* False also if the budget stopped. */
static bool is_unsatisfiable(const Scope *scope, const Formula *constraint, Budget *budget) {
  Solver solver = {.form = FORM_AUTO, .budget = budget};
  return constraint != &formula_true && !budget_stopped(budget) &&
         !formula_satisfy(&solver, scope, constraint, nullptr) && !budget_stopped(budget);
}

void check_initials_satisfiable(const Model *model, Budget *budget, Diagnostics *diagnostics) {
  for (uint32_t i = 0; i < model->initials->len; i++) {
    const Initial *initial = model_initial(model, i);
    if (!is_unsatisfiable(&initial->scope, initial->constraint, budget))
      return;
  }
  for (uint32_t i = 0; i < model->initials->len; i++)
    diagnostics_error(diagnostics, model_initial(model, i)->span,
                      "the set of initial configurations is empty, since this constraint is "
                      "unsatisfiable; " ADVICE);
}

void check_properties_satisfiable(const Model *model, Budget *budget, Diagnostics *diagnostics) {
  for (uint32_t i = 0; i < model->properties->len; i++) {
    const Property *property = model_property(model, i);
    if (property->kind != PROPERTY_BOUND &&
        is_unsatisfiable(&property->pattern.scope, property->pattern.constraint, budget))
      diagnostics_error(diagnostics, property->span,
                        "the constraint of '%s' is unsatisfiable, so nothing matches it; " ADVICE,
                        property->name);
  }
}

const char *nearest_predicate(const Model *model, const char *name) {
  Suggestion suggestion = {.typed = name};
  for (PredicateId id = 0; id < model->predicates->len; id++)
    suggestion_consider(&suggestion, model_predicate(model, id)->name);
  return suggestion.best;
}

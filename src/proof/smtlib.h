/* The obligations of a certificate, for an SMT solver to confirm. */
#pragma once

#include "constraint/conjunction.h"
#include "model/model.h"

/* Appends a script with one commented `(push 1) ... (check-sat) (pop 1)` for each obligation. The
 * certificate is valid and excludes the properties exactly if every answer is `unsat`.
 *
 * False if the budget stopped; the script is then incomplete and must not be shown. */
bool smtlib_append_obligations(GString *script, const Solver *solver, const Model *model,
                               const Certificate *certificate, const Property *const *properties,
                               uint32_t n_properties);

/* Appends `(push 1)`, the scope's declarations, one assertion, `(check-sat)` and `(pop 1)`. */
void smtlib_append_query(GString *text, const Scope *scope, const Formula *formula);

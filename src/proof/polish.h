/* Making a certificate fit to be read: fewer and shorter lemmas, in the model's own words. */
#pragma once

#include "constraint/conjunction.h"
#include "model/model.h"

/* The certificate is valid and excludes the goals (of const Property), and remains so: nothing is
 * changed that has not been checked. The budget may stop this at any time. */
void certificate_polish(Certificate *certificate, const Solver *solver, const Model *model,
                        const GPtrArray *goals);

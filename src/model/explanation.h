/* Why one configuration follows another: values for the variables that neither shows. */
#pragma once

#include "model/step.h"

/* Whether the unbound variables have values with which the firing satisfies its guard and leads to
 * `after`. If so it stores them, but leaves them unbound. The firing's values are the valuation's,
 * in which those of the rule's atoms are bound. The image is scratch space. */
bool firing_explain(const Solver *solver, const Firing *firing, Valuation *valuation,
                    const Configuration *after, Image *image);

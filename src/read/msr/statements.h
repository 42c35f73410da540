/* From written statements to the parts of a model. A result means nothing if the reader has failed,
 * and has no name yet. */
#pragma once

#include "read/msr/variables.h"

Initial build_initial(Variables *variables, const Statement *statement);
Rule build_rule(Variables *variables, const Statement *statement);
Property build_property(Variables *variables, const Statement *statement);

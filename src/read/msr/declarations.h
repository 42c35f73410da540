/* Gives the names of a text their meanings, whatever the order of its statements. */
#pragma once

#include "read/msr/reader.h"

/* Adds the domain, the enums and the constants, and notes the definitions. The overrides are the
 * STATEMENT_CONST of -D. */
void declare_values(Reader *reader, Model *model, const Statement *statements,
                    const GPtrArray *overrides);

/* Adds the declared predicates, those of shared variables, and then the others in the order in
 * which they are produced. */
/* Where runs start anywhere, a rule may consume what nothing produces. */
void declare_predicates(Reader *reader, Model *model, const Statement *statements,
                        bool has_any_start);

/* For a text about an existing model: before `reader_new`, so that each has a meaning, and after.
 */
void intern_model_names(Names *names, const Model *model);
void adopt_model_names(Reader *reader, Names *names);

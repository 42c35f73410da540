/* The grammar of declarations, and of lists of variables. */
#pragma once

#include "read/msr/cursor.h"

/* What follows the keyword of a declaration, up to its `;`. It links a further statement for each
 * further predicate or shared variable, and returns the last. */
Statement *parse_declaration(Cursor *cursor, Statement *statement);

/* `x, y`. Returns their number. */
uint32_t parse_variables(Cursor *cursor, const Member **variables);
/* `x: int, y: real`, as the statement's members. */
void parse_sorted_variables(Cursor *cursor, Statement *statement);

/* The grammar of statements. */
#pragma once

#include "read/msr/cursor.h"

/* All statements that parse. Each other one is reported, and casts doubt on its names. */
const Statement *parse_statements(Cursor *cursor);

/* A whole text `NAME=term`, as a STATEMENT_CONST; null if it reported an error. */
const Statement *parse_definition(Cursor *cursor);

/* Cubicle's terms and formulas. From loose to tight: a quantifier's body, `=>` and `<=>`, `||`,
 * `&&`, `else` and `not`, comparisons, sums, products. */
#pragma once

#include "read/cub/cursor.h"

/* After an error the result is not null, but means nothing. */
const CubExpression *cub_parse_formula(CubCursor *cursor);
const CubExpression *cub_parse_term(CubCursor *cursor);
/* A name or a cell. */
const CubExpression *cub_parse_target(CubCursor *cursor);

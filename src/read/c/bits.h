/* Which bits of a value can be ones, in two's complement. Packing fields with `|` is then a sum. */
#pragma once

#include "read/c/syntax.h"

typedef uint64_t Bits;
/* The top bit also stands for all those above it, which a negative value has. */
constexpr Bits ENDLESS_BITS = UINT64_C(1) << 63;

/* As far as its constants, shifts and masks show, over C's or over mathematical integers. */
Bits bits_of_expression(const CExpression *expression);
Bits bits_of_range(Interval range);
Interval bits_range(Bits bits);

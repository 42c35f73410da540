/* C's integer types on LP64. A type is its width and its sign, which is all that values depend on.
 */
#pragma once

#include "constraint/interval.h"

typedef struct {
  uint8_t bits; /* 0 for void, 1 for _Bool */
  bool is_signed;
} CType;

#define C_VOID ((CType){0, false})
#define C_BOOL ((CType){1, false})
#define C_LONG ((CType){64, true})

/* How integers behave. All zeros is C's way. */
typedef struct {
  bool are_unbounded;
  uint8_t int_bits; /* zero is 32 */
} Integers;

CType c_int(Integers integers, bool is_signed);
CType c_promote(Integers integers, CType type);
/* The usual arithmetic conversions. */
CType c_common_type(Integers integers, CType a, CType b);

Number power_of_two(uint32_t exponent);
/* From the type's minimum to its maximum. */
Interval c_type_limits(CType type);
/* The values that a variable of the type can come to hold. */
Interval c_held_range(Integers integers, CType type);
/* The values of an input or of an arbitrary choice. */
Interval c_input_range(Integers integers, CType type);

/* The names of <stdint.h>, <stddef.h> and <stdbool.h>. False if it is none. */
bool c_standard_type(const char *name, CType *type);
/* `INT_MAX`, `UINT8_MAX`, `true` and their like. False if it is none. */
bool c_standard_constant(Integers integers, const char *name, CType *type, Number *value);

static inline bool c_is_void(CType type) {
  return type.bits == 0;
}

static inline bool c_is_bool(CType type) {
  return type.bits == 1;
}

static inline bool c_same_type(CType a, CType b) {
  return a.bits == b.bits && a.is_signed == b.is_signed;
}

#include "read/c/types.h"

#include <string.h>

CType c_int(Integers integers, bool is_signed) {
  return (CType){integers.int_bits != 0 ? integers.int_bits : 32, is_signed};
}

CType c_promote(Integers integers, CType type) {
  const CType plain = c_int(integers, true);
  return type.bits < plain.bits ? plain : type;
}

CType c_common_type(Integers integers, CType a, CType b) {
  a = c_promote(integers, a);
  b = c_promote(integers, b);
  if (a.bits != b.bits)
    return a.bits > b.bits ? a : b;
  return (CType){a.bits, a.is_signed && b.is_signed};
}

Number power_of_two(uint32_t exponent) {
  const uint32_t most = 60;
  return exponent <= most ? number_from_int(INT64_C(1) << exponent)
                          : number_multiply(power_of_two(most), power_of_two(exponent - most));
}

Interval c_type_limits(CType type) {
  const Number end = power_of_two((uint32_t)(type.bits - type.is_signed));
  return (Interval){limit_at(type.is_signed ? number_negate(end) : NUMBER_ZERO),
                    limit_at(number_subtract(end, NUMBER_ONE))};
}

Interval c_held_range(Integers integers, CType type) {
  return integers.are_unbounded && !c_is_bool(type) ? (Interval){} : c_type_limits(type);
}

Interval c_input_range(Integers integers, CType type) {
  Interval range = c_held_range(integers, type);
  if (!type.is_signed)
    range.low = limit_at(NUMBER_ZERO);
  return range;
}

typedef struct {
  const char *name;   /* null if keywords spell it */
  const char *prefix; /* of its _MIN and _MAX */
  CType type;         /* no bits for those of `int` */
} StandardType;

static const StandardType standard_types[] = {
    {"bool", "BOOL", {1, false}},
    {"int8_t", "INT8", {8, true}},
    {"uint8_t", "UINT8", {8, false}},
    {"int16_t", "INT16", {16, true}},
    {"uint16_t", "UINT16", {16, false}},
    {"int32_t", "INT32", {32, true}},
    {"uint32_t", "UINT32", {32, false}},
    {"int64_t", "INT64", {64, true}},
    {"uint64_t", "UINT64", {64, false}},
    {"intmax_t", "INTMAX", {64, true}},
    {"uintmax_t", "UINTMAX", {64, false}},
    {"intptr_t", "INTPTR", {64, true}},
    {"uintptr_t", "UINTPTR", {64, false}},
    {"ptrdiff_t", "PTRDIFF", {64, true}},
    {"ssize_t", "SSIZE", {64, true}},
    {"size_t", "SIZE", {64, false}},
    {"int_least8_t", "INT_LEAST8", {8, true}},
    {"uint_least8_t", "UINT_LEAST8", {8, false}},
    {"int_least16_t", "INT_LEAST16", {16, true}},
    {"uint_least16_t", "UINT_LEAST16", {16, false}},
    {"int_least32_t", "INT_LEAST32", {32, true}},
    {"uint_least32_t", "UINT_LEAST32", {32, false}},
    {"int_least64_t", "INT_LEAST64", {64, true}},
    {"uint_least64_t", "UINT_LEAST64", {64, false}},
    {"int_fast8_t", "INT_FAST8", {8, true}},
    {"uint_fast8_t", "UINT_FAST8", {8, false}},
    {"int_fast16_t", "INT_FAST16", {64, true}},
    {"uint_fast16_t", "UINT_FAST16", {64, false}},
    {"int_fast32_t", "INT_FAST32", {64, true}},
    {"uint_fast32_t", "UINT_FAST32", {64, false}},
    {"int_fast64_t", "INT_FAST64", {64, true}},
    {"uint_fast64_t", "UINT_FAST64", {64, false}},
    {nullptr, "CHAR", {8, true}},
    {nullptr, "SCHAR", {8, true}},
    {nullptr, "UCHAR", {8, false}},
    {nullptr, "SHRT", {16, true}},
    {nullptr, "USHRT", {16, false}},
    {nullptr, "INT", {0, true}},
    {nullptr, "RAND", {0, true}},
    {nullptr, "UINT", {0, false}},
    {nullptr, "LONG", {64, true}},
    {nullptr, "ULONG", {64, false}},
    {nullptr, "LLONG", {64, true}},
    {nullptr, "ULLONG", {64, false}},
};

bool c_standard_type(const char *name, CType *type) {
  for (const StandardType *known = standard_types; known->name != nullptr; known++) {
    if (g_str_equal(name, known->name)) {
      *type = known->type;
      return true;
    }
  }
  return false;
}

bool c_standard_constant(Integers integers, const char *name, CType *type, Number *value) {
  const char *word = name + (name[0] == '\\');
  static const struct {
    const char *name;
    int value;
  } plain[] = {{"true", 1},         {"false", 0},    {"EXIT_SUCCESS", 0},
               {"EXIT_FAILURE", 1}, {"CHAR_BIT", 8}, {"EOF", -1}};
  for (size_t i = 0; i < G_N_ELEMENTS(plain); i++) {
    if (g_str_equal(word, plain[i].name)) {
      *type = c_int(integers, true);
      *value = number_from_int(plain[i].value);
      return true;
    }
  }
  for (size_t i = 0; i < G_N_ELEMENTS(standard_types); i++) {
    const StandardType *known = &standard_types[i];
    if (!g_str_has_prefix(name, known->prefix))
      continue;
    const char *suffix = name + strlen(known->prefix);
    const bool is_maximum = g_str_equal(suffix, "_MAX");
    if (!is_maximum && !(known->type.is_signed && g_str_equal(suffix, "_MIN")))
      continue;
    const CType own = c_is_void(known->type) ? c_int(integers, known->type.is_signed) : known->type;
    *value = is_maximum ? c_type_limits(own).high.value : c_type_limits(own).low.value;
    *type = c_promote(integers, own);
    return true;
  }
  return false;
}

#include "read/c/bits.h"

#include "read/c/ranges.h"

constexpr Bits ALL_BITS = UINT64_MAX;
constexpr int WIDTH = 64;

/* ALL_BITS unless it is small and not negative. */
static Bits bits_of_number(Number value) {
  return number_is_small(value) && number_sign(value) >= 0 ? (Bits)number_small_value(value)
                                                           : ALL_BITS;
}

static Bits shift_left(Bits bits, const CExpression *distance) {
  const Bits count = distance->kind == C_CONSTANT ? bits_of_number(distance->value) : ALL_BITS;
  if (count >= WIDTH)
    return ALL_BITS;
  return bits << count | (bits << count >> count != bits ? ENDLESS_BITS : 0);
}

/* A conversion to a signed type copies its sign bit upwards. */
static Bits convert(Bits bits, CType type) {
  if (c_is_bool(type))
    return 1;
  const Bits upper = ALL_BITS << (type.bits - 1);
  return type.is_signed && (bits & upper) != 0 ? bits | upper : bits;
}

Bits bits_of_expression(const CExpression *expression) {
  const CExpression *const *operands = expression->operands;
  switch (expression->kind) {
  case C_CONSTANT:
    return bits_of_number(expression->value);
  case C_CAST:
    return convert(bits_of_expression(operands[0]), expression->type);
  case C_SHIFT_LEFT:
    return shift_left(bits_of_expression(operands[0]), operands[1]);
  case C_BIT_AND:
    return bits_of_expression(operands[0]) & bits_of_expression(operands[1]);
  case C_BIT_OR:
  case C_BIT_XOR:
    return bits_of_expression(operands[0]) | bits_of_expression(operands[1]);
  default:
    return ALL_BITS;
  }
}

Bits bits_of_range(Interval range) {
  if (!range_is_natural(range) || !range.high.is_finite)
    return ALL_BITS;
  const Bits most = bits_of_number(range.high.value);
  return most == 0 ? 0 : ALL_BITS >> __builtin_clzll(most);
}

Interval bits_range(Bits bits) {
  if ((bits & ENDLESS_BITS) != 0)
    return (Interval){};
  return (Interval){limit_at(NUMBER_ZERO), limit_at(number_from_int((int64_t)bits))};
}

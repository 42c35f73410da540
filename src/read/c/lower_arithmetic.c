/* C's arithmetic in terms of the mathematical integers. */
#include "read/c/bits.h"
#include "read/c/lowering.h"
#include "read/c/ranges.h"

/* A value that wraps by at most so many periods becomes branches, which keep it a difference. */
constexpr int MAX_WRAPS_BY_CASES = 2;
constexpr int MAX_MATHEMATICAL_SHIFT = 4096;
/* Where both operands of a bitwise operator may have a one, that bit takes three quotients. */
constexpr int MAX_SHARED_BITS = 8;

static bool is_mathematical(const Lowering *lowering) {
  return lowering->reading.is_mathematical || lowering->unit->integers.are_unbounded;
}

/* As far as the types of its variables show. */
static Interval term_range(const Lowering *lowering, Term term) {
  return range_of_term(term, (const Interval *)lowering->ranges->data);
}

static Term shifted(Term term, Number offset) {
  term.constant = number_add(term.constant, offset);
  return term;
}

/* The same value, in a variable that is known to lie in the range. */
static Term settle(Lowering *lowering, Term term, Interval range) {
  if (term.size == 0)
    return term;
  const Variable variable =
      lowering_variable(lowering, nullptr, interval_intersect(range, term_range(lowering, term)));
  emit_assignment(lowering, variable, term);
  return lowering_term(lowering, variable);
}

static Term divide(Lowering *lowering, Division division) {
  const Interval range = range_of_quotient(division, (const Interval *)lowering->ranges->data);
  if (interval_is_point(range))
    return term_of_constant(range.low.value);
  const Variable quotient = lowering_variable(lowering, nullptr, range);
  emit(lowering, (Node){NODE_DIVIDE, .target = quotient, .division = division});
  return lowering_term(lowering, quotient);
}

/* From 0 up to below the modulus. */
static Term modulo(Lowering *lowering, Term term, Number modulus) {
  const Term quotient = divide(lowering, (Division){term, modulus, false});
  return settle(lowering,
                term_add_multiple(lowering->arena, term, number_negate(modulus), quotient),
                (Interval){limit_at(NUMBER_ZERO), limit_at(number_subtract(modulus, NUMBER_ONE))});
}

static Term wrap_by_cases(Lowering *lowering, Term term, CType type, Number first, Number last) {
  const Interval limits = c_type_limits(type);
  const Variable result = lowering_variable(lowering, nullptr, limits);
  Node *done = label_node(lowering);
  for (Number n = first; number_compare(n, last) <= 0; n = number_add(n, NUMBER_ONE)) {
    const Term value = shifted(term, number_negate(number_multiply(n, power_of_two(type.bits))));
    Node *fits = label_node(lowering);
    Node *beyond = label_node(lowering);
    emit_branch(lowering,
                number_equal(n, last) ? &formula_true
                                      : lowering_compare(lowering, value, RELATION_AT_MOST,
                                                         term_of_constant(limits.high.value)),
                fits, beyond);
    emit_label(lowering, fits);
    emit_assignment(lowering, result, value);
    emit_jump(lowering, done);
    emit_label(lowering, beyond);
  }
  emit_label(lowering, done);
  return lowering_term(lowering, result);
}

/* The value of the type that is congruent to the term. */
static Term wrap(Lowering *lowering, Term term, CType type) {
  const Number period = power_of_two(type.bits);
  const Number least = c_type_limits(type).low.value;
  const Term offset = shifted(term, number_negate(least));
  const Interval range = term_range(lowering, offset);
  const Number first = number_floor(number_divide(range.low.value, period));
  const Number last = number_floor(number_divide(range.high.value, period));
  const bool is_bounded = range.low.is_finite && range.high.is_finite;
  if (is_bounded && number_equal(first, last))
    return shifted(term, number_negate(number_multiply(first, period)));
  if (is_bounded &&
      number_compare(number_subtract(last, first), number_from_int(MAX_WRAPS_BY_CASES)) <= 0)
    return wrap_by_cases(lowering, term, type, first, last);
  return shifted(modulo(lowering, offset, period), least);
}

static bool is_bit(const Lowering *lowering, Term term) {
  const Interval range = term_range(lowering, term);
  return range_is_natural(range) && range.high.is_finite &&
         number_compare(range.high.value, NUMBER_ONE) <= 0;
}

static Term to_bool(Lowering *lowering, Term term) {
  if (is_bit(lowering, term))
    return term;
  if (term.size == 0)
    return term_of_constant(NUMBER_ONE);
  const Variable truth = lowering_variable(lowering, nullptr, c_type_limits(C_BOOL));
  Node *set = label_node(lowering);
  Node *done = label_node(lowering);
  emit_assignment(lowering, truth, (Term){});
  emit_branch(lowering, lowering_compare(lowering, term, RELATION_UNEQUAL, (Term){}), set, done);
  emit_label(lowering, set);
  emit_assignment(lowering, truth, term_of_constant(NUMBER_ONE));
  emit_label(lowering, done);
  return lowering_term(lowering, truth);
}

Term lower_conversion(Lowering *lowering, Term term, CType type) {
  if (c_is_bool(type))
    return to_bool(lowering, term);
  return c_is_void(type) || lowering->unit->integers.are_unbounded ? term
                                                                   : wrap(lowering, term, type);
}

/* Fails at the expression unless the term is within the limits. */
static Term check_range(Lowering *lowering, const CExpression *expression, Term term,
                        Interval limits) {
  const Interval range = term_range(lowering, term);
  Interval open = limits;
  open.low.is_finite &= !range.low.is_finite || number_compare(range.low.value, open.low.value) < 0;
  open.high.is_finite &=
      !range.high.is_finite || number_compare(range.high.value, open.high.value) > 0;
  if (!open.low.is_finite && !open.high.is_finite)
    return term;
  emit_check(lowering, SITE_OVERFLOW, expression->span,
             formula_within(&lowering->routine->scope, term, open));
  return settle(lowering, term, limits);
}

/* The exact result of an operator becomes a value of its type. */
static Term fit(Lowering *lowering, const CExpression *expression, Term term) {
  if (is_mathematical(lowering))
    return term;
  return expression->type.is_signed
             ? check_range(lowering, expression, term, c_type_limits(expression->type))
             : wrap(lowering, term, expression->type);
}

static Term lower_product(Lowering *lowering, const CExpression *expression, Term left,
                          Term right) {
  if (left.size > 0 && right.size > 0)
    lowering_fail(lowering, expression->span,
                  "a product of two variables is not supported: it is not linear");
  return fit(lowering, expression,
             left.size == 0 ? term_scale(lowering->arena, right, left.constant)
                            : term_scale(lowering->arena, left, right.constant));
}

static Term lower_quotient(Lowering *lowering, const CExpression *expression, Term left,
                           Term right) {
  if (right.size > 0 || number_is_zero(right.constant)) {
    lowering_fail(lowering, expression->span, "division by %s",
                  right.size > 0 ? "a variable is not supported: it is not linear" : "zero");
    return left;
  }
  const Number size = number_abs(right.constant);
  const Term magnitude = divide(lowering, (Division){left, size, true});
  const Term quotient =
      fit(lowering, expression,
          term_scale(lowering->arena, magnitude, number_from_int(number_sign(right.constant))));
  if (expression->kind == C_DIVIDE)
    return quotient;
  const Number most = number_subtract(size, NUMBER_ONE);
  const bool is_natural = range_is_natural(term_range(lowering, left));
  return settle(
      lowering, term_add_multiple(lowering->arena, left, number_negate(size), magnitude),
      (Interval){limit_at(is_natural ? NUMBER_ZERO : number_negate(most)), limit_at(most)});
}

/* Shifting a negative value left is undefined, and counts as an overflow. */
static Term lower_shift(Lowering *lowering, const CExpression *expression, Term left, Term right) {
  const int64_t end = is_mathematical(lowering) ? MAX_MATHEMATICAL_SHIFT : expression->type.bits;
  if (right.size > 0 || number_sign(right.constant) < 0 ||
      number_compare(right.constant, number_from_int(end)) >= 0) {
    lowering_fail(lowering, expression->span,
                  "a shift is supported only by a constant from 0 to %d", (int)end - 1);
    return left;
  }
  const Number factor = power_of_two((uint32_t)number_small_value(right.constant));
  if (expression->kind == C_SHIFT_RIGHT)
    return divide(lowering, (Division){left, factor, false});
  if (!is_mathematical(lowering) && expression->type.is_signed)
    left = check_range(lowering, expression, left, (Interval){.low = limit_at(NUMBER_ZERO)});
  return fit(lowering, expression, term_scale(lowering->arena, left, factor));
}

/* Each run of ones in the mask, from bit i up to below bit j, keeps `value mod 2^j - value mod
 * 2^i`. The last run of a negative mask has no end. */
static Term keep_bits(Lowering *lowering, Term value, Number mask) {
  const Number two = number_from_int(2);
  Term kept = number_sign(mask) < 0 ? value : (Term){};
  bool was_set = false;
  for (Number weight = NUMBER_ONE; !number_equal(mask, number_from_int(-(int)was_set));
       weight = number_multiply(weight, two)) {
    const Number half = number_floor(number_divide(mask, two));
    const bool is_set = !number_equal(mask, number_multiply(half, two));
    if (is_set != was_set && !number_equal(weight, NUMBER_ONE))
      kept = term_add_multiple(lowering->arena, kept, number_from_int(is_set ? -1 : 1),
                               modulo(lowering, value, weight));
    was_set = is_set;
    mask = half;
  }
  return kept;
}

static Bits bits_of(const Lowering *lowering, const CExpression *operand, Term value) {
  return bits_of_expression(operand) & bits_of_range(term_range(lowering, value));
}

static Term bit_at(Lowering *lowering, Term value, Number weight) {
  const Term high =
      number_equal(weight, NUMBER_ONE) ? value : divide(lowering, (Division){value, weight, false});
  return is_bit(lowering, high) ? high : modulo(lowering, high, number_from_int(2));
}

/* Of two variables, bit by bit: both bits are set if half their sum is 1. */
static Term common_bits(Lowering *lowering, const CExpression *expression, Term left, Term right) {
  const Bits shared = bits_of(lowering, expression->operands[0], left) &
                      bits_of(lowering, expression->operands[1], right);
  if ((shared & ENDLESS_BITS) != 0 || __builtin_popcountll(shared) > MAX_SHARED_BITS) {
    lowering_fail(lowering, expression->span,
                  "a bitwise operator on two variables is not supported if they may share more "
                  "than %d bits; mask them with constants",
                  MAX_SHARED_BITS);
    return (Term){};
  }
  Term common = {};
  for (Bits rest = shared; rest != 0; rest &= rest - 1) {
    const Number weight = power_of_two((uint32_t)__builtin_ctzll(rest));
    const Term own = bit_at(lowering, left, weight);
    const Term sum =
        term_add_multiple(lowering->arena, own, NUMBER_ONE, bit_at(lowering, right, weight));
    common = term_add_multiple(lowering->arena, common, weight,
                               divide(lowering, (Division){sum, number_from_int(2), false}));
  }
  return common;
}

/* `a | b` is `a + b - (a & b)`, and `a ^ b` is `a + b - 2 * (a & b)`. */
static Term lower_bitwise(Lowering *lowering, const CExpression *expression, Term left,
                          Term right) {
  Arena *arena = lowering->arena;
  const Term sum = term_add_multiple(arena, left, NUMBER_ONE, right);
  const Term common = right.size == 0  ? keep_bits(lowering, left, right.constant)
                      : left.size == 0 ? keep_bits(lowering, right, left.constant)
                                       : common_bits(lowering, expression, left, right);
  const Term result =
      expression->kind == C_BIT_AND
          ? common
          : term_add_multiple(arena, sum, number_from_int(expression->kind == C_BIT_OR ? -1 : -2),
                              common);
  const Bits a = bits_of(lowering, expression->operands[0], left);
  const Bits b = bits_of(lowering, expression->operands[1], right);
  const Interval range = bits_range(expression->kind == C_BIT_AND ? a & b : a | b);
  return settle(lowering, result,
                is_mathematical(lowering)
                    ? range
                    : interval_intersect(range, c_type_limits(expression->type)));
}

/* The first term if `low <= high`, else the second. */
static Term select_by_order(Lowering *lowering, Term low, Term high, const Term terms[2]) {
  const Formula *test = lowering_compare(lowering, low, RELATION_AT_MOST, high);
  if (test == &formula_true || test == &formula_false)
    return terms[test == &formula_false];
  const Variable result = lowering_variable(lowering, nullptr, (Interval){});
  Node *other = label_node(lowering);
  Node *done = label_node(lowering);
  emit_assignment(lowering, result, terms[0]);
  emit_branch(lowering, test, done, other);
  emit_label(lowering, other);
  emit_assignment(lowering, result, terms[1]);
  emit_label(lowering, done);
  return lowering_term(lowering, result);
}

Term lower_arithmetic(Lowering *lowering, const CExpression *expression, Term left, Term right) {
  Arena *arena = lowering->arena;
  switch (expression->kind) {
  case C_NEGATE:
    return fit(lowering, expression, term_scale(arena, left, NUMBER_MINUS_ONE));
  case C_COMPLEMENT:
    return fit(lowering, expression,
               shifted(term_scale(arena, left, NUMBER_MINUS_ONE), NUMBER_MINUS_ONE));
  case C_ADD:
    return fit(lowering, expression, term_add_multiple(arena, left, NUMBER_ONE, right));
  case C_SUBTRACT:
    return fit(lowering, expression, term_add_multiple(arena, left, NUMBER_MINUS_ONE, right));
  case C_MULTIPLY:
    return lower_product(lowering, expression, left, right);
  case C_DIVIDE:
  case C_REMAINDER:
    return lower_quotient(lowering, expression, left, right);
  case C_BIT_AND:
  case C_BIT_OR:
  case C_BIT_XOR:
    return lower_bitwise(lowering, expression, left, right);
  case C_ABSOLUTE:
    return fit(lowering, expression,
               select_by_order(lowering, (Term){}, left,
                               (Term[]){left, term_scale(arena, left, NUMBER_MINUS_ONE)}));
  case C_MINIMUM:
    return select_by_order(lowering, left, right, (Term[]){left, right});
  case C_MAXIMUM:
    return select_by_order(lowering, left, right, (Term[]){right, left});
  default:
    return lower_shift(lowering, expression, left, right);
  }
}

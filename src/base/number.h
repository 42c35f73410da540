/* Exact rationals of any size, passed by value.
 *
 * An even word is twice an integer. An odd word points to any other rational, which is interned
 * until the process ends. So equal numbers have equal words, nothing is ever freed, and zeroed
 * memory holds zeros. */
#pragma once

#include <glib.h>
#include <gmp.h>
#include <stdckdint.h>
#include <stdint.h>

typedef struct {
  int64_t word;
} Number;

#define NUMBER_ZERO ((Number){})
#define NUMBER_ONE ((Number){2})
#define NUMBER_MINUS_ONE ((Number){-2})

Number number_from_mpq(mpq_srcptr value);
Number number_from_mpz(mpz_srcptr value);
void number_to_mpq(Number number, mpq_ptr value);
/* The number must be an integer. */
void number_to_mpz(Number number, mpz_ptr value);

/* Reads all of `-12`, `0.5` or `1/3`; false for anything else. */
bool number_parse(const char *text, size_t length, Number *number);
/* Writes `-12` or `1/3`. */
void number_append(GString *text, Number number);

/* The divisor must not be zero. */
Number number_divide(Number dividend, Number divisor);
Number number_floor(Number number);
Number number_ceiling(Number number);
Number number_denominator(Number number);
/* The greatest rational of which both are integer multiples; zero for two zeros. */
Number number_gcd(Number a, Number b);
bool number_is_integer(Number number);
double number_to_double(Number number);

/* What the inline functions do when a word does not suffice. */
Number number_from_wide_int(int64_t value);
Number number_add_wide(Number a, Number b);
Number number_subtract_wide(Number a, Number b);
Number number_multiply_wide(Number a, Number b);
int number_compare_wide(Number a, Number b);

/* Whether it is an integer of at most 63 bits. */
static inline bool number_is_small(Number number) {
  return (number.word & 1) == 0;
}

static inline int64_t number_small_value(Number number) {
  return number.word >> 1;
}

static inline Number number_from_int(int64_t value) {
  Number number;
  return ckd_add(&number.word, value, value) ? number_from_wide_int(value) : number;
}

static inline bool number_equal(Number a, Number b) {
  return a.word == b.word;
}

static inline bool number_is_zero(Number number) {
  return number.word == 0;
}

/* -1, 0 or 1. */
static inline int number_compare(Number a, Number b) {
  if (((a.word | b.word) & 1) != 0)
    return number_compare_wide(a, b);
  return (a.word > b.word) - (a.word < b.word);
}

static inline int number_sign(Number number) {
  return number_compare(number, NUMBER_ZERO);
}

static inline Number number_add(Number a, Number b) {
  Number sum;
  if (((a.word | b.word) & 1) != 0 || ckd_add(&sum.word, a.word, b.word))
    return number_add_wide(a, b);
  return sum;
}

static inline Number number_subtract(Number a, Number b) {
  Number difference;
  if (((a.word | b.word) & 1) != 0 || ckd_sub(&difference.word, a.word, b.word))
    return number_subtract_wide(a, b);
  return difference;
}

static inline Number number_multiply(Number a, Number b) {
  Number product;
  if (((a.word | b.word) & 1) != 0 || ckd_mul(&product.word, a.word >> 1, b.word))
    return number_multiply_wide(a, b);
  return product;
}

static inline Number number_negate(Number number) {
  return number_subtract(NUMBER_ZERO, number);
}

static inline Number number_abs(Number number) {
  return number_sign(number) < 0 ? number_negate(number) : number;
}

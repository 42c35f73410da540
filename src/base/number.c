#include "base/number.h"

#include <inttypes.h>
#include <string.h>

static_assert(sizeof(long) == sizeof(int64_t));

#define SMALL_MAX (INT64_MAX / 2)
#define SMALL_MIN (INT64_MIN / 2)

G_LOCK_DEFINE_STATIC(interned);
static GHashTable *interned;

static mpq_srcptr wide_value(Number number) {
  return (mpq_srcptr)(intptr_t)(number.word - 1); // NOLINT(performance-no-int-to-ptr)
}

static guint rational_hash(gconstpointer key) {
  const mpq_srcptr value = key;
  const unsigned long prime = 4294967291UL;
  return (guint)(mpz_fdiv_ui(mpq_numref(value), prime) +
                 1000003 * mpz_fdiv_ui(mpq_denref(value), prime));
}

static gboolean rational_equal(gconstpointer a, gconstpointer b) {
  return mpq_equal(a, b) != 0;
}

static Number intern(mpq_srcptr value) {
  G_LOCK(interned);
  if (interned == nullptr)
    interned = g_hash_table_new(rational_hash, rational_equal);
  mpq_ptr stored = g_hash_table_lookup(interned, value);
  if (stored == nullptr) {
    stored = g_malloc(sizeof(mpq_t));
    mpq_init(stored);
    mpq_set(stored, value);
    g_hash_table_add(interned, stored);
  }
  G_UNLOCK(interned);
  return (Number){(intptr_t)stored + 1};
}

static bool fits_word(mpz_srcptr value) {
  return mpz_cmp_si(value, SMALL_MAX) <= 0 && mpz_cmp_si(value, SMALL_MIN) >= 0;
}

Number number_from_mpq(mpq_srcptr value) {
  if (mpz_cmp_ui(mpq_denref(value), 1) == 0 && fits_word(mpq_numref(value)))
    return (Number){2 * mpz_get_si(mpq_numref(value))};
  return intern(value);
}

/* Converts the value and clears it. */
static Number take(mpq_ptr value) {
  const Number number = number_from_mpq(value);
  mpq_clear(value);
  return number;
}

Number number_from_mpz(mpz_srcptr value) {
  if (fits_word(value))
    return (Number){2 * mpz_get_si(value)};
  mpq_t rational;
  mpq_init(rational);
  mpq_set_z(rational, value);
  return take(rational);
}

Number number_from_wide_int(int64_t value) {
  mpq_t rational;
  mpq_init(rational);
  mpq_set_si(rational, value, 1);
  return take(rational);
}

void number_to_mpq(Number number, mpq_ptr value) {
  if (number_is_small(number))
    mpq_set_si(value, number_small_value(number), 1);
  else
    mpq_set(value, wide_value(number));
}

void number_to_mpz(Number number, mpz_ptr value) {
  g_assert(number_is_integer(number));
  if (number_is_small(number))
    mpz_set_si(value, number_small_value(number));
  else
    mpz_set(value, mpq_numref(wide_value(number)));
}

static Number apply(void (*operation)(mpq_ptr, mpq_srcptr, mpq_srcptr), Number a, Number b) {
  mpq_t left;
  mpq_t right;
  mpq_inits(left, right, nullptr);
  number_to_mpq(a, left);
  number_to_mpq(b, right);
  operation(left, left, right);
  mpq_clear(right);
  return take(left);
}

Number number_add_wide(Number a, Number b) {
  return apply(mpq_add, a, b);
}

Number number_subtract_wide(Number a, Number b) {
  return apply(mpq_sub, a, b);
}

Number number_multiply_wide(Number a, Number b) {
  return apply(mpq_mul, a, b);
}

Number number_divide(Number dividend, Number divisor) {
  g_assert(!number_is_zero(divisor));
  if (number_is_small(dividend) && number_is_small(divisor) &&
      number_small_value(dividend) % number_small_value(divisor) == 0)
    return number_from_int(number_small_value(dividend) / number_small_value(divisor));
  return apply(mpq_div, dividend, divisor);
}

static int sign_of(int order) {
  return (order > 0) - (order < 0);
}

int number_compare_wide(Number a, Number b) {
  if (number_is_small(a))
    return -sign_of(mpq_cmp_si(wide_value(b), number_small_value(a), 1));
  if (number_is_small(b))
    return sign_of(mpq_cmp_si(wide_value(a), number_small_value(b), 1));
  return sign_of(mpq_cmp(wide_value(a), wide_value(b)));
}

bool number_is_integer(Number number) {
  return number_is_small(number) || mpz_cmp_ui(mpq_denref(wide_value(number)), 1) == 0;
}

static Number round_with(void (*divide)(mpz_ptr, mpz_srcptr, mpz_srcptr), Number number) {
  if (number_is_integer(number))
    return number;
  mpq_t rounded;
  mpq_init(rounded);
  divide(mpq_numref(rounded), mpq_numref(wide_value(number)), mpq_denref(wide_value(number)));
  return take(rounded);
}

Number number_floor(Number number) {
  return round_with(mpz_fdiv_q, number);
}

Number number_ceiling(Number number) {
  return round_with(mpz_cdiv_q, number);
}

Number number_denominator(Number number) {
  return number_is_small(number) ? NUMBER_ONE : number_from_mpz(mpq_denref(wide_value(number)));
}

/* gcd(a/b, c/d) = gcd(a, c) / lcm(b, d), which is in lowest terms. */
static void rational_gcd(mpq_ptr result, mpq_srcptr a, mpq_srcptr b) {
  mpz_gcd(mpq_numref(result), mpq_numref(a), mpq_numref(b));
  mpz_lcm(mpq_denref(result), mpq_denref(a), mpq_denref(b));
}

Number number_gcd(Number a, Number b) {
  if (!number_is_small(a) || !number_is_small(b))
    return apply(rational_gcd, a, b);
  int64_t larger = imaxabs(number_small_value(a));
  int64_t smaller = imaxabs(number_small_value(b));
  while (smaller != 0) {
    const int64_t rest = larger % smaller;
    larger = smaller;
    smaller = rest;
  }
  return number_from_int(larger);
}

double number_to_double(Number number) {
  return number_is_small(number) ? (double)number_small_value(number)
                                 : mpq_get_d(wide_value(number));
}

static size_t count_digits(const char *text, size_t length) {
  size_t count = 0;
  while (count < length && g_ascii_isdigit(text[count]))
    count++;
  return count;
}

static Number parse_digits(const char *text, size_t length) {
  const size_t word_digits = 18;
  if (length <= word_digits) {
    int64_t value = 0;
    for (size_t i = 0; i < length; i++)
      value = 10 * value + (text[i] - '0');
    return number_from_int(value);
  }
  g_autofree char *digits = g_strndup(text, length);
  mpq_t value;
  mpq_init(value);
  mpz_set_str(mpq_numref(value), digits, 10);
  return take(value);
}

static Number power_of_ten(size_t exponent) {
  mpq_t value;
  mpq_init(value);
  mpz_ui_pow_ui(mpq_numref(value), 10, exponent);
  return take(value);
}

static bool parse_unsigned(const char *text, size_t length, Number *number) {
  const size_t n_before = count_digits(text, length);
  if (n_before == 0)
    return false;
  const Number before = parse_digits(text, n_before);
  if (n_before == length) {
    *number = before;
    return true;
  }
  const char *rest = text + n_before + 1;
  const size_t n_after = length - n_before - 1;
  if (n_after == 0 || count_digits(rest, n_after) != n_after)
    return false;
  const Number after = parse_digits(rest, n_after);
  if (text[n_before] == '.')
    *number = number_add(before, number_divide(after, power_of_ten(n_after)));
  else if (text[n_before] == '/' && !number_is_zero(after))
    *number = number_divide(before, after);
  else
    return false;
  return true;
}

bool number_parse(const char *text, size_t length, Number *number) {
  const bool is_negative = length > 0 && text[0] == '-';
  if (!parse_unsigned(text + is_negative, length - is_negative, number))
    return false;
  if (is_negative)
    *number = number_negate(*number);
  return true;
}

void number_append(GString *text, Number number) {
  if (number_is_small(number)) {
    char digits[24];
    g_snprintf(digits, sizeof digits, "%" PRId64, number_small_value(number));
    g_string_append(text, digits);
    return;
  }
  const mpq_srcptr value = wide_value(number);
  g_autofree char *digits =
      g_malloc(mpz_sizeinbase(mpq_numref(value), 10) + mpz_sizeinbase(mpq_denref(value), 10) + 3);
  g_string_append(text, mpq_get_str(digits, 10, value));
}

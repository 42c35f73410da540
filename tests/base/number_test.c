/* Numbers against GMP, at and past each size where a representation ends. */
#include "base/number.h"

#include <string.h>

static const char *text_of(Number number, GString *buffer) {
  number_append(g_string_truncate(buffer, 0), number);
  return buffer->str;
}

static Number parsed(const char *text) {
  Number number;
  g_assert_true(number_parse(text, strlen(text), &number));
  return number;
}

/* ±(2^k + d) / n, as GMP prints them. */
static GPtrArray *boundary_texts() {
  static const unsigned exponents[] = {0, 31, 32, 61, 62, 63, 64, 133};
  GPtrArray *texts = g_ptr_array_new_with_free_func(free);
  mpq_t value;
  mpq_init(value);
  for (size_t i = 0; i < G_N_ELEMENTS(exponents); i++) {
    for (unsigned choice = 0; choice < 12; choice++) {
      mpz_ui_pow_ui(mpq_numref(value), 2, exponents[i]);
      mpz_add_ui(mpq_numref(value), mpq_numref(value), choice % 3);
      mpz_sub_ui(mpq_numref(value), mpq_numref(value), 1);
      mpz_set_ui(mpq_denref(value), choice < 6 ? 1 : 6);
      mpq_canonicalize(value);
      if (choice % 2 == 1)
        mpq_neg(value, value);
      g_ptr_array_add(texts, mpq_get_str(nullptr, 10, value));
    }
  }
  mpq_clear(value);
  return texts;
}

/* Comparing words also shows that each value has one representation. */
static void assert_value(Number actual, mpq_srcptr expected) {
  g_autoptr(GString) buffer = g_string_new(nullptr);
  g_autofree char *text = mpq_get_str(nullptr, 10, expected);
  g_assert_cmpstr(text_of(actual, buffer), ==, text);
  g_assert_true(number_equal(actual, parsed(text)));
  g_assert_true(number_equal(actual, number_from_mpq(expected)));
}

static void check_pair(const char *first, const char *second) {
  const Number a = parsed(first);
  const Number b = parsed(second);
  mpq_t x, y, result;
  mpq_inits(x, y, result, nullptr);
  mpq_set_str(x, first, 10);
  mpq_set_str(y, second, 10);
  mpq_add(result, x, y);
  assert_value(number_add(a, b), result);
  mpq_sub(result, x, y);
  assert_value(number_subtract(a, b), result);
  g_assert_cmpint(number_compare(a, b), ==, mpq_sgn(result));
  mpq_mul(result, x, y);
  assert_value(number_multiply(a, b), result);
  if (mpq_sgn(y) != 0) {
    mpq_div(result, x, y);
    assert_value(number_divide(a, b), result);
  }
  mpz_gcd(mpq_numref(result), mpq_numref(x), mpq_numref(y));
  mpz_lcm(mpq_denref(result), mpq_denref(x), mpq_denref(y));
  assert_value(number_gcd(a, b), result);
  mpq_clears(x, y, result, nullptr);
}

static void check_single(const char *text) {
  const Number a = parsed(text);
  mpq_t x, result;
  mpq_inits(x, result, nullptr);
  mpq_set_str(x, text, 10);
  mpz_fdiv_q(mpq_numref(result), mpq_numref(x), mpq_denref(x));
  assert_value(number_floor(a), result);
  g_assert_cmpint(number_is_integer(a), ==, mpq_equal(x, result) != 0);
  if (mpz_fits_slong_p(mpq_numref(result)))
    assert_value(number_from_int(mpz_get_si(mpq_numref(result))), result);
  mpz_cdiv_q(mpq_numref(result), mpq_numref(x), mpq_denref(x));
  assert_value(number_ceiling(a), result);
  mpq_set_z(result, mpq_denref(x));
  assert_value(number_denominator(a), result);
  mpq_neg(result, x);
  assert_value(number_negate(a), result);
  mpq_abs(result, x);
  assert_value(number_abs(a), result);
  mpq_clears(x, result, nullptr);
}

static void test_arithmetic() {
  g_autoptr(GPtrArray) texts = boundary_texts();
  for (guint i = 0; i < texts->len; i++) {
    check_single(texts->pdata[i]);
    for (guint j = 0; j < texts->len; j++)
      check_pair(texts->pdata[i], texts->pdata[j]);
  }
}

static void test_spellings() {
  static const char *const same[][2] = {
      {"0.5", "1/2"}, {"-0.250", "-1/4"}, {"6/3", "2"},
      {"-0", "0"},    {"010", "10"},      {"9223372036854775808.0", "9223372036854775808"},
  };
  g_autoptr(GString) buffer = g_string_new(nullptr);
  for (size_t i = 0; i < G_N_ELEMENTS(same); i++)
    g_assert_cmpstr(text_of(parsed(same[i][0]), buffer), ==, same[i][1]);
  static const char *const wrong[] = {"",     "-",   "1/0",  "1/", "/2",
                                      "1/-2", "1e3", "0x10", "1 ", "--1"};
  for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++)
    g_assert_false(number_parse(wrong[i], strlen(wrong[i]), &(Number){}));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  g_test_add_func("/number/arithmetic", test_arithmetic);
  g_test_add_func("/number/spellings", test_spellings);
  return g_test_run();
}

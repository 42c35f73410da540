#include "constraint/sort.h"

#include <string.h>

static const char *const truth_names[] = {"false", "true"};

const Sort sort_int = {.kind = SORT_INT, .name = "int"};
const Sort sort_nat = {.kind = SORT_NAT, .name = "nat"};
const Sort sort_real = {.kind = SORT_REAL, .name = "real"};
const Sort sort_id = {.kind = SORT_REAL, .name = "id"};
const Sort sort_bool = {SORT_ENUM, "bool", truth_names, G_N_ELEMENTS(truth_names)};

bool sort_contains(const Sort *sort, Number value) {
  if (sort->kind == SORT_REAL)
    return true;
  if (!number_is_integer(value) || (sort->kind != SORT_INT && number_sign(value) < 0))
    return false;
  return !sort_is_finite(sort) || number_compare(value, number_from_int(sort->n_values)) < 0;
}

void sort_append_value(GString *text, const Sort *sort, Number value) {
  if (sort_is_finite(sort))
    g_string_append(text, sort->value_names[number_small_value(value)]);
  else
    number_append(text, value);
}

bool sort_parse_value(const Sort *sort, const char *text, size_t length, Number *value) {
  if (!sort_is_finite(sort))
    return number_parse(text, length, value) && sort_contains(sort, *value);
  for (uint32_t i = 0; i < sort->n_values; i++) {
    if (strlen(sort->value_names[i]) == length && memcmp(sort->value_names[i], text, length) == 0) {
      *value = number_from_int(i);
      return true;
    }
  }
  return false;
}

#include "upward/keys.h"

#define NO_FIELD UINT32_MAX

static bool are_equal(const Conjunction *constraint, Variable x, Variable y) {
  const Sort *sort = conjunction_sort(constraint, x);
  if (sort_is_finite(sort))
    return value_set_is_single(conjunction_values(constraint, x) |
                               conjunction_values(constraint, y));
  const Literal equal =
      literal_difference(x, y, RELATION_EQUAL, NUMBER_ZERO, sort_is_integral(sort));
  return x == y || conjunction_entails(constraint, &equal, nullptr);
}

/* The key fields in which two atoms may differ: how many there are, and the last. */
static uint32_t count_open_fields(const Cube *cube, const CubeAtom *a, const CubeAtom *b,
                                  uint32_t *last) {
  uint32_t n_open = 0;
  for (uint32_t i = 0; i < a->predicate->arity; i++) {
    if (a->predicate->fields[i].is_key &&
        !are_equal(cube->constraint, a->first + i, b->first + i)) {
      n_open++;
      *last = i;
    }
  }
  return n_open;
}

static bool separate(Cube *cube, const CubeAtom *a, const CubeAtom *b) {
  uint32_t field = 0;
  const uint32_t n_open = count_open_fields(cube, a, b, &field);
  const Sort *sort = a->predicate->fields[field].sort;
  if (n_open != 1 || sort_is_finite(sort))
    return n_open > 0;
  const Literal unequal = literal_difference(a->first + field, b->first + field, RELATION_UNEQUAL,
                                             NUMBER_ZERO, sort_is_integral(sort));
  return conjunction_add(cube->constraint, &unequal, nullptr);
}

bool cube_separate_keys(Cube *cube) {
  for (const CubeAtom *a = cube->atoms; a < cube->atoms + cube->n_atoms; a++)
    for (const CubeAtom *b = a + 1; b < cube->atoms + cube->n_atoms && b->predicate == a->predicate;
         b++)
      if (predicate_has_key(a->predicate) && !separate(cube, a, b))
        return false;
  return true;
}

static uint32_t only_key(const Predicate *predicate) {
  uint32_t key = NO_FIELD;
  for (uint32_t i = 0; i < predicate->arity; i++) {
    if (predicate->fields[i].is_key && key != NO_FIELD)
      return NO_FIELD;
    if (predicate->fields[i].is_key)
      key = i;
  }
  return key;
}

static bool is_key_of(const Cube *cube, Variable variable, const CubeAtom *atom, uint32_t key) {
  return conjunction_sort(cube->constraint, variable) == atom->predicate->fields[key].sort &&
         are_equal(cube->constraint, variable, atom->first + key);
}

bool cube_keys_imply(const Cube *cube, const Literal *literal) {
  if (literal->kind != LITERAL_DIFFERENCE || literal->relation != RELATION_UNEQUAL ||
      literal_size(literal) != 2 || !number_is_zero(literal->constant))
    return false;
  for (const CubeAtom *a = cube->atoms; a < cube->atoms + cube->n_atoms; a++) {
    const uint32_t key = only_key(a->predicate);
    if (key == NO_FIELD || !is_key_of(cube, literal->x, a, key))
      continue;
    for (const CubeAtom *b = cube->atoms; b < cube->atoms + cube->n_atoms; b++)
      if (b != a && b->predicate == a->predicate && is_key_of(cube, literal->y, b, key))
        return true;
  }
  return false;
}

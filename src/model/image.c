#include "model/image.h"

#include <string.h>

#define UNMATCHED UINT32_MAX

Image *image_new() {
  Image *image = g_new(Image, 1);
  *image = (Image){arena_new(), g_array_new(false, false, sizeof(Count)),
                   g_array_new(false, false, sizeof(GroundAtom)),
                   g_array_new(false, false, sizeof(OpenAtom))};
  return image;
}

void image_free(Image *image) {
  arena_free(image->arena);
  g_array_unref(image->counts);
  g_array_unref(image->atoms);
  g_array_unref(image->open);
  g_free(image);
}

void image_clear(Image *image) {
  arena_reset(image->arena);
  g_array_set_size(image->counts, 0);
  g_array_set_size(image->atoms, 0);
  g_array_set_size(image->open, 0);
}

void image_add_instance(Image *image, const Atom *atom, const Number *values) {
  const GroundAtom ground = {atom->predicate, atom_values(image->arena, atom, values)};
  g_array_append_val(image->atoms, ground);
}

/* A bipartite matching of wanted atoms to open ones. */
typedef struct {
  const GArray *open;
  const GroundAtom *wanted;
  uint32_t *partners; /* of each open atom */
  bool *is_visited;
} Matching;

static bool can_become(const OpenAtom *open, const GroundAtom *wanted) {
  if (open->predicate != wanted->predicate)
    return false;
  for (uint32_t i = 0; i < open->predicate->arity; i++)
    if (!open->is_free[i] && !number_equal(open->values[i], wanted->values[i]))
      return false;
  return true;
}

/* Kuhn's augmenting path, which first looks for an atom that has no partner. */
static bool augment(Matching *matching, uint32_t wanted) {
  for (int displacing = 0; displacing <= 1; displacing++) {
    for (guint i = 0; i < matching->open->len; i++) {
      if ((matching->partners[i] != UNMATCHED) != displacing || matching->is_visited[i] ||
          !can_become(&g_array_index(matching->open, OpenAtom, i), &matching->wanted[wanted]))
        continue;
      matching->is_visited[i] = true;
      if (!displacing || augment(matching, matching->partners[i])) {
        matching->partners[i] = wanted;
        return true;
      }
    }
  }
  return false;
}

bool image_cover(Image *image, const Configuration *wanted) {
  const guint n_open = image->open->len;
  Matching matching = {image->open, wanted->atoms, ARENA_NEW(image->arena, uint32_t, n_open),
                       ARENA_NEW(image->arena, bool, n_open)};
  for (guint i = 0; i < n_open; i++)
    matching.partners[i] = UNMATCHED;
  g_autoptr(Configuration) fixed =
      configuration_new(nullptr, 0, (const GroundAtom *)image->atoms->data, image->atoms->len);
  for (uint32_t i = 0, next = 0; i < wanted->n_atoms; i++) {
    while (next < fixed->n_atoms && ground_atom_compare(&fixed->atoms[next], &wanted->atoms[i]) < 0)
      next++;
    if (next < fixed->n_atoms && ground_atom_compare(&fixed->atoms[next], &wanted->atoms[i]) == 0) {
      next++;
      continue;
    }
    memset(matching.is_visited, 0, n_open);
    if (!augment(&matching, i))
      return false;
  }
  for (guint i = 0; i < n_open; i++) {
    const OpenAtom *open = &g_array_index(image->open, OpenAtom, i);
    if (matching.partners[i] != UNMATCHED)
      memcpy(open->values, wanted->atoms[matching.partners[i]].values,
             open->predicate->arity * sizeof(Number));
  }
  return true;
}

void image_close(Image *image) {
  for (guint i = 0; i < image->open->len; i++) {
    const OpenAtom *open = &g_array_index(image->open, OpenAtom, i);
    const GroundAtom atom = {open->predicate, open->values};
    g_array_append_val(image->atoms, atom);
  }
  g_array_set_size(image->open, 0);
}

Configuration *image_configuration(Image *image) {
  image_close(image);
  return configuration_new((const Count *)image->counts->data, image->counts->len,
                           (const GroundAtom *)image->atoms->data, image->atoms->len);
}

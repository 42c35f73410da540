/* Ground atoms and configurations as text. */
#include "model/key.h"
#include "write/msr.h"
#include "write/msr_atom.h"
#include "write/msr_statement.h"

/* Beside an `other` atom, only its key and the fields in which the two differ. */
static void append_fields(GString *text, GroundAtom atom, bool has_names, const GroundAtom *other) {
  const Predicate *predicate = atom.predicate;
  g_string_append(text, predicate->name);
  const char *separator = "(";
  for (uint32_t i = 0; i < predicate->arity; i++) {
    const Field *field = &predicate->fields[i];
    if (other != nullptr && !field->is_key && number_equal(atom.values[i], other->values[i]))
      continue;
    g_string_append(text, separator);
    if (has_names)
      g_string_append_printf(text, "%s: ", field->name);
    sort_append_value(text, field->sort, atom.values[i]);
    separator = ", ";
  }
  if (predicate->arity > 0)
    g_string_append_c(text, ')');
}

void msr_append_ground_atom(GString *text, GroundAtom atom) {
  append_fields(text, atom, false, nullptr);
}

/* The only atom of the configuration with the same predicate and key, or null. */
static const GroundAtom *find_only(const Configuration *configuration, const GroundAtom *atom) {
  const GroundAtom *found = nullptr;
  for (uint32_t i = configuration_first_atom(configuration, atom->predicate->id);
       i < configuration->n_atoms && configuration->atoms[i].predicate == atom->predicate; i++) {
    if (!ground_keys_are_equal(&configuration->atoms[i], atom))
      continue;
    if (found != nullptr)
      return nullptr;
    found = &configuration->atoms[i];
  }
  return found;
}

void msr_append_difference(GString *text, const Configuration *side, const Configuration *other,
                           const Model *model) {
  size_t start = text->len;
  for (uint32_t i = 0; i < side->n_counts; i++) {
    Count count = side->counts[i];
    append_separator(text, start);
    g_string_append(text, model_predicate(model, count.predicate)->name);
    append_copies(text, count.copies);
  }
  const GroundAtom *atoms = side->atoms;
  for (uint32_t first = 0, end = 0; first < side->n_atoms; first = end) {
    const GroundAtom *atom = &atoms[first];
    while (end < side->n_atoms && ground_atom_compare(atom, &atoms[end]) == 0)
      end++;
    bool has_names = is_record(atom->predicate);
    bool is_update = has_names && other != nullptr && find_only(side, atom) != nullptr;
    append_separator(text, start);
    append_fields(text, *atom, has_names, is_update ? find_only(other, atom) : nullptr);
    append_copies(text, end - first);
  }
  if (text->len == start)
    g_string_append(text, "empty");
}

void msr_append_configuration(GString *text, const Configuration *configuration,
                              const Model *model) {
  msr_append_difference(text, configuration, nullptr, model);
}

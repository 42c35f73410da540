#include "search/after/identities.h"

static int compare_numbers(gconstpointer a, gconstpointer b) {
  return number_compare(*(const Number *)a, *(const Number *)b);
}

static bool binds_identity(const Step *step, uint32_t binding) {
  return scope_sort(&step->rule->scope, step->bindings[binding].variable) == &sort_id;
}

static void note(GArray *identities, Number value) {
  if (g_array_binary_search(identities, &value, compare_numbers, nullptr))
    return;
  guint place = identities->len;
  while (place > 0 && number_compare(g_array_index(identities, Number, place - 1), value) > 0)
    place--;
  g_array_insert_val(identities, place, value);
}

static void note_step(GArray *identities, const Step *step) {
  for (uint32_t i = 0; i < step->configuration->n_atoms; i++) {
    const GroundAtom atom = step->configuration->atoms[i];
    for (uint32_t f = 0; f < atom.predicate->arity; f++)
      if (atom.predicate->fields[f].sort == &sort_id)
        note(identities, atom.values[f]);
  }
  for (uint32_t i = 0; i < step->n_bindings; i++)
    if (binds_identity(step, i))
      note(identities, step->bindings[i].value);
}

static Number rank_of(GArray *identities, Number value) {
  guint rank = 0;
  g_array_binary_search(identities, &value, compare_numbers, &rank);
  return number_from_int(rank);
}

static void append_renumbered(Trace *trace, const Step *step, GArray *identities, Arena *scratch) {
  const Configuration *old = step->configuration;
  GroundAtom *atoms = ARENA_COPY(scratch, GroundAtom, old->atoms, old->n_atoms);
  for (uint32_t i = 0; i < old->n_atoms; i++) {
    Number *values = ARENA_COPY(scratch, Number, atoms[i].values, atoms[i].predicate->arity);
    for (uint32_t f = 0; f < atoms[i].predicate->arity; f++)
      if (atoms[i].predicate->fields[f].sort == &sort_id)
        values[f] = rank_of(identities, values[f]);
    atoms[i].values = values;
  }
  Binding *bindings = ARENA_COPY(scratch, Binding, step->bindings, step->n_bindings);
  for (uint32_t i = 0; i < step->n_bindings; i++)
    if (binds_identity(step, i))
      bindings[i].value = rank_of(identities, bindings[i].value);
  trace_append(trace, step->rule,
               configuration_new(old->counts, old->n_counts, atoms, old->n_atoms), bindings,
               step->n_bindings);
}

Trace *trace_with_plain_identities(const Trace *trace) {
  g_autoptr(GArray) identities = g_array_new(false, false, sizeof(Number));
  for (guint i = 0; i < trace->steps->len; i++)
    note_step(identities, trace_step(trace, i));
  guint n_plain = 0;
  while (n_plain < identities->len &&
         number_equal(g_array_index(identities, Number, n_plain), number_from_int(n_plain)))
    n_plain++;
  if (n_plain == identities->len)
    return nullptr;
  Trace *plain = trace_new();
  g_autoptr(Arena) scratch = arena_new();
  for (guint i = 0; i < trace->steps->len; i++) {
    arena_reset(scratch);
    append_renumbered(plain, trace_step(trace, i), identities, scratch);
  }
  return plain;
}

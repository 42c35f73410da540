#include "write/step_text.h"

#include "write/msr.h"

#include <string.h>

/* The atoms of `a` that `b` lacks. */
static Configuration *difference(const Configuration *a, const Configuration *b) {
  g_autofree Count *counts = g_new(Count, a->n_counts + b->n_counts + 1);
  uint32_t n_counts = counts_add(counts, a->counts, a->n_counts, -1, b->counts, b->n_counts);
  for (uint32_t i = 0; i < n_counts; i++)
    counts[i].copies = MAX(counts[i].copies, 0);

  g_autofree GroundAtom *atoms = g_new(GroundAtom, a->n_atoms + 1);
  uint32_t n_atoms = 0;
  for (uint32_t i = 0, j = 0; i < a->n_atoms; i++) {
    while (j < b->n_atoms && ground_atom_compare(&b->atoms[j], &a->atoms[i]) < 0)
      j++;
    if (j < b->n_atoms && ground_atom_compare(&b->atoms[j], &a->atoms[i]) == 0)
      j++;
    else
      atoms[n_atoms++] = a->atoms[i];
  }
  return configuration_new(counts, n_counts, atoms, n_atoms);
}

/* The value of a shared variable, if the configuration has exactly one atom of it; else null. A
 * counterexample to induction may have more, or none. */
static const Number *value_of(const Configuration *configuration, const Predicate *predicate) {
  if (predicate->variable == nullptr)
    return nullptr;
  const GroundAtom *atoms = configuration->atoms, *end = atoms + configuration->n_atoms;
  const GroundAtom *first = &atoms[configuration_first_atom(configuration, predicate->id)];
  return first < end && first->predicate == predicate &&
                 (first + 1 == end || first[1].predicate != predicate)
             ? first->values
             : nullptr;
}

/* Without the shared variables that have a value both in it and in the other. */
static Configuration *plain_part(const Configuration *configuration, const Configuration *other) {
  g_autofree GroundAtom *atoms = g_new(GroundAtom, configuration->n_atoms + 1);
  uint32_t n_atoms = 0;
  for (uint32_t i = 0; i < configuration->n_atoms; i++) {
    const Predicate *predicate = configuration->atoms[i].predicate;
    if (value_of(configuration, predicate) == nullptr || value_of(other, predicate) == nullptr)
      atoms[n_atoms++] = configuration->atoms[i];
  }
  return configuration_new(configuration->counts, configuration->n_counts, atoms, n_atoms);
}

typedef struct {
  const char *first; /* between the atoms and the shared variables */
  const char *further;
} Joints;

static const Joints in_a_line = {"; ", ", "};

/* `Turn: 0 -> 1` for each shared variable of both, or `Turn = 0` if the two are one. The atoms, if
 * there are any, begin at `start`. */
static void append_variables(GString *text, size_t start, const Configuration *before,
                             const Configuration *after, Joints joints) {
  const char *separator = text->len > start ? joints.first : "";
  for (uint32_t i = 0; i < before->n_atoms; i++) {
    const Predicate *predicate = before->atoms[i].predicate;
    const Number *old = value_of(before, predicate), *new = value_of(after, predicate);
    if (old == nullptr || new == nullptr)
      continue;
    g_string_append_printf(text, "%s%s%s", separator, predicate->variable,
                           before == after ? " = " : ": ");
    sort_append_value(text, predicate->fields[0].sort, *old);
    if (before != after)
      sort_append_value(g_string_append(text, " -> "), predicate->fields[0].sort, *new);
    separator = joints.further;
  }
}

static bool is_empty(const Configuration *configuration) {
  return configuration->n_atoms + configuration->n_counts == 0;
}

void append_change(GString *text, const Configuration *before, const Configuration *after,
                   const Model *model) {
  const size_t start = text->len;
  g_autoptr(Configuration) removed = difference(before, after);
  g_autoptr(Configuration) added = difference(after, before);
  g_autoptr(Configuration) left = plain_part(removed, added);
  g_autoptr(Configuration) right = plain_part(added, removed);
  if (!is_empty(left) || !is_empty(right)) {
    msr_append_difference(text, left, right, model);
    g_string_append(text, " -> ");
    msr_append_difference(text, right, left, model);
  }
  append_variables(text, start, removed, added, in_a_line);
  if (text->len == start)
    g_string_append(text, "no change");
}

/* The atom of that side that stands for a shared variable, and whose value is `v`; or null. */
static const Atom *shared_atom(const Multiset *side, Variable v) {
  for (uint32_t i = 0; i < side->n_atoms; i++)
    if (side->atoms[i].predicate->variable != nullptr && side->atoms[i].arguments[0] == v)
      return &side->atoms[i];
  return nullptr;
}

/* Where the side has the value of a shared variable. */
static Variable shared_argument(const Multiset *side, const char *name, size_t length) {
  for (uint32_t i = 0; i < side->n_atoms; i++) {
    const char *variable = side->atoms[i].predicate->variable;
    if (variable != nullptr && strlen(variable) == length && memcmp(variable, name, length) == 0)
      return side->atoms[i].arguments[0];
  }
  return NO_VARIABLE;
}

Variable rule_variable_named(const Rule *rule, const char *name) {
  for (Variable v = 0; v < rule->scope.size; v++)
    if (g_strcmp0(rule->scope.variables[v].name, name) == 0)
      return v;
  const bool is_primed = g_str_has_suffix(name, "'");
  return shared_argument(is_primed ? &rule->right : &rule->left, name, strlen(name) - is_primed);
}

/* null for the values of a shared variable that the rule writes, since the change shows them. */
static const char *binding_name(const Rule *rule, Variable v) {
  const char *name = rule->scope.variables[v].name;
  const Atom *read = shared_atom(&rule->left, v);
  if (name == nullptr || read == nullptr)
    return name != nullptr && g_str_has_suffix(name, "'") && shared_atom(&rule->right, v) != nullptr
               ? nullptr
               : name;
  name = read->predicate->variable;
  return shared_argument(&rule->right, name, strlen(name)) == v ? name : nullptr;
}

char *step_heading(const Step *step) {
  GString *text = g_string_new(step->rule->name);
  bool any = false;
  for (uint32_t i = 0; i < step->n_bindings; i++) {
    const VariableInfo *variable = &step->rule->scope.variables[step->bindings[i].variable];
    const char *name = binding_name(step->rule, step->bindings[i].variable);
    if (name == nullptr)
      continue;
    g_string_append_printf(text, "%s%s = ", any ? ", " : " [", name);
    sort_append_value(text, variable->sort, step->bindings[i].value);
    any = true;
  }
  if (any)
    g_string_append_c(text, ']');
  return g_string_free(text, FALSE);
}

static void append_joined(GString *text, const Configuration *configuration, Joints joints,
                          const Model *model) {
  const size_t start = text->len;
  g_autoptr(Configuration) plain = plain_part(configuration, configuration);
  if (!is_empty(plain) || is_empty(configuration))
    msr_append_configuration(text, plain, model);
  append_variables(text, start, configuration, configuration, joints);
}

void append_state(GString *text, const Configuration *configuration, const Model *model) {
  append_joined(text, configuration, (Joints){" | ", " | "}, model);
}

void append_labelled(GString *text, const char *label, const Configuration *configuration,
                     const Model *model) {
  g_string_append_printf(text, "  %-9s ", label);
  append_joined(text, configuration, in_a_line, model);
  g_string_append_c(text, '\n');
}

#include "upward/pre.h"

#include "upward/preimage.h"

struct Pre {
  OverlapVisitor visitor;
  Producers *producers;
  Preimage *preimage;
  GArray *rules;       /* of uint32_t */
  uint64_t *is_listed; /* a bit for each rule; zero between calls */
  GArray *counts;      /* of Count */
  /* Of the call at hand. */
  const PreOptions *options;
  GPtrArray *cubes;
};

static Copies count_atoms(const GArray *atoms, const Predicate *predicate) {
  Copies copies = 0;
  for (guint i = 0; i < atoms->len; i++)
    copies += g_array_index(atoms, Atom, i).predicate == predicate;
  return copies;
}

static bool exceeds_limits(const Preimage *preimage, const Copies *limits) {
  for (guint i = 0; limits != nullptr && i < preimage->counts->len; i++) {
    const Count count = g_array_index(preimage->counts, Count, i);
    if (count.copies > limits[count.predicate])
      return true;
  }
  for (guint i = 0; limits != nullptr && i < preimage->atoms->len; i++) {
    const Predicate *predicate = g_array_index(preimage->atoms, Atom, i).predicate;
    if (limits[predicate->id] < preimage->atoms->len &&
        limits[predicate->id] < count_atoms(preimage->atoms, predicate))
      return true;
  }
  return false;
}

/* An `unless` whose kinds all block makes them absent. Any other is split: its kind is absent, or
 * one more bystander of it passes. A bit of `witnessed` picks the second for one such clause.
 * Returns the number of choices. */
static uint32_t apply_absences(Preimage *preimage, uint32_t witnessed) {
  const Producer *producer = preimage->overlap->producer;
  const uint32_t most_choices = 16;
  uint32_t n_choices = 1;
  for (uint32_t i = 0; i < producer->rule->n_unless; i++) {
    const BlockingKinds *blocking = &producer->blocking[i];
    if (blocking->n_kinds == 0 || (!blocking->is_exact && n_choices == most_choices))
      continue;
    if (!blocking->is_exact && (witnessed & n_choices) != 0)
      preimage_add_bystander(preimage, blocking->kinds[0]);
    else
      g_array_append_vals(preimage->absences, blocking->kinds, blocking->n_kinds);
    n_choices *= blocking->is_exact ? 1 : 2;
  }
  return n_choices;
}

static void project_cases(Pre *pre) {
  g_autoptr(Cases) cases = preimage_cases(pre->preimage);
  if (cases == nullptr)
    return;
  const Outline outline = preimage_outline(pre->preimage);
  for (Conjunction *part = nullptr; (part = cases_next(cases)) != nullptr; conjunction_free(part))
    cubes_of_outline(&outline, part, pre->options->precision, pre->cubes);
}

static bool visit(OverlapVisitor *visitor, const Overlap *overlap) {
  Pre *pre = (Pre *)visitor;
  Preimage *preimage = pre->preimage;
  const bool *uses_absences = pre->options->uses_absences;
  for (uint32_t choice = 0, n_choices = 1; choice < n_choices; choice++) {
    preimage_start(preimage, overlap);
    if (!pre->options->keeps_idle_steps &&
        overlap_is_idle(overlap, (const Count *)preimage->counts->data, preimage->counts->len))
      break;
    budget_spend(conjunction_solver(overlap->cube->constraint)->budget, 30);
    preimage_name_atoms(preimage);
    if (uses_absences != nullptr && uses_absences[overlap->producer->rule->index])
      n_choices = apply_absences(preimage, choice);
    if (!exceeds_limits(preimage, pre->options->limits))
      project_cases(pre);
  }
  return true;
}

Pre *pre_new(Producers *producers) {
  Pre *pre = g_new(Pre, 1);
  *pre = (Pre){.visitor = {visit},
               .producers = producers,
               .preimage = preimage_new(),
               .rules = g_array_new(false, false, sizeof(uint32_t)),
               .is_listed = g_new0(uint64_t, producers_model(producers)->rules->len / 64 + 1),
               .counts = g_array_new(false, false, sizeof(Count))};
  return pre;
}

void pre_free(Pre *pre) {
  preimage_free(pre->preimage);
  g_array_unref(pre->rules);
  g_free(pre->is_listed);
  g_array_unref(pre->counts);
  g_free(pre);
}

static void list_rules(Pre *pre, RuleIndices rules) {
  for (uint32_t i = 0; i < rules.size; i++)
    pre->is_listed[rules.items[i] / 64] |= UINT64_C(1) << (rules.items[i] % 64);
}

static RuleIndices take_listed_rules(Pre *pre) {
  const uint32_t n_rules = producers_model(pre->producers)->rules->len;
  uint32_t size = 0;
  g_array_set_size(pre->rules, n_rules);
  for (uint32_t word = 0; word <= n_rules / 64; word++)
    for (uint64_t *bits = &pre->is_listed[word]; *bits != 0; *bits &= *bits - 1)
      g_array_index(pre->rules, uint32_t, size++) = 64 * word + (uint32_t)__builtin_ctzll(*bits);
  return (RuleIndices){(const uint32_t *)pre->rules->data, size};
}

RuleIndices pre_find_rules(Pre *pre, const Cube *cube) {
  for (uint32_t i = 0; i < cube->n_counts; i++)
    list_rules(pre, producers_adding(pre->producers, cube->counts[i].predicate));
  for (uint32_t i = 0; i < cube->n_atoms; i++)
    if (i == 0 || cube->atoms[i].predicate != cube->atoms[i - 1].predicate)
      list_rules(pre, producers_adding(pre->producers, cube->atoms[i].predicate->id));
  for (uint32_t i = 0; i < cube->n_absences; i++)
    list_rules(pre, producers_removing(pre->producers, cube->absences[i].predicate->id));
  return take_listed_rules(pre);
}

static bool only_counts(const Cube *cube, const Rule *rule) {
  return cube->n_absences + rule->n_unless + rule->n_broadcasts + rule->scope.size == 0 &&
         rule->guard == &formula_true && conjunction_size(cube->constraint) == 0;
}

/* There is then one predecessor: the left side, and what the right side does not supply. */
static void add_counted_predecessor(Pre *pre, const Cube *cube, const Rule *rule) {
  const Copies *limits = pre->options->limits;
  const Multiset *left = &rule->left;
  budget_spend(conjunction_solver(cube->constraint)->budget, 2);
  for (uint32_t i = 0; limits != nullptr && i < left->n_counts; i++)
    if (left->counts[i].copies > limits[left->counts[i].predicate])
      return;
  g_array_set_size(pre->counts, 2 * cube->n_counts + left->n_counts);
  Count *rest = (Count *)pre->counts->data;
  uint32_t n_rest = 0;
  for (uint32_t i = 0; i < cube->n_counts; i++) {
    Count count = cube->counts[i];
    count.copies -= counts_find(rule->right.counts, rule->right.n_counts, count.predicate);
    if (count.copies > 0)
      rest[n_rest++] = count;
  }
  Count *before = rest + n_rest;
  const uint32_t size = counts_add(before, rest, n_rest, 1, left->counts, left->n_counts);
  budget_spend(conjunction_solver(cube->constraint)->budget, 3 + size);
  for (uint32_t i = 0; limits != nullptr && i < size; i++)
    if (before[i].copies > limits[before[i].predicate])
      return;
  if (pre->options->keeps_idle_steps || !counts_include(before, size, cube->counts, cube->n_counts))
    g_ptr_array_add(pre->cubes, cube_with_counts(cube, before, size));
}

void pre_compute(Pre *pre, const PreOptions *options, const Cube *cube, const Rule *rule,
                 GPtrArray *cubes) {
  pre->options = options;
  pre->cubes = cubes;
  if (only_counts(cube, rule))
    add_counted_predecessor(pre, cube, rule);
  else
    overlaps_visit(producers_rule(pre->producers, rule->index), producers_model(pre->producers),
                   cube, &pre->visitor);
}

#include "proof/weighing.h"

constexpr int MOST_CASES = 2000;

/* A weight that counts if the atom is of the kind. */
typedef struct {
  Atom atom;
  Kind kind;
  Number weight;
} Load;

/* That the loads add up to at most `limit` wherever all the conditions hold. */
typedef struct {
  const Quota *quota;
  Budget *budget;
  const Formula *conditions[3];
  ValueSet *values; /* by variable: the case at hand */
  GArray *loads;
  Number limit;
  uint32_t n_cases;
} Scales;

/* Whether the one is of the kind exactly if the other is. */
static bool are_alike(Atom a, Atom b, Kind kind) {
  for (uint32_t f = 0; kind.values != nullptr && f < kind.predicate->arity; f++) {
    const Sort *sort = kind.predicate->fields[f].sort;
    if (sort_is_finite(sort) && kind.values[f] != sort_all_values(sort) &&
        a.arguments[f] != b.arguments[f])
      return false;
  }
  return true;
}

static void add_load(Scales *scales, Load load) {
  for (guint i = 0; i < scales->loads->len; i++) {
    Load *other = &g_array_index(scales->loads, Load, i);
    if (other->kind.predicate == load.kind.predicate && other->kind.values == load.kind.values &&
        are_alike(other->atom, load.atom, load.kind)) {
      other->weight = number_add(other->weight, load.weight);
      return;
    }
  }
  g_array_append_val(scales->loads, load);
}

static void add_atom(Scales *scales, Atom atom, Copies copies) {
  for (uint32_t i = 0; i < scales->quota->n_weights; i++) {
    const Weight weight = scales->quota->weights[i];
    if (weight.kind.predicate == atom.predicate)
      add_load(scales,
               (Load){atom, weight.kind, number_multiply(weight.weight, number_from_int(copies))});
  }
}

static void add_side(Scales *scales, Multiset side, Copies sign) {
  for (uint32_t i = 0; i < side.n_atoms; i++)
    add_atom(scales, side.atoms[i], sign);
  for (uint32_t i = 0; i < scales->quota->n_weights; i++) {
    const Weight weight = scales->quota->weights[i];
    const Copies copies = counts_find(side.counts, side.n_counts, weight.kind.predicate->id);
    scales->limit = number_subtract(scales->limit,
                                    number_multiply(weight.weight, number_from_int(sign * copies)));
  }
}

static bool stays_within(Scales *scales);

/* On a field that leaves open whether the atom is of the kind. */
static bool stays_within_by_cases(Scales *scales, const Load *load) {
  const Field *fields = load->kind.predicate->fields;
  uint32_t f = 0;
  while (!sort_is_finite(fields[f].sort) ||
         (scales->values[load->atom.arguments[f]] & ~load->kind.values[f]) == 0)
    f++;
  ValueSet *values = &scales->values[load->atom.arguments[f]];
  const ValueSet all = *values;
  *values = all & load->kind.values[f];
  bool is_within = stays_within(scales);
  *values = all & ~load->kind.values[f];
  is_within = is_within && stays_within(scales);
  *values = all;
  return is_within;
}

static bool stays_within(Scales *scales) {
  if (++scales->n_cases > MOST_CASES || !budget_spend(scales->budget, 10 + 3 * scales->loads->len))
    return false;
  Number most = NUMBER_ZERO;
  const Load *open = nullptr;
  for (guint i = 0; i < scales->loads->len; i++) {
    const Load *load = &g_array_index(scales->loads, Load, i);
    const Truth truth = number_is_zero(load->weight)
                            ? TRUTH_FALSE
                            : value_sets_test_kind(scales->values, load->atom, load->kind);
    if (truth == TRUTH_TRUE || (truth == TRUTH_OPEN && number_sign(load->weight) > 0))
      most = number_add(most, load->weight);
    if (truth == TRUTH_OPEN)
      open = load;
  }
  if (number_compare(most, scales->limit) <= 0)
    return true;
  for (size_t i = 0; i < G_N_ELEMENTS(scales->conditions); i++)
    if (!value_sets_allow(scales->values, scales->conditions[i]))
      return true;
  return open != nullptr && stays_within_by_cases(scales, open);
}

static void begin(Scales *scales, Arena *scratch, const Scope *scope, const Formula *definition,
                  const Formula *when) {
  scales->conditions[1] = definition;
  scales->conditions[2] = when;
  scales->values = value_sets_new(scratch, scope);
  for (size_t i = 0; i < G_N_ELEMENTS(scales->conditions); i++)
    value_sets_narrow(scales->values, scales->conditions[i]);
  g_array_set_size(scales->loads, 0);
  scales->limit = NUMBER_ZERO;
}

/* `from` and `to` may have no predicate. */
static bool move_adds_nothing(Scales *scales, Arena *scratch, Origin move) {
  begin(scales, scratch, move.scope, move.definition, move.when);
  add_atom(scales, move.from, -1);
  add_atom(scales, move.to, 1);
  return stays_within(scales);
}

static bool bystanders_add_nothing(Scales *scales, const Transition *transition, Arena *scratch) {
  for (uint32_t i = 0; transition->initial != nullptr && i < transition->n_origins; i++)
    if (!move_adds_nothing(scales, scratch, transition->origins[i]))
      return false;
  for (uint32_t b = 0; transition->rule != nullptr && b < transition->rule->n_broadcasts; b++) {
    const Broadcast *broadcast = &transition->rule->broadcasts[b];
    for (uint32_t i = 0; i < broadcast->n_outcomes; i++)
      if (!move_adds_nothing(scales, scratch, origin_of_outcome(broadcast, i)))
        return false;
  }
  return true;
}

bool weighing_shows_kept(const Quota *quota, const Transition *transition, Arena *scratch,
                         Budget *budget) {
  g_autoptr(GArray) loads = g_array_new(false, false, sizeof(Load));
  Scales scales = {
      .quota = quota, .budget = budget, .conditions = {transition->guard}, .loads = loads};
  begin(&scales, scratch, transition->scope, &formula_true, &formula_true);
  if (transition->initial != nullptr)
    scales.limit = quota->maximum;
  add_side(&scales, transition->left, -1);
  add_side(&scales, transition->right, 1);
  return stays_within(&scales) && bystanders_add_nothing(&scales, transition, scratch);
}

#include "search/sample/sample.h"

#include "base/hash.h"

#include <string.h>

typedef struct {
  Configuration configuration; /* first, so that a state is its own key */
  guint hash;
  StateId id;
  StateId parent;
  bool is_notable;
  const Rule *rule;
  /* Of the rule's variables that are no arguments on its left, in order. Replay finds the rest. */
  const Number *values;
} State;

struct Sample {
  const Model *model;
  Budget *budget;
  Arena *arena;
  const Quantities *quantities;
  GPtrArray *states;
  GHashTable *known; /* of State */
  GHashTable *atoms; /* of GroundAtom */
  GArray **postings; /* of StateId, by `posting_index` */
};

static guint state_hash(gconstpointer key) {
  return ((const State *)key)->hash;
}

static gboolean state_equal(gconstpointer a, gconstpointer b) {
  return configuration_equal(a, b);
}

static guint atom_hash(gconstpointer key) {
  return ground_atom_hash(key);
}

static gboolean atom_equal(gconstpointer a, gconstpointer b) {
  return ground_atom_compare(a, b) == 0;
}

static size_t posting_index(Tier tier, PredicateId predicate) {
  return (size_t)(PredicateId)(predicate + 1) * N_TIERS + tier;
}

static size_t count_postings(const Model *model) {
  return posting_index(0, model->predicates->len);
}

Sample *sample_new(const Model *model, Budget *budget) {
  Sample *sample = g_new(Sample, 1);
  *sample = (Sample){.model = model,
                     .budget = budget,
                     .arena = arena_new(),
                     .states = g_ptr_array_new(),
                     .known = g_hash_table_new(state_hash, state_equal),
                     .atoms = g_hash_table_new(atom_hash, atom_equal),
                     .postings = g_new0(GArray *, count_postings(model))};
  return sample;
}

void sample_free(Sample *sample) {
  for (size_t i = 0; i < count_postings(sample->model); i++)
    g_clear_pointer(&sample->postings[i], g_array_unref);
  g_free(sample->postings);
  g_hash_table_unref(sample->atoms);
  g_hash_table_unref(sample->known);
  g_ptr_array_unref(sample->states);
  arena_free(sample->arena);
  g_free(sample);
}

uint32_t sample_size(const Sample *sample) {
  return sample->states->len;
}

const Quantities *sample_quantities(Sample *sample) {
  if (sample->quantities == nullptr)
    sample->quantities = quantities_of_model(sample->arena, sample->model);
  return sample->quantities;
}

static const State *state_at(const Sample *sample, StateId state) {
  return g_ptr_array_index(sample->states, state);
}

const Configuration *sample_configuration(const Sample *sample, StateId state) {
  return &state_at(sample, state)->configuration;
}

StateId sample_parent(const Sample *sample, StateId state) {
  return state_at(sample, state)->parent;
}

States sample_states_with(const Sample *sample, Tier tier, PredicateId predicate) {
  const GArray *states = sample->postings[posting_index(tier, predicate)];
  return states == nullptr ? (States){} : (States){(const StateId *)states->data, states->len};
}

static bool is_among(const GroundAtom *atom, const Configuration *configuration) {
  for (uint32_t i = 0; i < configuration->n_atoms; i++)
    if (configuration->atoms[i].values == atom->values)
      return true;
  return false;
}

static GroundAtom intern(Sample *sample, GroundAtom atom) {
  budget_spend(sample->budget, 6 + atom.predicate->arity / 2);
  GroundAtom *stored = g_hash_table_lookup(sample->atoms, &atom);
  if (stored == nullptr) {
    atom.values = ARENA_COPY(sample->arena, Number, atom.values, atom.predicate->arity);
    stored = ARENA_COPY(sample->arena, GroundAtom, &atom, 1);
    g_hash_table_add(sample->atoms, stored);
  }
  return *stored;
}

/* Interns and sorts the image's atoms in place. They are nearly sorted already. */
static State normalise(Sample *sample, StateId parent, Image *image) {
  image_close(image);
  GroundAtom *atoms = (GroundAtom *)image->atoms->data;
  Count *counts = (Count *)image->counts->data;
  State state = {.configuration = {counts, atoms, counts_normalise(counts, image->counts->len),
                                   image->atoms->len}};
  for (guint i = 0; i < image->atoms->len; i++) {
    const bool is_old =
        parent != NO_STATE && is_among(&atoms[i], sample_configuration(sample, parent));
    const GroundAtom atom = is_old ? atoms[i] : intern(sample, atoms[i]);
    guint place = i;
    for (; place > 0 && ground_atom_compare(&atoms[place - 1], &atom) > 0; place--)
      atoms[place] = atoms[place - 1];
    atoms[place] = atom;
    state.hash += hash_mix(0, (uintptr_t)atom.values);
  }
  for (uint32_t i = 0; i < state.configuration.n_counts; i++)
    state.hash += hash_mix(counts[i].predicate, (uint64_t)counts[i].copies);
  return state;
}

static void post_under(Sample *sample, Tier tier, PredicateId predicate, StateId state) {
  GArray **states = &sample->postings[posting_index(tier, predicate)];
  if (*states == nullptr)
    *states = g_array_new(false, false, sizeof(StateId));
  g_array_append_val(*states, state);
}

static void post(Sample *sample, Tier tier, const State *state) {
  const Configuration *configuration = &state->configuration;
  post_under(sample, tier, NO_PREDICATE, state->id);
  for (uint32_t i = 0; i < configuration->n_counts; i++)
    post_under(sample, tier, configuration->counts[i].predicate, state->id);
  for (uint32_t i = 0; i < configuration->n_atoms; i++)
    if (i == 0 || configuration->atoms[i].predicate != configuration->atoms[i - 1].predicate)
      post_under(sample, tier, configuration->atoms[i].predicate->id, state->id);
}

void sample_make_notable(Sample *sample, StateId state) {
  State *stored = g_ptr_array_index(sample->states, state);
  if (!stored->is_notable)
    post(sample, TIER_NOTABLE, stored);
  stored->is_notable = true;
}

static bool *mark_matched(const Rule *rule, bool *is_matched) {
  memset(is_matched, 0, rule->scope.size);
  for (uint32_t i = 0; i < rule->left.n_atoms; i++)
    for (uint32_t j = 0; j < rule->left.atoms[i].predicate->arity; j++)
      is_matched[rule->left.atoms[i].arguments[j]] = true;
  return is_matched;
}

static const Number *keep_unmatched(Sample *sample, const Rule *rule, const Number *values) {
  const bool *is_matched = mark_matched(rule, g_newa(bool, rule->scope.size + 1));
  Number *kept = g_newa(Number, rule->scope.size + 1);
  uint32_t n_kept = 0;
  for (Variable v = 0; v < rule->scope.size; v++)
    if (!is_matched[v])
      kept[n_kept++] = values[v];
  return ARENA_COPY(sample->arena, Number, kept, n_kept);
}

StateId sample_add(Sample *sample, StateId parent, const Rule *rule, const Number *values,
                   Image *image) {
  State state = normalise(sample, parent, image);
  Configuration *configuration = &state.configuration;
  budget_spend(sample->budget, 12 + configuration->n_counts + 2 * (Work)configuration->n_atoms);
  const State *known = g_hash_table_lookup(sample->known, &state);
  if (known != nullptr)
    return known->id;
  configuration->counts =
      ARENA_COPY(sample->arena, Count, configuration->counts, configuration->n_counts);
  configuration->atoms =
      ARENA_COPY(sample->arena, GroundAtom, configuration->atoms, configuration->n_atoms);
  state.id = sample->states->len;
  state.parent = parent;
  state.rule = rule;
  state.values = rule == nullptr ? nullptr : keep_unmatched(sample, rule, values);
  State *stored = ARENA_COPY(sample->arena, State, &state, 1);
  g_ptr_array_add(sample->states, stored);
  g_hash_table_add(sample->known, stored);
  post(sample, TIER_ALL, stored);
  return state.id;
}

void sample_add_run(Sample *sample, const Trace *run) {
  g_autoptr(Image) image = image_new();
  StateId state = NO_STATE;
  for (guint i = 0; i < run->steps->len; i++) {
    const Step *step = trace_step(run, i);
    image_clear(image);
    g_array_append_vals(image->counts, step->configuration->counts, step->configuration->n_counts);
    g_array_append_vals(image->atoms, step->configuration->atoms, step->configuration->n_atoms);
    Number *values =
        ARENA_NEW(image->arena, Number, step->rule == nullptr ? 0 : step->rule->scope.size);
    for (uint32_t j = 0; j < step->n_bindings; j++)
      values[step->bindings[j].variable] = step->bindings[j].value;
    state = sample_add(sample, state, step->rule, values, image);
  }
  sample_make_notable(sample, state);
}

void sample_add_start(Sample *sample, Configuration *start) {
  g_autoptr(Trace) run = trace_new();
  trace_append(run, nullptr, start, nullptr, 0);
  sample_add_run(sample, run);
}

static void append_step(Trace *run, const State *state) {
  const uint32_t n_variables = state->rule == nullptr ? 0 : state->rule->scope.size;
  g_autofree Binding *bindings = g_new(Binding, n_variables + 1);
  g_autofree bool *is_matched = g_new(bool, n_variables + 1);
  uint32_t n_bindings = 0;
  if (state->rule != nullptr)
    mark_matched(state->rule, is_matched);
  for (Variable v = 0; v < n_variables; v++) {
    if (!is_matched[v]) {
      bindings[n_bindings] = (Binding){v, state->values[n_bindings]};
      n_bindings++;
    }
  }
  trace_append(run, state->rule, configuration_copy(&state->configuration), bindings, n_bindings);
}

Trace *sample_run(const Sample *sample, StateId state) {
  g_autoptr(GArray) path = g_array_new(false, false, sizeof(StateId));
  for (; state != NO_STATE; state = sample_parent(sample, state))
    g_array_append_val(path, state);
  Trace *run = trace_new();
  for (guint i = path->len; i-- > 0;)
    append_step(run, state_at(sample, g_array_index(path, StateId, i)));
  return run;
}

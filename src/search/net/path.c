/* The run is found from its end. What is needed at a point is carried back over each firing, and a
 * pump's loop is gone round just as often as the need for its place demands. */
#include "search/net/path.h"

#include "model/step.h"

/* In counts, over all configurations of a trace. */
constexpr int MAX_TRACE_SIZE = 16'000'000;

static guint hash_path(gconstpointer path) {
  return ((const Path *)path)->hash;
}

static gboolean have_equal_markings(gconstpointer first, gconstpointer second) {
  const Marking *a = &((const Path *)first)->marking;
  const Marking *b = &((const Path *)second)->marking;
  if (a->n_omegas != b->n_omegas || a->finite.size != b->finite.size ||
      !counts_include(a->finite.items, a->finite.size, b->finite.items, b->finite.size) ||
      !counts_include(b->finite.items, b->finite.size, a->finite.items, a->finite.size))
    return FALSE;
  for (uint32_t i = 0, n_seen = 0; a->omegas != b->omegas && n_seen < a->n_omegas; i++) {
    if (a->omegas[i] != b->omegas[i])
      return FALSE;
    n_seen += (uint32_t)__builtin_popcountll(a->omegas[i]);
  }
  return TRUE;
}

GHashTable *path_set_new() {
  return g_hash_table_new(hash_path, have_equal_markings);
}

typedef struct {
  const Petri *petri;
  Budget *budget;
  GArray *need;       /* of Count, normalised */
  GPtrArray *firings; /* of const PetriTransition, the last one first */
} Unrolling;

static Tokens need_of(const Unrolling *state) {
  return (Tokens){(const Count *)state->need->data, state->need->len};
}

static void append_count(GArray *counts, Place place, Copies copies) {
  const Count count = {place, copies};
  g_array_append_val(counts, count);
}

static bool is_transferred(const PetriTransition *transition, Place place) {
  for (uint32_t i = 0; i < transition->n_transfers; i++)
    if (transition->transfers[i].from == place)
      return true;
  return false;
}

/* Asks the source for as many bystanders as it had, up to what is lacking. */
static void draw(GArray *need, const PetriTransition *transition, const Marking *before,
                 Place source, Copies *lacking) {
  const Copies available = marking_tokens(before, source) - tokens_find(transition->needs, source);
  const Copies drawn = MIN(*lacking, available);
  append_count(need, source, drawn);
  *lacking -= drawn;
}

/* Only a transfer needs the marking before it. */
static void undo_firing(Unrolling *state, const PetriTransition *transition,
                        const Marking *before) {
  const uint32_t size = state->need->len;
  for (uint32_t i = 0; i < size; i++) {
    const Count count = g_array_index(state->need, Count, i);
    Copies lacking = MAX(0, count.copies - tokens_find(transition->needs, count.predicate) -
                                tokens_find(transition->effect, count.predicate));
    if (transition->n_transfers > 0 && !is_transferred(transition, count.predicate))
      draw(state->need, transition, before, count.predicate, &lacking);
    for (uint32_t k = 0; k < transition->n_transfers; k++)
      if (transition->transfers[k].to == count.predicate)
        draw(state->need, transition, before, transition->transfers[k].from, &lacking);
    g_array_index(state->need, Count, i).copies = lacking;
  }
  if (transition->needs.size > 0)
    g_array_append_vals(state->need, transition->needs.items, transition->needs.size);
  g_array_set_size(state->need, counts_normalise((Count *)state->need->data, state->need->len));
  g_ptr_array_add(state->firings, (gpointer)transition);
  budget_spend(state->budget, 10 + 4 * (Work)size);
}

static bool goes_on(const Unrolling *state) {
  return state->firings->len <= MAX_FIRINGS && !budget_stopped(state->budget);
}

static void undo_pumps(Unrolling *state, const Path *path, uint32_t n_pumps);

/* A transfer may empty an omega, so a loop with one also repeats the pumps within it. */
static void undo_round(Unrolling *state, const Path *path, uint32_t index) {
  const Pump *pump = &path->pumps[index];
  if (pump->transition != nullptr) {
    undo_firing(state, pump->transition, &path->marking);
    return;
  }
  for (const Path *step = path; step != pump->since && goes_on(state); step = step->parent) {
    if (pump->has_transfer)
      undo_pumps(state, step, step == path ? index : step->n_pumps);
    undo_firing(state, step->transition, &step->parent->marking);
  }
}

/* Undoes the path's first so many. */
static void undo_pumps(Unrolling *state, const Path *path, uint32_t n_pumps) {
  for (uint32_t i = n_pumps; i-- > 0;)
    while (tokens_find(need_of(state), path->pumps[i].place) > path->pumps[i].before &&
           goes_on(state))
      undo_round(state, path, i);
}

/* Detours are cut out by going straight to the first marking that would do as well. */
static const Path *first_sufficient(const Unrolling *state, const Path *path) {
  const Path *first = path;
  Work work = 0;
  for (const Path *step = path->parent;
       step != nullptr && state->petri->n_exact < state->petri->n_places;
       step = step->parent, work++)
    if (marking_includes(&step->marking, need_of(state)) &&
        marking_agrees(state->petri, &step->marking, &path->marking))
      first = step;
  budget_spend(state->budget, work);
  return first;
}

static void unroll(Unrolling *state, const Path *path) {
  /* Looking back costs the length of the path, so on a long one it is done ever more rarely. */
  for (uint32_t n_steps = 0; goes_on(state); path = path->parent, n_steps++) {
    if (n_steps % (1 + n_steps / 256) == 0)
      path = first_sufficient(state, path);
    undo_pumps(state, path, path->n_pumps);
    if (path->parent == nullptr)
      return;
    undo_firing(state, path->transition, &path->parent->marking);
  }
}

/* The stars make up what is needed beyond the fixed tokens. */
static Configuration *first_configuration(const Unrolling *state, const PetriStart *start) {
  const PredicateId *predicates = state->petri->predicates;
  const Multiset *fixed = &start->initial->multiset;
  g_autoptr(GArray) counts = g_array_new(FALSE, FALSE, sizeof(Count));
  for (uint32_t i = 0; i < fixed->n_counts; i++)
    g_array_append_val(counts, fixed->counts[i]);
  for (uint32_t i = 0; i < state->need->len; i++) {
    const Count need = g_array_index(state->need, Count, i);
    append_count(counts, predicates[need.predicate],
                 MAX(0, need.copies - tokens_find(start->tokens, need.predicate)));
  }
  for (uint32_t i = 0; i < state->firings->len; i++) {
    const PetriTransition *transition = g_ptr_array_index(state->firings, i);
    if (transition->rule == nullptr)
      append_count(counts, predicates[transition->effect.items[0].predicate], 1);
  }
  return configuration_new((const Count *)counts->data, counts->len, nullptr, 0);
}

Trace *path_trace(const Petri *petri, const Path *path, Tokens wanted, Budget *budget) {
  g_autoptr(GArray) need = g_array_sized_new(FALSE, FALSE, sizeof(Count), wanted.size + 1);
  g_autoptr(GPtrArray) firings = g_ptr_array_new();
  for (uint32_t i = 0; i < wanted.size; i++)
    g_array_append_val(need, wanted.items[i]);
  Unrolling state = {petri, budget, need, firings};
  unroll(&state, path);
  if (!goes_on(&state))
    return nullptr;
  g_autoptr(GPtrArray) rules = g_ptr_array_new();
  for (uint32_t i = firings->len; i-- > 0;) {
    const Rule *rule = ((const PetriTransition *)g_ptr_array_index(firings, i))->rule;
    if (rule != nullptr)
      g_ptr_array_add(rules, (gpointer)rule);
  }
  return trace_of_rules(first_configuration(&state, path->start), rules, budget);
}

Trace *trace_of_rules(Configuration *configuration, const GPtrArray *rules, Budget *budget) {
  g_autoptr(Trace) trace = trace_new();
  g_autoptr(Image) image = image_new();
  trace_append(trace, nullptr, configuration, nullptr, 0);
  if (rules->len > MAX_FIRINGS)
    return nullptr;
  uint64_t size = 0;
  for (uint32_t i = 0; i < rules->len; i++) {
    const Rule *rule = g_ptr_array_index(rules, i);
    firing_apply(&(Firing){.rule = rule, .before = configuration}, image, budget);
    configuration = image_configuration(image);
    trace_append(trace, rule, configuration, nullptr, 0);
    size += configuration->n_counts;
    if (size > MAX_TRACE_SIZE || budget_stopped(budget))
      return nullptr;
  }
  return g_steal_pointer(&trace);
}

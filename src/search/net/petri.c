#include "search/net/petri.h"

#include "search/net/relevance.h"

static bool rule_is_plain(const Rule *rule) {
  bool is_plain = rule->guard == &formula_true && rule->scope.size == 0;
  for (uint32_t i = 0; i < rule->n_unless; i++)
    is_plain &= rule->blockers[i].blocks == &formula_true;
  for (uint32_t i = 0; i < rule->n_broadcasts; i++)
    is_plain &= rule->broadcasts[i].outcomes[0].when == &formula_true;
  return is_plain;
}

static bool initial_is_plain(const Initial *initial) {
  bool is_plain = initial->constraint == &formula_true;
  for (uint32_t i = 0; i < initial->n_stars; i++)
    is_plain &= initial->stars[i].constraint == &formula_true;
  return is_plain;
}

bool model_is_net(const Model *model) {
  bool is_net = true;
  for (PredicateId id = 0; is_net && id < model->predicates->len; id++)
    is_net = model_predicate(model, id)->arity == 0;
  for (uint32_t i = 0; is_net && i < model->rules->len; i++)
    is_net = rule_is_plain(model_rule(model, i));
  for (uint32_t i = 0; is_net && i < model->initials->len; i++)
    is_net = initial_is_plain(model_initial(model, i));
  for (uint32_t i = 0; is_net && i < model->properties->len; i++)
    is_net = model_property(model, i)->kind == PROPERTY_BOUND ||
             model_property(model, i)->pattern.constraint == &formula_true;
  return is_net;
}

static void number_places(Petri *petri, const Cone *cone) {
  const uint32_t n_predicates = petri->model->predicates->len;
  Place *places = ARENA_NEW(petri->arena, Place, n_predicates);
  for (PredicateId id = 0; id < n_predicates; id++)
    places[id] = cone->predicates[id] == RELEVANCE_NONE ? NO_PLACE : petri->n_places++;
  PredicateId *predicates = ARENA_NEW(petri->arena, PredicateId, petri->n_places);
  bool *is_exact = ARENA_NEW(petri->arena, bool, petri->n_places);
  for (PredicateId id = 0; id < n_predicates; id++) {
    if (places[id] == NO_PLACE)
      continue;
    predicates[places[id]] = id;
    is_exact[places[id]] = cone->predicates[id] == RELEVANCE_EXACT;
    petri->n_exact += is_exact[places[id]];
  }
  petri->places = places;
  petri->predicates = predicates;
  petri->is_exact = is_exact;
  petri->is_source = ARENA_NEW(petri->arena, bool, petri->n_places);
}

/* Leaves out the predicates without a place. */
static Tokens tokens_of(const Petri *petri, const Count *counts, uint32_t n_counts) {
  Count *items = ARENA_NEW(petri->arena, Count, n_counts);
  Tokens tokens = {items, 0};
  for (uint32_t i = 0; i < n_counts; i++)
    if (petri->places[counts[i].predicate] != NO_PLACE)
      items[tokens.size++] = (Count){petri->places[counts[i].predicate], counts[i].copies};
  return tokens;
}

static void add_inhibitors(const Petri *petri, PetriTransition *transition) {
  const Rule *rule = transition->rule;
  Tokens *inhibitors = ARENA_NEW(petri->arena, Tokens, rule->n_unless);
  for (uint32_t i = 0; i < rule->n_unless; i++) {
    const Multiset *pattern = &rule->blockers[i].pattern;
    const Tokens tokens = tokens_of(petri, pattern->counts, pattern->n_counts);
    if (tokens.size < pattern->n_counts)
      continue; /* it waits for a dead predicate */
    Count *items = (Count *)tokens.items;
    for (uint32_t k = 0; k < tokens.size; k++)
      items[k].copies += tokens_find(transition->needs, items[k].predicate);
    inhibitors[transition->n_inhibitors++] = tokens;
  }
  transition->inhibitors = inhibitors;
}

static void add_transfers(const Petri *petri, PetriTransition *transition) {
  const Rule *rule = transition->rule;
  Transfer *transfers = ARENA_NEW(petri->arena, Transfer, rule->n_broadcasts);
  for (uint32_t i = 0; i < rule->n_broadcasts; i++) {
    const Predicate *to = rule->broadcasts[i].outcomes[0].to.predicate;
    const Transfer transfer = {petri->places[rule->broadcasts[i].from.predicate->id],
                               to == nullptr ? NO_PLACE : petri->places[to->id]};
    if (transfer.from == NO_PLACE || transfer.from == transfer.to)
      continue;
    transfers[transition->n_transfers++] = transfer;
    petri->is_source[transfer.from] = true;
  }
  transition->transfers = transfers;
}

static PetriTransition transition_of(const Petri *petri, const Rule *rule) {
  PetriTransition transition = {.rule = rule,
                                .needs = tokens_of(petri, rule->left.counts, rule->left.n_counts),
                                .effect = tokens_of(petri, rule->effect, rule->n_effects)};
  if (rule->n_unless > 0)
    add_inhibitors(petri, &transition);
  if (rule->n_broadcasts > 0)
    add_transfers(petri, &transition);
  transition.keeps_exact = transition.n_transfers == 0;
  for (uint32_t i = 0; i < transition.effect.size; i++)
    transition.keeps_exact &= !petri->is_exact[transition.effect.items[i].predicate];
  return transition;
}

static PetriStart start_of(const Petri *petri, const Initial *initial) {
  PetriTransition *stars = ARENA_NEW(petri->arena, PetriTransition, initial->n_stars);
  PetriStart start = {
      initial, tokens_of(petri, initial->multiset.counts, initial->multiset.n_counts), stars, 0};
  for (uint32_t i = 0; i < initial->n_stars; i++) {
    const Tokens copy = tokens_of(petri, &(Count){initial->stars[i].atom.predicate->id, 1}, 1);
    if (copy.size > 0)
      stars[start.n_stars++] = (PetriTransition){.effect = copy};
  }
  return start;
}

static PetriGoal goal_of(const Petri *petri, const Property *property) {
  PetriGoal goal = {.property = property};
  if (property->kind == PROPERTY_BOUND)
    return goal;
  const Pattern *pattern = &property->pattern;
  goal.needs = tokens_of(petri, pattern->multiset.counts, pattern->multiset.n_counts);
  goal.is_dead = goal.needs.size < pattern->multiset.n_counts;
  Place *absent = ARENA_NEW(petri->arena, Place, pattern->n_absences);
  for (uint32_t i = 0; i < pattern->n_absences; i++)
    if (petri->places[pattern->absences[i].predicate->id] != NO_PLACE)
      absent[goal.n_absent++] = petri->places[pattern->absences[i].predicate->id];
  goal.absent = absent;
  return goal;
}

/* The first pass counts, and the second fills each list from its end. */
static void enlist(PlaceLists *lists, Place place, uint32_t transition) {
  if (lists->items == nullptr)
    lists->starts[place]++;
  else
    lists->items[--lists->starts[place]] = transition;
}

static void enlist_as_reader(Petri *petri, uint32_t index) {
  const Tokens needs = petri->transitions[index].needs;
  for (uint32_t i = 0; i < needs.size; i++)
    enlist(&petri->readers, needs.items[i].predicate, index);
}

static uint32_t count_readers(const Petri *petri, Place place) {
  return petri->readers.starts[place + 1] - petri->readers.starts[place];
}

static void enlist_as_watcher(Petri *petri, uint32_t index) {
  const Tokens needs = petri->transitions[index].needs;
  Place best = petri->n_places;
  for (uint32_t i = 0; i < needs.size; i++)
    if (i == 0 || count_readers(petri, needs.items[i].predicate) < count_readers(petri, best))
      best = needs.items[i].predicate;
  enlist(&petri->watchers, best, index);
}

static void fill_lists(Petri *petri, PlaceLists *lists, void (*enter)(Petri *, uint32_t)) {
  lists->starts = ARENA_NEW(petri->arena, uint32_t, petri->n_places + 2);
  for (uint32_t i = 0; i < petri->n_transitions; i++)
    enter(petri, i);
  for (Place place = 0; place <= petri->n_places; place++)
    lists->starts[place + 1] += lists->starts[place];
  lists->items = ARENA_NEW(petri->arena, uint32_t, lists->starts[petri->n_places + 1]);
  for (uint32_t i = petri->n_transitions; i-- > 0;)
    enter(petri, i);
}

Petri *petri_new(const Model *model, const Liveness *liveness, const Property *const *properties,
                 uint32_t n_properties, Budget *budget) {
  Petri *petri = g_new(Petri, 1);
  Arena *arena = arena_new();
  *petri = (Petri){.model = model, .liveness = liveness, .arena = arena};
  const Cone cone = cone_find(arena, model, liveness, properties, n_properties, budget);
  number_places(petri, &cone);

  uint32_t n_rules = 0;
  for (uint32_t i = 0; i < model->rules->len; i++)
    n_rules += cone.rules[i];
  PetriTransition *transitions = ARENA_NEW(arena, PetriTransition, n_rules);
  for (uint32_t i = 0; i < model->rules->len; i++)
    if (cone.rules[i])
      transitions[petri->n_transitions++] = transition_of(petri, model_rule(model, i));
  petri->transitions = transitions;
  fill_lists(petri, &petri->readers, enlist_as_reader);
  fill_lists(petri, &petri->watchers, enlist_as_watcher);

  PetriStart *starts = ARENA_NEW(arena, PetriStart, model->initials->len);
  for (; petri->n_starts < model->initials->len; petri->n_starts++)
    starts[petri->n_starts] = start_of(petri, model_initial(model, petri->n_starts));
  petri->starts = starts;
  PetriGoal *goals = ARENA_NEW(arena, PetriGoal, n_properties);
  for (; petri->n_goals < n_properties; petri->n_goals++)
    goals[petri->n_goals] = goal_of(petri, properties[petri->n_goals]);
  petri->goals = goals;
  budget_spend(budget, 100 + 20 * (Work)n_rules + model->predicates->len);
  return petri;
}

void petri_free(Petri *petri) {
  if (petri == nullptr)
    return;
  arena_free(petri->arena);
  g_free(petri);
}

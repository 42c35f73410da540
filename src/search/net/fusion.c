/* The control places are guessed to be those that come first on some side, and the guess checked.
 */
#include "search/net/fusion.h"

/* Fusing must save one rule in so many. */
constexpr int RULES_PER_SAVING = 4;

typedef struct {
  uint32_t n_entries;
  uint32_t n_exits;
  const Rule *exit; /* one of them */
  bool is_inner;    /* of a chain */
  PredicateId fused;
} PlaceInfo;

static bool mark_control(const Multiset *side, bool *is_control) {
  if (side->n_counts == 0 || side->counts[0].copies != 1)
    return false;
  is_control[control_of(side)] = true;
  return true;
}

static bool has_one_control(const Multiset *side, const bool *is_control) {
  for (uint32_t i = 1; i < side->n_counts; i++)
    if (is_control[side->counts[i].predicate])
      return false;
  return true;
}

static bool find_control(const Model *model, const Multiset *target, bool *is_control) {
  const Initial *initial = model_initial(model, 0);
  bool is_found = mark_control(&initial->multiset, is_control) && mark_control(target, is_control);
  for (uint32_t i = 0; is_found && i < model->rules->len; i++) {
    const Rule *rule = model_rule(model, i);
    is_found = rule->n_unless == 0 && rule->n_broadcasts == 0 &&
               mark_control(&rule->left, is_control) && mark_control(&rule->right, is_control);
  }
  for (uint32_t i = 0; is_found && i < model->rules->len; i++)
    is_found = has_one_control(&model_rule(model, i)->left, is_control) &&
               has_one_control(&model_rule(model, i)->right, is_control);
  for (uint32_t i = 0; is_found && i < initial->n_stars; i++)
    is_found = !is_control[initial->stars[i].atom.predicate->id];
  return is_found && has_one_control(&initial->multiset, is_control) &&
         has_one_control(target, is_control);
}

static bool is_passage(const PlaceInfo *place) {
  return place->n_entries == 1 && place->n_exits == 1;
}

/* Returns their number. A cycle that nothing enters has none. */
static uint32_t mark_inner_places(const Model *model, const Multiset *target, PlaceInfo *places) {
  for (uint32_t i = 0; i < model->rules->len; i++) {
    const Rule *rule = model_rule(model, i);
    places[control_of(&rule->right)].n_entries++;
    places[control_of(&rule->left)].n_exits++;
    places[control_of(&rule->left)].exit = rule;
  }
  places[control_of(&model_initial(model, 0)->multiset)].n_entries += 2;
  places[control_of(target)].n_exits += 2;
  uint32_t n_inner = 0;
  for (uint32_t i = 0; i < model->rules->len; i++) {
    const Rule *rule = model_rule(model, i);
    if (is_passage(&places[control_of(&rule->left)]))
      continue;
    for (PlaceInfo *place = &places[control_of(&rule->right)]; is_passage(place);
         place = &places[control_of(&place->exit->right)]) {
      place->is_inner = true;
      n_inner++;
    }
  }
  return n_inner;
}

static void add_counts(GArray *sum, Copies factor, const Count *counts, uint32_t n_counts) {
  for (uint32_t i = 0; i < n_counts; i++) {
    const Count count = {counts[i].predicate, factor * counts[i].copies};
    g_array_append_val(sum, count);
  }
  g_array_set_size(sum, counts_normalise((Count *)sum->data, sum->len));
}

void counts_carry_back(GArray *wanted, const Rule *rule) {
  for (uint32_t i = 0; i < wanted->len; i++) {
    Count *count = &g_array_index(wanted, Count, i);
    const Copies given = counts_find(rule->right.counts, rule->right.n_counts, count->predicate);
    count->copies = MAX(0, count->copies - given);
  }
  add_counts(wanted, 1, rule->left.counts, rule->left.n_counts);
}

static Multiset fused_multiset(Model *fused, const PlaceInfo *places, const Count *counts,
                               uint32_t n_counts) {
  Count *renamed = ARENA_NEW(fused->arena, Count, n_counts);
  for (uint32_t i = 0; i < n_counts; i++)
    renamed[i] = (Count){places[counts[i].predicate].fused, counts[i].copies};
  return (Multiset){.counts = renamed, .n_counts = n_counts};
}

static bool can_be_written(const GArray *counts) {
  for (uint32_t i = 0; i < counts->len; i++)
    if (g_array_index(counts, Count, i).copies > MAX_COPIES)
      return false;
  return true;
}

/* False if the rule would have too many tokens. `counts` is scratch. */
static bool add_chain(Model *fused, const PlaceInfo *places, Chain chain, GArray *counts) {
  Rule rule = {.name = chain.rules[0]->name,
               .span = chain.rules[0]->span,
               .scope = {.arena = fused->arena},
               .formula = &formula_true};
  g_array_set_size(counts, 0);
  for (uint32_t i = chain.size; i-- > 0;)
    counts_carry_back(counts, chain.rules[i]);
  if (!can_be_written(counts))
    return false;
  rule.left = fused_multiset(fused, places, (const Count *)counts->data, counts->len);
  for (uint32_t i = 0; i < chain.size; i++)
    add_counts(counts, 1, chain.rules[i]->effect, chain.rules[i]->n_effects);
  rule.right = fused_multiset(fused, places, (const Count *)counts->data, counts->len);
  model_add_rule(fused, rule);
  return can_be_written(counts);
}

static bool add_chains(Fusion *fusion, const PlaceInfo *places) {
  const Model *model = fusion->original;
  Model *fused = fusion->model;
  g_autoptr(GArray) counts = g_array_new(FALSE, FALSE, sizeof(Count));
  const Rule **rules = ARENA_NEW(fused->arena, const Rule *, model->rules->len);
  Chain *chains = ARENA_NEW(fused->arena, Chain, model->rules->len);
  fusion->chains = chains;
  for (uint32_t i = 0; i < model->rules->len; i++) {
    const Rule *rule = model_rule(model, i);
    if (places[control_of(&rule->left)].is_inner)
      continue;
    Chain chain = {rules, 1};
    for (*rules++ = rule; places[control_of(&rule->right)].is_inner; chain.size++)
      *rules++ = rule = places[control_of(&rule->right)].exit;
    *chains++ = chain;
    if (!add_chain(fused, places, chain, counts))
      return false;
  }
  return true;
}

static void add_places(Fusion *fusion, PlaceInfo *places) {
  const Model *model = fusion->original;
  PredicateId *origins = ARENA_NEW(fusion->model->arena, PredicateId, model->predicates->len);
  for (PredicateId id = 0; id < model->predicates->len; id++) {
    if (places[id].is_inner)
      continue;
    places[id].fused = model_add_predicate(fusion->model, *model_predicate(model, id))->id;
    origins[places[id].fused] = id;
  }
  fusion->origins = origins;
}

static void add_initial(Model *fused, const PlaceInfo *places, const Initial *initial) {
  const Scope scope = {.arena = fused->arena};
  Star *stars = ARENA_NEW(fused->arena, Star, initial->n_stars);
  for (uint32_t i = 0; i < initial->n_stars; i++) {
    const PredicateId id = places[initial->stars[i].atom.predicate->id].fused;
    stars[i] = (Star){
        .scope = scope, .atom.predicate = model_predicate(fused, id), .formula = &formula_true};
  }
  const Multiset multiset =
      fused_multiset(fused, places, initial->multiset.counts, initial->multiset.n_counts);
  model_add_initial(fused, (Initial){.scope = scope,
                                     .multiset = multiset,
                                     .formula = &formula_true,
                                     .stars = stars,
                                     .n_stars = initial->n_stars});
}

static void add_target(Model *fused, const PlaceInfo *places, const Multiset *target) {
  const Multiset multiset = fused_multiset(fused, places, target->counts, target->n_counts);
  const Pattern pattern =
      pattern_new((Scope){.arena = fused->arena}, multiset, &formula_true, nullptr, 0);
  model_add_property(fused, (Property){.kind = PROPERTY_UNSAFE, .pattern = pattern});
}

Fusion *fusion_new(const Model *model, const Property *property, Budget *budget) {
  if (model->initials->len != 1 || property->kind == PROPERTY_BOUND ||
      property->pattern.n_absences > 0)
    return nullptr;
  const Multiset *target = &property->pattern.multiset;
  g_autofree bool *is_control = g_new0(bool, model->predicates->len);
  g_autofree PlaceInfo *places = g_new0(PlaceInfo, model->predicates->len);
  budget_spend(budget, 3 * (Work)model->rules->len);
  if (!find_control(model, target, is_control) ||
      mark_inner_places(model, target, places) <= model->rules->len / RULES_PER_SAVING)
    return nullptr;
  g_autoptr(Fusion) fusion = g_new(Fusion, 1);
  *fusion = (Fusion){.original = model, .model = model_new()};
  fusion->is_control = ARENA_COPY(fusion->model->arena, bool, is_control, model->predicates->len);
  add_places(fusion, places);
  add_initial(fusion->model, places, model_initial(model, 0));
  add_target(fusion->model, places, target);
  budget_spend(budget, 30 * (Work)model->rules->len);
  return add_chains(fusion, places) ? g_steal_pointer(&fusion) : nullptr;
}

void fusion_free(Fusion *fusion) {
  if (fusion == nullptr)
    return;
  model_free(fusion->model);
  g_free(fusion);
}

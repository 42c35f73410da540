#include "proof/assumptions.h"

static int compare_bounds(gconstpointer a, gconstpointer b) {
  uint32_t x = (*(const Lemma *const *)a)->property->bound.scope.size;
  uint32_t y = (*(const Lemma *const *)b)->property->bound.scope.size;
  return (x > y) - (x < y);
}

Assumptions assumptions_new(Arena *arena, const Model *model, const Property *const *lemmas,
                            uint32_t n_lemmas, Budget *budget) {
  Assumptions assumptions = {.lemmas = ARENA_NEW(arena, Lemma, n_lemmas),
                             .n_lemmas = n_lemmas,
                             .bounds = g_ptr_array_new(),
                             .quotas = quota_index_new(model),
                             .used = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                             .is_used = ARENA_NEW(arena, bool, n_lemmas),
                             .stated_in = ARENA_NEW(arena, uint64_t, n_lemmas)};
  g_autoptr(GPtrArray) counting = g_ptr_array_new();
  g_autoptr(GPtrArray) others = g_ptr_array_new();
  for (uint32_t i = 0; i < n_lemmas; i++) {
    Lemma *lemma = &assumptions.lemmas[i];
    if (lemmas[i]->kind != PROPERTY_BOUND) {
      *lemma = lemma_new(arena, lemmas[i], i);
      g_ptr_array_add(lemma_only_counts(lemma) ? counting : others, lemma);
      budget_spend(budget, 30 + 2 * (Work)lemma->pattern->scope.size);
      continue;
    }
    *lemma = (Lemma){.property = lemmas[i], .index = i, .is_assumed = true};
    g_ptr_array_add(assumptions.bounds, lemma);
    Quotas quotas = quotas_of_bound(arena, &lemmas[i]->bound);
    for (uint32_t k = 0; k < quotas.size; k++)
      quota_index_add(assumptions.quotas, &quotas.items[k], lemma);
    budget_spend(budget, 30 + 4 * (Work)lemmas[i]->bound.scope.size);
  }
  assumptions.counting = lemma_index_new(arena, counting);
  assumptions.others = lemma_index_new(arena, others);
  g_ptr_array_sort(assumptions.bounds, compare_bounds);
  return assumptions;
}

void assumptions_clear(Assumptions *assumptions) {
  g_ptr_array_unref(assumptions->bounds);
  quota_index_free(assumptions->quotas);
  g_array_unref(assumptions->used);
}

void assumptions_forget_use(Assumptions *assumptions) {
  for (uint32_t i = 0; i < assumptions->used->len; i++)
    assumptions->is_used[g_array_index(assumptions->used, uint32_t, i)] = false;
  g_array_set_size(assumptions->used, 0);
}

void assumptions_note_use(Assumptions *assumptions, const Lemma *lemma) {
  if (lemma->index == NO_LEMMA || assumptions->is_used[lemma->index])
    return;
  assumptions->is_used[lemma->index] = true;
  g_array_append_val(assumptions->used, lemma->index);
}

static void state_bound(Assumptions *assumptions, Census *census, const Lemma *lemma) {
  Obligation *obligation = census->obligation;
  if (assumptions->stated_in[lemma->index] == obligation->serial)
    return;
  assumptions->stated_in[lemma->index] = obligation->serial;
  const Bound *bound = &lemma->property->bound;
  const Formula *formula =
      formula_substitute(&obligation->scope, bound->formula, census_measures(census, bound));
  obligation_add_fact(
      obligation, (Fact){"before the step", lemma->property, &formula_false, formula, NO_RENAMING});
}

/* Without a point, the lemmas that only count have had their turn with the outline. */
static bool find_instance(Assumptions *assumptions, InstanceSearch *search) {
  const Lemma *own = assumptions->hypothesis;
  bool is_done = own != nullptr &&
                 counts_include(search->tally, search->n_tally, own->tally, own->n_tally) &&
                 instance_search_try(search, own);
  if (!is_done && (search->store == nullptr || search->point != nullptr))
    is_done = lemma_index_search(assumptions->counting, search);
  if (!is_done && search->store != nullptr)
    lemma_index_search(assumptions->others, search);
  if (search->found.lemma != nullptr)
    assumptions_note_use(assumptions, search->found.lemma);
  return search->found.lemma != nullptr;
}

bool assumptions_rule_out(Assumptions *assumptions, Census *census, Store *store) {
  Obligation *obligation = census->obligation;
  if (obligation->transition->initial != nullptr)
    return false;
  /* Bounds come first: a search of the trie costs most when it fails. */
  const Lemma *bound = quota_index_refute(assumptions->quotas, obligation,
                                          store == nullptr ? nullptr : store->conjunction);
  if (bound != nullptr) {
    assumptions_note_use(assumptions, bound);
    if (assumptions->states_all)
      state_bound(assumptions, census, bound);
    return true;
  }
  InstanceSearch search = instance_search_new(obligation, store, nullptr, 0);
  if (!find_instance(assumptions, &search))
    return false;
  if (assumptions->states_all)
    instance_search_state(&search);
  return true;
}

static Number measure_at(const Obligation *obligation, Measure measure, const Number *point) {
  if (measure.kind.predicate->arity == 0)
    return obligation_count_at(obligation, measure.kind.predicate->id, point);
  Number total = NUMBER_ZERO;
  for (uint32_t i = 0; i < obligation->atoms->len; i++) {
    Named named = obligation_atom(obligation, i);
    if (named_is_of_kind(named, measure.kind, point))
      total = number_add(total,
                         measure.is_sum ? point[named.atom.arguments[measure.field]] : NUMBER_ONE);
  }
  return total;
}

static bool surely_holds_at(const Census *census, const Bound *bound, const Number *point) {
  const Obligation *obligation = census->obligation;
  g_autofree Number *values = g_new(Number, bound->scope.size);
  budget_spend(obligation->budget, 5 + 3 * (Work)bound->scope.size);
  for (Variable v = 0; v < bound->scope.size; v++) {
    const Predicate *predicate = bound->measures[v].kind.predicate;
    if (predicate->arity > 0 && census_has_unnamed_at(census, predicate, point))
      return false;
    values[v] = measure_at(obligation, bound->measures[v], point);
  }
  return formula_holds(bound->formula, values);
}

bool assumptions_state_broken(Assumptions *assumptions, Census *census, Store *store,
                              const Number *point, uint32_t n_own) {
  Obligation *obligation = census->obligation;
  if (obligation->transition->initial != nullptr)
    return false;
  InstanceSearch search = instance_search_new(obligation, store, point, n_own);
  if (find_instance(assumptions, &search)) {
    instance_search_state(&search);
    return true;
  }
  for (uint32_t i = 0; i < assumptions->bounds->len; i++) {
    const Lemma *bound = g_ptr_array_index(assumptions->bounds, i);
    if (!bound->is_assumed || assumptions->stated_in[bound->index] == obligation->serial ||
        surely_holds_at(census, &bound->property->bound, point))
      continue;
    assumptions_note_use(assumptions, bound);
    state_bound(assumptions, census, bound);
    return true;
  }
  return false;
}

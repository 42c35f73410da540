/* The greatest trap within a set is left when all that some rule can drain has been taken out. */
#include "invariant/traps.h"

#include "invariant/inequality.h"

static bool touches(const bool *trap, const Multiset *multiset) {
  for (uint32_t i = 0; i < multiset->n_counts; i++)
    if (trap[multiset->counts[i].predicate])
      return true;
  for (uint32_t i = 0; i < multiset->n_atoms; i++)
    if (trap[multiset->atoms[i].predicate->id])
      return true;
  return false;
}

static void take_out(bool *trap, const Multiset *multiset) {
  for (uint32_t i = 0; i < multiset->n_counts; i++)
    trap[multiset->counts[i].predicate] = false;
  for (uint32_t i = 0; i < multiset->n_atoms; i++)
    trap[multiset->atoms[i].predicate->id] = false;
}

static bool leaks(const bool *trap, const Broadcast *broadcast) {
  for (uint32_t i = 0; trap[broadcast->from.predicate->id] && i < broadcast->n_outcomes; i++) {
    const Predicate *to = broadcast->outcomes[i].to.predicate;
    if (to == nullptr || !trap[to->id])
      return true;
  }
  return false;
}

/* Returns whether it took anything out. */
static bool shrink(bool *trap, const Rule *rule) {
  if (touches(trap, &rule->right))
    return false;
  bool has_shrunk = touches(trap, &rule->left);
  take_out(trap, &rule->left);
  for (uint32_t i = 0; i < rule->n_broadcasts; i++) {
    if (leaks(trap, &rule->broadcasts[i])) {
      trap[rule->broadcasts[i].from.predicate->id] = false;
      has_shrunk = true;
    }
  }
  return has_shrunk;
}

static bool starts_marked(const bool *trap, const Model *model) {
  for (uint32_t i = 0; i < model->initials->len; i++)
    if (!touches(trap, &model_initial(model, i)->multiset))
      return false;
  return true;
}

const Property *trap_avoided_by(const Cube *cube, const Model *model, const Liveness *liveness,
                                Arena *arena, Budget *budget) {
  if (cube->n_absences == 0)
    return nullptr;
  g_autofree bool *trap = g_new0(bool, model->predicates->len);
  for (uint32_t i = 0; i < cube->n_absences; i++) {
    const Predicate *predicate = cube->absences[i].predicate;
    trap[predicate->id] |= kind_includes(cube->absences[i], (Kind){predicate, nullptr});
  }
  take_out(trap, &(Multiset){.counts = cube->counts, .n_counts = cube->n_counts});
  for (uint32_t i = 0; i < cube->n_atoms; i++)
    trap[cube->atoms[i].predicate->id] = false;
  for (bool has_shrunk = true; has_shrunk;) {
    if (!starts_marked(trap, model) || !budget_spend(budget, model->rules->len))
      return nullptr;
    has_shrunk = false;
    for (uint32_t i = 0; i < model->rules->len; i++)
      has_shrunk |= liveness->rules[i] && shrink(trap, model_rule(model, i));
  }
  g_autoptr(GArray) summands = g_array_new(FALSE, FALSE, sizeof(Summand));
  for (PredicateId id = 0; id < model->predicates->len; id++) {
    const Summand summand = {{.kind = {model_predicate(model, id), nullptr}}, NUMBER_MINUS_ONE};
    if (trap[id])
      g_array_append_val(summands, summand);
  }
  return inequality_lemma(arena, summands, NUMBER_MINUS_ONE);
}

#include "search/after/suspects.h"

#include "constraint/cases.h"
#include "proof/glance.h"
#include "proof/part.h"

static bool has_predicate(Multiset multiset, PredicateId predicate) {
  for (uint32_t i = 0; i < multiset.n_atoms; i++)
    if (multiset.atoms[i].predicate->id == predicate)
      return true;
  return counts_find(multiset.counts, multiset.n_counts, predicate) > 0;
}

static bool may_start_with(const Model *model, PredicateId predicate) {
  for (uint32_t i = 0; i < model->initials->len; i++) {
    const Initial *initial = model_initial(model, i);
    for (uint32_t k = 0; k < initial->n_stars; k++)
      if (initial->stars[k].atom.predicate->id == predicate)
        return true;
    if (has_predicate(initial->multiset, predicate))
      return true;
  }
  return false;
}

/* An atom such as `proc(_)` is in a property only because some formats always name one. */
static bool is_padding(const Model *model, const Pattern *part) {
  return part->multiset.n_atoms == 1 && part->constraint == &formula_true &&
         may_start_with(model, part->multiset.atoms[0].predicate->id);
}

void suspect_atoms(GArray *suspects, Arena *arena, const Model *model, const Property *property) {
  Pattern pattern = property->pattern;
  const Multiset all = pattern.multiset;
  Copies n_telling = pattern.n_absences;
  pattern.n_absences = 0;
  const guint first = suspects->len;
  for (uint32_t i = 0; i < all.n_atoms + all.n_counts; i++) {
    Multiset one = {.atoms = all.atoms + i, .n_atoms = 1};
    if (i >= all.n_atoms) {
      const Count count = all.counts[i - all.n_atoms];
      one = multiset_new(arena, &(Count){count.predicate, 1}, 1, nullptr, 0);
      n_telling += count.copies - 1;
    }
    const Suspect suspect = {.property = property, .lemma = lemma_with_atoms(arena, &pattern, one)};
    if (is_padding(model, &suspect.lemma->pattern))
      continue;
    n_telling++;
    g_array_append_val(suspects, suspect);
  }
  if (n_telling < 2)
    g_array_set_size(suspects, first);
}

/* Whether the blocker stops the rule exactly if there is a bystander of some kind. */
static bool kind_of_blocker(Arena *arena, const Model *model, const Blocker *blocker, Kind *kind) {
  const Multiset pattern = blocker->pattern;
  if (pattern.n_counts + pattern.n_atoms != 1)
    return false;
  if (pattern.n_counts == 1) {
    *kind = (Kind){model_predicate(model, pattern.counts[0].predicate), nullptr};
    return pattern.counts[0].copies == 1 && blocker->blocks == &formula_true;
  }
  const Atom atom = pattern.atoms[0];
  for (uint32_t i = 0; i < conjunct_count(blocker->blocks); i++) {
    const Formula *conjunct = conjunct_at(blocker->blocks, i);
    if (conjunct->kind != FORMULA_LITERAL || conjunct->literal.kind != LITERAL_MEMBER ||
        conjunct->literal.x - atom.arguments[0] >= atom.predicate->arity)
      return false;
  }
  ValueSet *values = value_sets_new(arena, &blocker->scope);
  value_sets_narrow(values, blocker->blocks);
  *kind = (Kind){atom.predicate, values + atom.arguments[0]};
  return true;
}

/* What the guard says of one side alone. */
static Property *lemma_of_side(Arena *arena, const Rule *rule, Multiset side, Multiset other) {
  const Pattern pattern = {.scope = rule->scope, .multiset = other, .constraint = rule->guard};
  return lemma_with_atoms(arena, &pattern, side);
}

Suspect suspect_of_rule(Arena *arena, const Solver *solver, const Model *model, const Rule *rule) {
  if (rule->guard != &formula_true && !formula_satisfy(solver, &rule->scope, rule->guard, nullptr))
    return (Suspect){.rule = rule, .is_dead = !budget_stopped(solver->budget)};
  Property *lemma = lemma_of_side(arena, rule, rule->left, rule->right);
  Kind *absences = ARENA_NEW(arena, Kind, rule->n_unless);
  for (uint32_t i = 0; i < rule->n_unless; i++)
    lemma->pattern.n_absences +=
        kind_of_blocker(arena, model, &rule->blockers[i], &absences[lemma->pattern.n_absences]);
  lemma->pattern.absences = absences;
  return (Suspect){.rule = rule, .lemma = lemma};
}

const Property *lemma_after_rule(Arena *arena, const Rule *rule) {
  return lemma_of_side(arena, rule, rule->right, (Multiset){});
}

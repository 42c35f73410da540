/* Most bounds are caps: a positively weighted sum of whole predicates' counts has a maximum. They
 * are listed by predicate, so a query pays only for those that mention the cube's atoms. */
#include "invariant/exclusion.h"

#include "invariant/extent.h"

typedef struct {
  uint64_t query; /* the last one that charged it */
  Copies room;    /* what that query has left of the maximum */
  Copies maximum;
} Cap;

typedef struct {
  uint32_t cap;
  Copies weight;
} Charge;

struct Exclusions {
  Budget *budget;
  uint32_t n_predicates;
  Copies *limits;
  GArray *caps;
  GArray **charges; /* by predicate; null for none */
  GArray *others;   /* of Bound: conjuncts that are no caps */
  GArray *profile;  /* of Count */
  uint64_t query;
  Arena *scratch;
};

Exclusions *exclusions_new(const Model *model, Budget *budget) {
  const uint32_t n_predicates = model->predicates->len;
  Exclusions *exclusions = g_new(Exclusions, 1);
  *exclusions = (Exclusions){.budget = budget,
                             .n_predicates = n_predicates,
                             .limits = g_new(Copies, n_predicates + 1),
                             .caps = g_array_new(FALSE, FALSE, sizeof(Cap)),
                             .charges = g_new0(GArray *, n_predicates + 1),
                             .others = g_array_new(FALSE, FALSE, sizeof(Bound)),
                             .profile = g_array_new(FALSE, FALSE, sizeof(Count)),
                             .scratch = arena_new()};
  for (PredicateId id = 0; id < n_predicates; id++)
    exclusions->limits[id] = NO_LIMIT;
  return exclusions;
}

void exclusions_free(Exclusions *exclusions) {
  for (PredicateId id = 0; id < exclusions->n_predicates; id++)
    g_clear_pointer(&exclusions->charges[id], g_array_unref);
  g_free(exclusions->charges);
  g_free(exclusions->limits);
  g_array_unref(exclusions->caps);
  g_array_unref(exclusions->others);
  g_array_unref(exclusions->profile);
  arena_free(exclusions->scratch);
  g_free(exclusions);
}

/* Of `term <= 0`. */
static bool is_cap(const Bound *bound, Term term) {
  bool result = number_is_small(term.constant) && number_sign(term.constant) <= 0;
  for (uint32_t i = 0; result && i < term.size; i++) {
    const Monomial monomial = term.monomials[i];
    const Measure measure = bound->measures[monomial.variable];
    result = !measure.is_sum && measure.kind.values == nullptr &&
             number_is_small(monomial.coefficient) && number_sign(monomial.coefficient) > 0;
  }
  return result;
}

static bool add_cap(Exclusions *exclusions, const Bound *bound, Term term) {
  if (!is_cap(bound, term))
    return false;
  const Cap cap = {.maximum = -number_small_value(term.constant)};
  for (uint32_t i = 0; i < term.size; i++) {
    const PredicateId id = bound->measures[term.monomials[i].variable].kind.predicate->id;
    const Charge charge = {exclusions->caps->len,
                           number_small_value(term.monomials[i].coefficient)};
    exclusions->limits[id] = MIN(exclusions->limits[id], cap.maximum / charge.weight);
    if (term.size == 1 || exclusions->limits[id] == 0)
      continue; /* the limit says it all */
    if (exclusions->charges[id] == nullptr)
      exclusions->charges[id] = g_array_new(FALSE, FALSE, sizeof(Charge));
    g_array_append_val(exclusions->charges[id], charge);
  }
  g_array_append_val(exclusions->caps, cap);
  return true;
}

static void add_conjunct(Exclusions *exclusions, Bound bound) {
  const Literal *literal = &bound.formula->literal;
  if (bound.formula->kind == FORMULA_LITERAL) {
    const Term term = literal_term(exclusions->scratch, literal);
    if (literal->relation == RELATION_AT_MOST && add_cap(exclusions, &bound, term))
      return;
    if (literal->relation == RELATION_EQUAL && !add_cap(exclusions, &bound, term))
      add_cap(exclusions, &bound, term_scale(exclusions->scratch, term, NUMBER_MINUS_ONE));
  }
  g_array_append_val(exclusions->others, bound);
}

void exclusions_add(Exclusions *exclusions, const Bound *bound) {
  const Formula *formula = bound->formula;
  budget_spend(exclusions->budget, 10 + 2 * (Work)bound->scope.size);
  if (formula->kind != FORMULA_AND)
    add_conjunct(exclusions, *bound);
  for (uint32_t i = 0; formula->kind == FORMULA_AND && i < formula->n_children; i++)
    add_conjunct(exclusions, (Bound){bound->scope, bound->measures, formula->children[i]});
}

const Copies *exclusions_limits(const Exclusions *exclusions) {
  return exclusions->limits;
}

/* The count is within its limit, so no product overflows. */
static bool overdraws(Exclusions *exclusions, Count count) {
  const GArray *charges = exclusions->charges[count.predicate];
  if (charges == nullptr)
    return false;
  budget_spend(exclusions->budget, charges->len / 4);
  for (uint32_t i = 0; i < charges->len; i++) {
    const Charge charge = g_array_index(charges, Charge, i);
    Cap *cap = &g_array_index(exclusions->caps, Cap, charge.cap);
    cap->room =
        (cap->query == exclusions->query ? cap->room : cap->maximum) - charge.weight * count.copies;
    cap->query = exclusions->query;
    if (cap->room < 0)
      return true;
  }
  return false;
}

bool exclusions_rule_out_counts(Exclusions *exclusions, const Count *counts, uint32_t n_counts) {
  for (uint32_t i = 0; i < n_counts; i++)
    if (counts[i].copies > exclusions->limits[counts[i].predicate])
      return true;
  exclusions->query++;
  for (uint32_t i = 0; i < n_counts; i++)
    if (overdraws(exclusions, counts[i]))
      return true;
  return false;
}

bool exclusions_rule_out(Exclusions *exclusions, const Cube *cube) {
  const Count *profile = cube->counts;
  uint32_t size = cube->n_counts;
  if (cube->n_atoms > 0) {
    g_array_set_size(exclusions->profile, cube->n_counts + cube->n_atoms);
    profile = (const Count *)exclusions->profile->data;
    size = cube_profile(cube, (Count *)exclusions->profile->data);
  }
  if (exclusions_rule_out_counts(exclusions, profile, size))
    return true;
  for (uint32_t i = 0; i < exclusions->others->len; i++) {
    const Bound *bound = &g_array_index(exclusions->others, Bound, i);
    arena_reset(exclusions->scratch);
    budget_spend(exclusions->budget, 3 + 2 * (Work)bound->scope.size);
    if (bound_fails_throughout(bound, cube, exclusions->limits, exclusions->scratch))
      return true;
  }
  return false;
}

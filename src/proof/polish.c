#include "proof/polish.h"

#include "proof/boxes.h"
#include "proof/glance.h"
#include "proof/naming.h"
#include "proof/part.h"
#include "proof/reliance.h"

constexpr int MOST_ROUNDS = 4;
constexpr int WORK_PER_ATTEMPT = 300'000;
/* Each pass may cost this many checks of the whole, and a little more. */
constexpr int CHECKS_PER_PASS = 3;
constexpr int EXTRA_PER_PASS = 3'000'000;

typedef struct {
  Prover *prover;
  Budget *budget;
  Arena *arena;
  const GPtrArray *goals;
  Work per_pass;
} Polisher;

/* Bounds first, then by the number of atoms, then by what is said of them. */
static uint64_t length_of(const Property *lemma) {
  if (lemma->kind == PROPERTY_BOUND)
    return lemma->bound.scope.size;
  const Pattern *pattern = &lemma->pattern;
  return (uint64_t)(1 + pattern->multiset.n_atoms + pattern->multiset.n_counts) << 32 |
         (pattern->n_absences + conjunct_count(pattern->constraint));
}

static int compare_lengths(gconstpointer a, gconstpointer b) {
  const uint64_t x = length_of(*(const Property *const *)a);
  const uint64_t y = length_of(*(const Property *const *)b);
  return (x > y) - (x < y);
}

/* If the candidates prove the goals, sets `kept` to few of them that do. */
static bool keep_needed(Polisher *polisher, GPtrArray *candidates, GPtrArray *kept) {
  g_ptr_array_sort(candidates, compare_lengths);
  const Work start = polisher->budget->work;
  g_autoptr(Reliance) reliance = reliance_new(polisher->prover, candidates, 0, polisher->goals);
  if (reliance_check(reliance) != PROOF_VALID)
    return false;
  polisher->per_pass = CHECKS_PER_PASS * (polisher->budget->work - start) + EXTRA_PER_PASS;
  const Allowance allowance = allowance_begin(polisher->budget, polisher->per_pass);
  reliance_minimise(reliance);
  allowance_end(allowance);
  g_ptr_array_set_size(kept, 0);
  for (guint i = 0; i < candidates->len; i++)
    if (reliance_needs(reliance, i))
      g_ptr_array_add(kept, candidates->pdata[i]);
  return true;
}

typedef ProofOutcome Check(Prover *prover, const Property *lemma);

/* The candidate if it passes, and otherwise the lemma. */
static const Property *prefer(const Polisher *polisher, Check *check, const Property *candidate,
                              const Property *lemma) {
  const Allowance allowance = allowance_begin(polisher->budget, WORK_PER_ATTEMPT);
  g_auto(ProofOutcome) outcome = check(polisher->prover, candidate);
  allowance_end(allowance);
  return outcome.status == PROOF_VALID ? candidate : lemma;
}

/* Leaves out the parts without which the lemma is still inductive, given the others. An absence
 * speaks of the atoms besides the pattern's, so beside one, an atom less is not more general. */
static const Property *shorten(const Polisher *polisher, const Property *lemma) {
  Arena *arena = polisher->arena;
  for (uint32_t i = lemma->pattern.n_absences; i-- > 0;)
    lemma = prefer(polisher, prover_check_lemma, lemma_without_absence(arena, &lemma->pattern, i),
                   lemma);
  const Multiset multiset = lemma->pattern.multiset;
  for (uint32_t i = multiset.n_atoms + multiset.n_counts;
       i-- > 0 && lemma->pattern.n_absences == 0 && !budget_stopped(polisher->budget);)
    lemma =
        prefer(polisher, prover_check_lemma, lemma_without_item(arena, &lemma->pattern, i), lemma);
  for (uint32_t i = conjunct_count(lemma->pattern.constraint);
       i-- > 0 && !budget_stopped(polisher->budget);)
    lemma = prefer(polisher, prover_check_lemma,
                   lemma_with_conjunct(arena, &lemma->pattern, i, &formula_true), lemma);
  return lemma;
}

/* The literal with one more value of an enum, or with the boundary of an inequality; or null. */
static const Formula *one_wider(Arena *arena, const Pattern *pattern, const Literal *literal,
                                uint32_t value) {
  if (literal->kind == LITERAL_MEMBER) {
    const ValueSet added = literal->other_values & (ValueSet)1 << value;
    return added == 0 || added == literal->other_values
               ? nullptr
               : formula_literal(arena,
                                 literal_member(literal->x, scope_sort(&pattern->scope, literal->x),
                                                literal->values | added));
  }
  if (scope_sort(&pattern->scope, literal_variable(literal, 0)) == &sort_id)
    return nullptr; /* mostly keys, which are never equal */
  Literal wider = *literal;
  wider.relation = RELATION_AT_MOST;
  if (literal->relation == RELATION_AT_MOST && literal->is_integral)
    wider.constant = number_add(literal->constant, NUMBER_ONE);
  else if (literal->relation != RELATION_BELOW)
    return nullptr;
  return value == 0 ? formula_literal(arena, wider) : nullptr;
}

/* Takes in the neighbouring cases that other lemmas rule out, so that `x < y` and `x = y` become
 * `x <= y`. */
static const Property *widen(const Polisher *polisher, const Property *lemma) {
  for (uint32_t i = 0; i < conjunct_count(lemma->pattern.constraint); i++) {
    for (uint32_t value = 0; value < MAX_ENUM_VALUES && !budget_stopped(polisher->budget) &&
                             i < conjunct_count(lemma->pattern.constraint);
         value++) {
      const Formula *conjunct = conjunct_at(lemma->pattern.constraint, i);
      const Formula *wider =
          conjunct->kind != FORMULA_LITERAL
              ? nullptr
              : one_wider(polisher->arena, &lemma->pattern, &conjunct->literal, value);
      if (wider != nullptr)
        lemma = prefer(polisher, prover_check_excludes,
                       lemma_with_conjunct(polisher->arena, &lemma->pattern, i, wider), lemma);
    }
  }
  return lemma;
}

typedef const Property *Strengthening(const Polisher *polisher, const Property *lemma);

/* A stronger lemma may stand in for others. Returns whether the lemmas have changed. */
static bool strengthen(Polisher *polisher, Strengthening *stronger, GPtrArray *lemmas) {
  prover_assume(polisher->prover, (const Property *const *)lemmas->pdata, lemmas->len);
  g_autoptr(GPtrArray) candidates = g_ptr_array_new();
  const Allowance allowance = allowance_begin(polisher->budget, polisher->per_pass);
  bool has_changed = false;
  for (guint i = 0; i < lemmas->len; i++) {
    const Property *lemma = lemmas->pdata[i];
    const bool is_tried = lemma->kind != PROPERTY_BOUND && !budget_stopped(polisher->budget);
    g_ptr_array_add(candidates, (Property *)(is_tried ? stronger(polisher, lemma) : lemma));
    has_changed |= candidates->pdata[i] != lemma;
  }
  allowance_end(allowance);
  return has_changed && keep_needed(polisher, candidates, lemmas);
}

static void split_into_boxes(Polisher *polisher, const Solver *solver, GPtrArray *lemmas) {
  g_autoptr(GPtrArray) candidates = g_ptr_array_new();
  const Allowance allowance = allowance_begin(polisher->budget, polisher->per_pass);
  bool has_changed = false;
  for (guint i = 0; i < lemmas->len; i++) {
    const Property *lemma = lemmas->pdata[i];
    if (lemma->kind == PROPERTY_BOUND || budget_stopped(polisher->budget))
      g_ptr_array_add(candidates, (Property *)lemma);
    else
      lemma_split_into_boxes(polisher->arena, solver, lemma, candidates);
    has_changed |= candidates->len != i + 1 || candidates->pdata[i] != lemma;
  }
  allowance_end(allowance);
  if (has_changed)
    keep_needed(polisher, candidates, lemmas);
}

void certificate_polish(Certificate *certificate, const Solver *solver, const Model *model,
                        const GPtrArray *goals) {
  g_autoptr(Prover) prover = prover_new(solver, model, nullptr, 0);
  Polisher polisher = {prover, solver->budget, certificate->arena, goals, 0};
  g_autoptr(GPtrArray) candidates = g_ptr_array_new();
  g_ptr_array_extend(candidates, certificate->lemmas, nullptr, nullptr);
  if (!budget_stopped(solver->budget) && keep_needed(&polisher, candidates, certificate->lemmas)) {
    split_into_boxes(&polisher, solver, certificate->lemmas);
    for (uint32_t round = 0; round < MOST_ROUNDS; round++)
      if (!strengthen(&polisher, shorten, certificate->lemmas))
        break;
    strengthen(&polisher, widen, certificate->lemmas);
  }
  certificate_name_variables(certificate, model);
}

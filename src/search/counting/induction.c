/* A check that fails shows a step from within all conjectures to outside one. Either a formula of
 * the vocabulary holds on the cloud and excludes the step's source, and is conjectured; or every
 * invariant in the vocabulary allows the source, and so the target, which joins the cloud. Thus the
 * cloud may hold unreachable points, and only ever rules out what could not have been proved. */
#include "search/counting/induction.h"

#include "search/counting/conjectures.h"
#include "search/counting/separator.h"

constexpr int FIRST_GROWTH = 30000;
constexpr int CHECKING_PER_GROWTH = 3;
constexpr int MOST_CONJECTURES = 400;
constexpr int MOST_CONFLICTS = 60;
constexpr int FIRST_ALLOWANCE = 400'000;

struct Induction {
  Job *job;
  const Axes *axes;
  Cloud *cloud;
  Separator *separator;
  Conjectures conjectures;
  GQueue roots;        /* the conjectures that are wanted for their own sake */
  Work allowance;      /* a check cannot be resumed, so the one after a stopped check gets more */
  bool has_conflicts;  /* among its roots */
  Work growth;         /* that the cloud is due */
  uint32_t n_reviewed; /* points that the conjectures have been held against */
};

static Arena *lasting_arena(const Induction *induction) {
  return induction->job->ledger->result->certificate->arena;
}

static Conjecture *conjecture_claim(Induction *induction, Claim *claim) {
  Property *lemma = ARENA_COPY(lasting_arena(induction), Property, claim->property, 1);
  lemma->name = nullptr;
  if (lemma->kind != PROPERTY_BOUND)
    lemma->kind = PROPERTY_NEVER;
  return conjectures_add(&induction->conjectures, (Conjecture){.lemma = lemma, .claim = claim});
}

static Conjecture *conjecture_formula(Induction *induction, const Formula *formula) {
  induction->job->statistics->guesses++;
  const Property *lemma = axes_lemma(induction->axes, formula, lasting_arena(induction));
  return conjectures_add(&induction->conjectures, (Conjecture){.lemma = lemma, .formula = formula});
}

Induction *induction_new(Job *job, const Axes *axes) {
  Induction *induction = g_new(Induction, 1);
  *induction = (Induction){.job = job,
                           .axes = axes,
                           .cloud = cloud_new(job->solver, job->model, axes),
                           .conjectures = conjectures_new(job),
                           .allowance = FIRST_ALLOWANCE,
                           .growth = FIRST_GROWTH};
  induction->separator = separator_new(axes, induction->cloud, job->budget);
  for (uint32_t i = 0; i < job->ledger->n_claims; i++) {
    Claim *claim = &job->ledger->claims[i];
    if (claim->is_open && (axes->is_complete || property_is_lemma(claim->property)))
      (property_is_lemma(claim->property) ? g_queue_push_head : g_queue_push_tail)(
          &induction->roots, conjecture_claim(induction, claim));
  }
  return induction;
}

void induction_free(Induction *induction) {
  g_queue_clear(&induction->roots);
  conjectures_clear(&induction->conjectures);
  separator_free(induction->separator);
  cloud_free(induction->cloud);
  g_free(induction);
}

static void drop_broken_at(Induction *induction, const Number *point) {
  const GPtrArray *all = induction->conjectures.all;
  budget_spend(induction->job->budget, all->len);
  for (guint i = 0; i < all->len; i++) {
    Conjecture *conjecture = conjecture_at(all, i);
    if (conjecture->formula != nullptr && !conjecture->is_dropped && !conjecture->is_certified &&
        !formula_holds(conjecture->formula, point))
      conjectures_drop(&induction->conjectures, conjecture);
  }
}

/* The dearer the checks, the more it pays to see a wrong conjecture fail on the cloud first. */
static void grow_cloud(Induction *induction) {
  Cloud *cloud = induction->cloud;
  cloud_grow(cloud, induction->growth);
  induction->growth = 0;
  for (; induction->n_reviewed < cloud_size(cloud); induction->n_reviewed++)
    drop_broken_at(induction, cloud_point(cloud, induction->n_reviewed));
}

/* The prover reasons locally, so its configuration may break a lemma that it has assumed. */
static bool is_excluded_already(const Induction *induction, const Number *point) {
  const GPtrArray *all = induction->conjectures.all;
  for (guint i = 0; i < all->len; i++) {
    const Conjecture *conjecture = conjecture_at(all, i);
    if (conjecture->formula != nullptr && !conjecture->is_dropped &&
        !formula_holds(conjecture->formula, point))
      return true;
  }
  return false;
}

static bool exclude(Induction *induction, const Configuration *configuration) {
  Number point[MOST_AXES];
  axes_locate(induction->axes, configuration, point);
  const Formula *formula = is_excluded_already(induction, point)
                               ? nullptr
                               : separator_exclude(induction->separator, point);
  if (formula != nullptr)
    conjecture_formula(induction, formula);
  return formula != nullptr;
}

static void check(Induction *induction, Conjecture *conjecture) {
  Budget *budget = induction->job->budget;
  const Work start = budget->work;
  const Allowance allowance = allowance_begin(budget, MAX(induction->allowance, start / 4));
  g_auto(ProofOutcome) outcome = conjectures_check(&induction->conjectures, conjecture);
  allowance_end(allowance);
  induction->growth += (budget->work - start) / CHECKING_PER_GROWTH;
  if (outcome.status == PROOF_STOPPED)
    induction->allowance = 2 * (budget->work - start);
  if (outcome.status == PROOF_STOPPED || outcome.status == PROOF_VALID)
    return;
  grow_cloud(induction);
  if (conjecture->is_dropped || (outcome.before != nullptr && exclude(induction, outcome.before)))
    return;
  conjectures_drop(&induction->conjectures, conjecture);
  cloud_add(induction->cloud, outcome.after);
  grow_cloud(induction);
}

/* Where the claims need more than counts, the backward search can still prune with these. */
static void aim_at_conflicts(Induction *induction) {
  induction->has_conflicts = true;
  g_autoptr(GPtrArray) formulas = g_ptr_array_new();
  grow_cloud(induction);
  separator_find_conflicts(induction->separator, formulas);
  for (guint i = 0; i < MIN(formulas->len, MOST_CONFLICTS); i++)
    g_queue_push_tail(&induction->roots, conjecture_formula(induction, formulas->pdata[i]));
}

static bool is_wanted(const Conjecture *root) {
  return !root->is_dropped && !root->is_certified &&
         (root->claim == nullptr || root->claim->is_open);
}

/* The other strategies find by themselves what needs no sum, no equation and no absence. */
static bool is_worth_lending(const GPtrArray *closure) {
  for (guint i = 0; i < closure->len; i++) {
    const Conjecture *member = conjecture_at(closure, i);
    const Formula *formula = member->formula;
    if (formula == nullptr)
      return true;
    for (guint j = 0; j < member->supports->len; j++)
      if (conjecture_at(member->supports, j)->is_certified)
        return true;
    if (formula->kind == FORMULA_OR)
      formula = formula->children[formula->n_children - 1];
    if (formula->kind == FORMULA_LITERAL && literal_size(&formula->literal) > 1)
      return true;
  }
  return false;
}

bool induction_step(Induction *induction) {
  GQueue *roots = &induction->roots;
  while (roots->length > 0 && !is_wanted(g_queue_peek_head(roots)))
    g_queue_pop_head(roots);
  if (roots->length == 0 && !induction->has_conflicts) {
    aim_at_conflicts(induction);
    return true;
  }
  if (roots->length == 0 ||
      induction->conjectures.all->len > induction->job->ledger->n_claims + MOST_CONJECTURES)
    return false;
  g_autoptr(GPtrArray) closure = g_ptr_array_new();
  Conjecture *open =
      conjectures_find_open(&induction->conjectures, g_queue_peek_head(roots), closure);
  if (open != nullptr) {
    check(induction, open);
    return true;
  }
  g_queue_pop_head(roots);
  return !is_worth_lending(closure) || conjectures_certify(&induction->conjectures, closure);
}

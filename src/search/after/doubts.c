/* The cheapest means come first: random runs clear most suspects, the certificate convicts most of
 * the others, and only the rest is searched for. */
#include "search/after/doubts.h"

#include "search/after/ramble.h"
#include "search/after/suspects.h"

#include <string.h>

constexpr int SHARE_OF_WORK = 8;
constexpr int EXTRA_WORK = 14000;
/* A few rules that long runs have never fired are likely to be dead, and worth a little more. */
constexpr int FEW_SUSPECTS = 4;
constexpr int EXTRA_FOR_FEW = 40000;
/* With less than this for each rule, the runs would not get far enough to tell. */
constexpr int WORK_PER_RULE = 250;
constexpr int MOST_WORK = 20'000'000;
/* A model with more is generated, and has dead rules by the hundred. */
constexpr int MOST_RULES = 1000;
constexpr int MOST_SEARCHED = 16;

typedef struct {
  const Ledger *ledger;
  const Model *model;
  const Solver *solver;
  Arena *arena;
  GPtrArray *proved; /* the safe properties */
  GArray *suspects;
  Work end;
} Inquiry;

static Suspect *suspect_at(const Inquiry *inquiry, guint index) {
  return &g_array_index(inquiry->suspects, Suspect, index);
}

/* Of Suspect. */
static GPtrArray *open_suspects(const Inquiry *inquiry) {
  GPtrArray *open = g_ptr_array_new();
  for (guint i = 0; i < inquiry->suspects->len; i++)
    if (suspect_at(inquiry, i)->lemma != nullptr && !suspect_at(inquiry, i)->is_dead)
      g_ptr_array_add(open, suspect_at(inquiry, i));
  return open;
}

static Allowance allow_part_of_the_rest(const Inquiry *inquiry, Work divisor) {
  Budget *budget = inquiry->solver->budget;
  return allowance_begin(budget, 1 + (inquiry->end - MIN(inquiry->end, budget->work)) / divisor);
}

/* The end of the rules that one statement of the source has become. */
static uint32_t end_of_statement(const Model *model, uint32_t first) {
  const Span span = model_rule(model, first)->span;
  uint32_t end = first + 1;
  while (end < model->rules->len && span.source != nullptr &&
         model_rule(model, end)->span.source == span.source &&
         model_rule(model, end)->span.offset == span.offset)
    end++;
  return end;
}

/* A rule whose very firing would violate a safe property, as `-> error` does, is meant to be dead.
 * The prover assumes those properties. */
static bool raises_error(const Inquiry *inquiry, const Rule *rule) {
  g_auto(ProofOutcome) outcome =
      prover_check_excludes(inquiry->ledger->prover, lemma_after_rule(inquiry->arena, rule));
  return outcome.status != PROOF_NOT_EXCLUDED;
}

static void suspect_silent_rules(const Inquiry *inquiry, const bool *has_fired) {
  const Model *model = inquiry->model;
  prover_assume(inquiry->ledger->prover, (const Property *const *)inquiry->proved->pdata,
                inquiry->proved->len);
  for (uint32_t first = 0, end = 0; first < model->rules->len; first = end) {
    end = end_of_statement(model, first);
    if (memchr(has_fired + first, true, end - first) != nullptr)
      continue;
    const guint n_earlier = inquiry->suspects->len;
    for (uint32_t i = first; i < end; i++) {
      const Rule *rule = model_rule(model, i);
      const Suspect suspect = suspect_of_rule(inquiry->arena, inquiry->solver, model, rule);
      if (!suspect.is_dead && raises_error(inquiry, rule)) {
        g_array_set_size(inquiry->suspects, n_earlier);
        break;
      }
      g_array_append_val(inquiry->suspects, suspect);
    }
  }
}

/* Returns whether the runs came to their own end. */
static bool find_suspects(const Inquiry *inquiry) {
  GArray *suspects = inquiry->suspects;
  for (guint i = 0; i < inquiry->proved->len; i++)
    suspect_atoms(suspects, inquiry->arena, inquiry->model, inquiry->proved->pdata[i]);
  g_autoptr(GPtrArray) patterns = g_ptr_array_new();
  for (guint i = 0; i < suspects->len; i++)
    g_ptr_array_add(patterns, (Property *)suspect_at(inquiry, i)->lemma);
  bool *has_fired = ARENA_NEW(inquiry->arena, bool, inquiry->model->rules->len);
  bool *is_met = ARENA_NEW(inquiry->arena, bool, patterns->len);
  const Allowance allowance = allow_part_of_the_rest(inquiry, 2);
  ramble(inquiry->solver, inquiry->model, patterns, has_fired, is_met);
  const bool has_ended = allowance_end(allowance);
  for (guint i = patterns->len; i-- > 0;)
    if (is_met[i])
      g_array_remove_index(suspects, i);
  suspect_silent_rules(inquiry, has_fired);
  return has_ended;
}

/* The greatest set of the lemmas from `first` on that is inductive together with those before. */
static void keep_inductive(Prover *prover, const GPtrArray *lemmas, guint first, bool *is_kept) {
  for (bool has_dropped = true; has_dropped;) {
    has_dropped = false;
    for (guint i = first; i < lemmas->len && !budget_stopped(prover_budget(prover)); i++) {
      if (!is_kept[i])
        continue;
      g_auto(ProofOutcome) outcome = prover_check_lemma(prover, lemmas->pdata[i]);
      is_kept[i] = outcome.status == PROOF_VALID;
      prover_set_assumed(prover, i, is_kept[i]);
      has_dropped |= !is_kept[i];
    }
  }
}

/* The certificate may exclude a suspect outright, or some suspects may keep each other out. */
static void convict_by_induction(const Inquiry *inquiry) {
  Prover *prover = inquiry->ledger->prover;
  g_autoptr(GPtrArray) lemmas = g_ptr_array_new();
  g_ptr_array_extend(lemmas, inquiry->ledger->result->certificate->lemmas, nullptr, nullptr);
  const guint first = lemmas->len;
  g_autoptr(GPtrArray) open = open_suspects(inquiry);
  for (guint i = 0; i < open->len; i++)
    g_ptr_array_add(lemmas, (Property *)((Suspect *)open->pdata[i])->lemma);
  prover_assume(prover, (const Property *const *)lemmas->pdata, lemmas->len);
  for (guint i = first; i < lemmas->len; i++)
    prover_set_assumed(prover, i, false);
  bool *is_kept = ARENA_NEW(inquiry->arena, bool, lemmas->len);
  for (guint i = first; i < lemmas->len; i++) {
    g_auto(ProofOutcome) outcome = prover_check_excludes(prover, lemmas->pdata[i]);
    ((Suspect *)open->pdata[i - first])->is_dead = outcome.status == PROOF_VALID;
    is_kept[i] = outcome.status != PROOF_VALID;
  }
  for (guint i = first; i < lemmas->len; i++)
    prover_set_assumed(prover, i, true);
  keep_inductive(prover, lemmas, first, is_kept);
  for (guint i = first; i < lemmas->len && !budget_stopped(inquiry->solver->budget); i++)
    ((Suspect *)open->pdata[i - first])->is_dead |= is_kept[i];
}

static void convict_by_search(const Inquiry *inquiry, Decide *decide) {
  g_autoptr(GPtrArray) open = open_suspects(inquiry);
  const Property *lemmas[MOST_SEARCHED];
  const CheckOptions options = {.form = inquiry->solver->form,
                                .properties = lemmas,
                                .n_properties = MIN(open->len, MOST_SEARCHED),
                                .skips_doubts = true,
                                .keeps_traces = true};
  for (uint32_t i = 0; i < options.n_properties; i++)
    lemmas[i] = ((Suspect *)open->pdata[i])->lemma;
  g_autoptr(Result) result = decide(inquiry->model, &options, inquiry->solver->budget);
  for (uint32_t i = 0; i < options.n_properties; i++)
    ((Suspect *)open->pdata[i])->is_dead = result->answers[i].verdict == VERDICT_SAFE;
}

/* Whether the property has another dead atom that includes this one, as `use(x) | use(y)` does. */
static bool repeats(const Inquiry *inquiry, const GArray *known, DeadAtom atom) {
  Prover *prover = inquiry->ledger->prover;
  for (guint i = known->len; i-- > 0;) {
    const DeadAtom *other = &g_array_index(known, DeadAtom, i);
    if (other->property != atom.property)
      break;
    prover_assume(prover, &other->lemma, 1);
    g_auto(ProofOutcome) outcome = prover_check_excludes(prover, atom.lemma);
    if (outcome.status == PROOF_VALID)
      return true;
  }
  return false;
}

/* A statement is dead if all its rules are, and the first stands for it. */
static void report(const Inquiry *inquiry, Doubts *doubts) {
  for (guint i = 0, end = 0; i < inquiry->suspects->len; i = end) {
    const Suspect *suspect = suspect_at(inquiry, i);
    const Rule *rule = suspect->rule;
    end = i + (rule == nullptr ? 1 : end_of_statement(inquiry->model, rule->index) - rule->index);
    bool is_dead = true;
    for (guint k = i; k < end; k++)
      is_dead &= suspect_at(inquiry, k)->is_dead;
    const DeadAtom atom = {suspect->property, suspect->lemma};
    if (is_dead && rule != nullptr)
      g_ptr_array_add(doubts->dead_rules, (Rule *)rule);
    else if (is_dead && !repeats(inquiry, doubts->dead_atoms, atom))
      g_array_append_val(doubts->dead_atoms, atom);
  }
}

static guint count_open(const Inquiry *inquiry) {
  g_autoptr(GPtrArray) open = open_suspects(inquiry);
  return open->len;
}

static void inquire(Inquiry *inquiry, Decide *decide) {
  Budget *budget = inquiry->solver->budget;
  Allowance allowance = allow_part_of_the_rest(inquiry, 1);
  const bool has_run_long = find_suspects(inquiry);
  allowance_end(allowance);
  if (has_run_long && count_open(inquiry) <= FEW_SUSPECTS)
    inquiry->end += EXTRA_FOR_FEW;
  allowance = allow_part_of_the_rest(inquiry, 1);
  if (count_open(inquiry) > 0 && budget_spend(budget, 1))
    convict_by_induction(inquiry);
  if (count_open(inquiry) > 0 && budget_spend(budget, 1))
    convict_by_search(inquiry, decide);
  allowance_end(allowance);
}

void doubts_find(Ledger *ledger, Decide *decide) {
  const Budget *budget = ledger->solver->budget;
  const Work allowed = MIN(budget->work / SHARE_OF_WORK + EXTRA_WORK, MOST_WORK);
  if (budget_stopped(budget) ||
      ledger->model->rules->len > MIN(MOST_RULES, allowed / WORK_PER_RULE))
    return;
  Result *result = ledger->result;
  g_autoptr(GPtrArray) proved = g_ptr_array_new();
  for (uint32_t i = 0; i < result->n_answers; i++)
    if (result->answers[i].verdict == VERDICT_SAFE &&
        result->answers[i].property->kind == PROPERTY_UNSAFE)
      g_ptr_array_add(proved, (Property *)result->answers[i].property);
  if (proved->len == 0)
    return;
  g_autoptr(GArray) suspects = g_array_new(false, false, sizeof(Suspect));
  Inquiry inquiry = {ledger, ledger->model, ledger->solver,        result->certificate->arena,
                     proved, suspects,      budget->work + allowed};
  inquire(&inquiry, decide);
  report(&inquiry, &result->doubts);
}

#include "search/counting/conjectures.h"

/* A longer certificate would slow every check. */
constexpr int MOST_BORROWED = 64;

static void conjecture_free(gpointer data) {
  g_clear_pointer(&((Conjecture *)data)->supports, g_ptr_array_unref);
  g_free(data);
}

Conjectures conjectures_new(Job *job) {
  return (Conjectures){.job = job,
                       .all = g_ptr_array_new_with_free_func(conjecture_free),
                       .assumed = g_ptr_array_new()};
}

void conjectures_clear(Conjectures *conjectures) {
  prover_free(conjectures->prover);
  g_ptr_array_unref(conjectures->assumed);
  g_ptr_array_unref(conjectures->all);
}

Conjecture *conjectures_add(Conjectures *conjectures, Conjecture conjecture) {
  Conjecture *added = g_memdup2(&conjecture, sizeof conjecture);
  g_ptr_array_add(conjectures->all, added);
  g_clear_pointer(&conjectures->prover, prover_free);
  return added;
}

void conjectures_drop(Conjectures *conjectures, Conjecture *conjecture) {
  conjecture->is_dropped = true;
  for (guint i = 0; i < conjectures->all->len; i++) {
    Conjecture *other = conjecture_at(conjectures->all, i);
    if (other->supports != nullptr && g_ptr_array_find(other->supports, conjecture, nullptr))
      g_clear_pointer(&other->supports, g_ptr_array_unref);
  }
  g_clear_pointer(&conjectures->prover, prover_free);
}

/* What other strategies have proved comes last, and needs no record of its use. */
static void make_prover(Conjectures *conjectures) {
  const Job *job = conjectures->job;
  g_autoptr(GPtrArray) lemmas = g_ptr_array_new();
  g_ptr_array_set_size(conjectures->assumed, 0);
  for (guint i = 0; i < conjectures->all->len; i++) {
    Conjecture *conjecture = conjecture_at(conjectures->all, i);
    if (conjecture->is_dropped)
      continue;
    g_ptr_array_add(conjectures->assumed, conjecture);
    g_ptr_array_add(lemmas, (Property *)conjecture->lemma);
  }
  const GPtrArray *proved = job->ledger->result->certificate->lemmas;
  for (guint i = 0; i < MIN(proved->len, MOST_BORROWED); i++)
    if (!g_ptr_array_find(lemmas, proved->pdata[i], nullptr))
      g_ptr_array_add(lemmas, proved->pdata[i]);
  conjectures->prover =
      prover_new(job->solver, job->model, (const Property **)lemmas->pdata, lemmas->len);
}

ProofOutcome conjectures_check(Conjectures *conjectures, Conjecture *conjecture) {
  if (conjectures->prover == nullptr)
    make_prover(conjectures);
  const ProofOutcome outcome = prover_check_lemma(conjectures->prover, conjecture->lemma);
  if (outcome.status == PROOF_STOPPED) /* what it has cached may be meaningless */
    g_clear_pointer(&conjectures->prover, prover_free);
  if (outcome.status != PROOF_VALID)
    return outcome;
  const GArray *used = prover_used_lemmas(conjectures->prover);
  conjecture->supports = g_ptr_array_new();
  for (guint i = 0; i < used->len; i++)
    if (g_array_index(used, uint32_t, i) < conjectures->assumed->len)
      g_ptr_array_add(conjecture->supports,
                      conjecture_at(conjectures->assumed, g_array_index(used, uint32_t, i)));
  return outcome;
}

Conjecture *conjectures_find_open(Conjectures *conjectures, Conjecture *root, GPtrArray *closure) {
  root->visit = ++conjectures->visit;
  g_ptr_array_add(closure, root);
  for (guint i = 0; i < closure->len; i++) {
    Conjecture *member = conjecture_at(closure, i);
    if (member->supports == nullptr)
      return member;
    for (guint j = 0; j < member->supports->len; j++) {
      Conjecture *support = conjecture_at(member->supports, j);
      if (support->visit != conjectures->visit && !support->is_certified)
        g_ptr_array_add(closure, support);
      support->visit = conjectures->visit;
    }
  }
  return nullptr;
}

bool conjectures_certify(Conjectures *conjectures, const GPtrArray *closure) {
  const Job *job = conjectures->job;
  g_autoptr(GPtrArray) lemmas = g_ptr_array_new();
  for (guint i = closure->len; i-- > 0;)
    g_ptr_array_add(lemmas, (Property *)conjecture_at(closure, i)->lemma);
  Claim root = {.property = conjecture_at(closure, 0)->lemma, .is_open = true};
  if (!ledger_prove(job->ledger, &root, lemmas))
    return false;
  for (guint i = 0; i < closure->len; i++) {
    Conjecture *member = conjecture_at(closure, i);
    member->is_certified = true;
    if (member->lemma->kind == PROPERTY_BOUND)
      bounds_assume(job->bounds, member->lemma);
    if (member->claim != nullptr && member->claim->is_open)
      ledger_prove(job->ledger, member->claim, lemmas);
  }
  return true;
}

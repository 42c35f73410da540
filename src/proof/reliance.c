#include "proof/reliance.h"

#include "proof/list_table.h"

/* Finding out why a proof fails can cost far more than the proof did. */
constexpr int RETRY_FACTOR = 8;
constexpr int RETRY_EXTRA = 50000;

/* A lemma or a goal. */
typedef struct {
  const Property *property;
  const uint32_t *uses; /* lemmas */
  uint32_t n_uses;
  bool is_checked;
  bool is_needed;
  Work cost;
} Entry;

struct Reliance {
  Prover *prover;
  Arena *arena;
  Entry *entries; /* the lemmas, and then the goals */
  uint32_t n_lemmas;
  uint32_t n_entries;
};

Reliance *reliance_new(Prover *prover, const GPtrArray *lemmas, uint32_t n_trusted,
                       const GPtrArray *goals) {
  Reliance *reliance = g_new(Reliance, 1);
  Arena *arena = arena_new();
  const uint32_t n_entries = lemmas->len + goals->len;
  *reliance = (Reliance){prover, arena, ARENA_NEW(arena, Entry, n_entries), lemmas->len, n_entries};
  for (uint32_t i = 0; i < n_entries; i++)
    reliance->entries[i] =
        (Entry){.property = i < lemmas->len ? lemmas->pdata[i] : goals->pdata[i - lemmas->len],
                .is_checked = i < n_trusted};
  prover_assume(prover, (const Property *const *)lemmas->pdata, lemmas->len);
  return reliance;
}

void reliance_free(Reliance *reliance) {
  arena_free(reliance->arena);
  g_free(reliance);
}

bool reliance_needs(const Reliance *reliance, uint32_t lemma) {
  return reliance->entries[lemma].is_needed;
}

/* A failure leaves the entry's earlier proof in place. */
static ProofStatus check_entry(Reliance *reliance, uint32_t index) {
  Entry *entry = &reliance->entries[index];
  const Budget *budget = prover_budget(reliance->prover);
  const Work start = budget->work;
  g_auto(ProofOutcome) outcome = index < reliance->n_lemmas
                                     ? prover_check_lemma(reliance->prover, entry->property)
                                     : prover_check_excludes(reliance->prover, entry->property);
  if (outcome.status == PROOF_VALID) {
    const GArray *used = prover_used_lemmas(reliance->prover);
    entry->uses = ARENA_COPY(reliance->arena, uint32_t, used->data, used->len);
    entry->n_uses = used->len;
    entry->is_checked = true;
    entry->cost = budget->work - start;
  }
  return outcome.status;
}

ProofStatus reliance_check(Reliance *reliance) {
  g_autofree uint32_t *queue = g_new(uint32_t, reliance->n_entries);
  uint32_t n_queued = 0;
  for (uint32_t i = 0; i < reliance->n_entries; i++) {
    reliance->entries[i].is_needed = i >= reliance->n_lemmas;
    if (reliance->entries[i].is_needed)
      queue[n_queued++] = i;
  }
  for (uint32_t next = 0; next < n_queued; next++) {
    const Entry *entry = &reliance->entries[queue[next]];
    const ProofStatus status = entry->is_checked ? PROOF_VALID : check_entry(reliance, queue[next]);
    if (status != PROOF_VALID)
      return status;
    for (uint32_t i = 0; i < entry->n_uses; i++) {
      if (!reliance->entries[entry->uses[i]].is_needed)
        queue[n_queued++] = entry->uses[i];
      reliance->entries[entry->uses[i]].is_needed = true;
    }
  }
  return PROOF_VALID;
}

static void note_uses(const Reliance *reliance, uint32_t user, ListTable *users) {
  const Entry *entry = &reliance->entries[user];
  for (uint32_t i = 0; i < entry->n_uses; i++)
    g_array_append_val(list_table_open(users, entry->uses[i], sizeof(uint32_t)), user);
}

static bool still_uses(const Entry *user, uint32_t lemma) {
  for (uint32_t i = 0; user->is_needed && i < user->n_uses; i++)
    if (user->uses[i] == lemma)
      return true;
  return false;
}

/* `users` may list a proof that no longer uses the lemma. */
static bool do_without(Reliance *reliance, uint32_t lemma, ListTable *users) {
  Budget *budget = prover_budget(reliance->prover);
  prover_set_assumed(reliance->prover, lemma, false);
  for (uint32_t i = 0; i < list_table_length(users, lemma); i++) {
    const uint32_t user = g_array_index(users->lists[lemma], uint32_t, i);
    if (user == lemma || !still_uses(&reliance->entries[user], lemma))
      continue;
    const Allowance allowance =
        allowance_begin(budget, RETRY_FACTOR * reliance->entries[user].cost + RETRY_EXTRA);
    const ProofStatus status = check_entry(reliance, user);
    allowance_end(allowance);
    if (status != PROOF_VALID) {
      prover_set_assumed(reliance->prover, lemma, true);
      return false;
    }
    note_uses(reliance, user, users);
  }
  reliance->entries[lemma].is_needed = false;
  return true;
}

/* Only needed lemmas are assumed, so no new one has to be checked. */
static bool drop_some(Reliance *reliance) {
  Budget *budget = prover_budget(reliance->prover);
  ListTable users = list_table_new(reliance->n_lemmas);
  for (uint32_t i = 0; i < reliance->n_entries; i++) {
    if (reliance->entries[i].is_needed)
      note_uses(reliance, i, &users);
    else
      prover_set_assumed(reliance->prover, i, false);
  }
  bool has_dropped = false;
  for (uint32_t i = reliance->n_lemmas; i-- > 0 && budget_spend(budget, 5);)
    has_dropped |= reliance->entries[i].is_needed && do_without(reliance, i, &users);
  list_table_clear(&users);
  return has_dropped;
}

void reliance_minimise(Reliance *reliance) {
  for (bool has_dropped = true; has_dropped;) {
    has_dropped = drop_some(reliance);
    reliance_check(reliance);
  }
}

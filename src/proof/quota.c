#include "proof/quota.h"

/* `sign * term <= 0` */
static Quota quota_of_term(Arena *arena, const Bound *bound, Term term, Number sign) {
  Weight *weights = ARENA_NEW(arena, Weight, term.size);
  Quota quota = {.weights = weights,
                 .n_weights = term.size,
                 .maximum = number_negate(number_multiply(sign, term.constant)),
                 .has_only_whole_kinds = true};
  for (uint32_t i = 0; i < term.size; i++) {
    weights[i] = (Weight){bound->measures[term.monomials[i].variable].kind,
                          number_multiply(sign, term.monomials[i].coefficient)};
    quota.n_negative += number_sign(weights[i].weight) < 0;
    quota.has_only_whole_kinds &= kind_is_whole(weights[i].kind);
  }
  return quota;
}

static bool compares_counts(const Bound *bound, const Formula *formula) {
  if (formula->kind != FORMULA_LITERAL)
    return false;
  const Literal *literal = &formula->literal;
  for (uint32_t i = 0; i < literal_size(literal); i++)
    if (bound->measures[literal_variable(literal, i)].is_sum)
      return false;
  return literal->relation == RELATION_AT_MOST || literal->relation == RELATION_EQUAL;
}

Quotas quotas_of_bound(Arena *arena, const Bound *bound) {
  uint32_t n_conjuncts = conjunct_count(bound->formula);
  Quota *items = ARENA_NEW(arena, Quota, 2 * n_conjuncts);
  Quotas quotas = {items, 0, true, true};
  for (uint32_t i = 0; i < n_conjuncts; i++) {
    const Formula *conjunct = conjunct_at(bound->formula, i);
    if (!compares_counts(bound, conjunct)) {
      quotas.say_all = quotas.is_complete = false;
      continue;
    }
    Term term = literal_term(arena, &conjunct->literal);
    items[quotas.size++] = quota_of_term(arena, bound, term, NUMBER_ONE);
    if (conjunct->literal.relation == RELATION_EQUAL)
      items[quotas.size++] = quota_of_term(arena, bound, term, NUMBER_MINUS_ONE);
    quotas.is_complete &= items[quotas.size - 1].has_only_whole_kinds;
  }
  return quotas;
}

static Number weight_of_side(const Number *weights, Multiset side) {
  Number total = NUMBER_ZERO;
  for (uint32_t i = 0; i < side.n_counts; i++)
    total = number_add(total, number_multiply(weights[side.counts[i].predicate],
                                              number_from_int(side.counts[i].copies)));
  for (uint32_t i = 0; i < side.n_atoms; i++)
    total = number_add(total, weights[side.atoms[i].predicate->id]);
  return total;
}

static Number weight_of_atom(const Number *weights, Atom atom) {
  return atom.predicate == nullptr ? NUMBER_ZERO : weights[atom.predicate->id];
}

static bool is_feeder(const Number *weights, const Broadcast *broadcast) {
  for (uint32_t i = 0; i < broadcast->n_outcomes; i++)
    if (number_compare(weight_of_atom(weights, broadcast->outcomes[i].to),
                       weight_of_atom(weights, broadcast->from)) > 0)
      return true;
  return false;
}

bool quota_is_kept(const Quota *quota, const Number *weights, const Transition *transition,
                   GArray *feeders) {
  Number right = weight_of_side(weights, transition->right);
  bool right_fits = number_compare(right, quota->maximum) <= 0;
  if (transition->initial != nullptr) {
    for (uint32_t i = 0; i < transition->n_origins; i++)
      right_fits &= number_sign(weight_of_atom(weights, transition->origins[i].to)) <= 0;
    return right_fits;
  }
  /* A trap that the right side marks, or a rule that the quota itself forbids. */
  if (quota->n_negative == quota->n_weights && right_fits)
    return true;
  Number left = weight_of_side(weights, transition->left);
  if (quota->n_negative == 0 && number_compare(left, quota->maximum) > 0)
    return true;
  const Rule *rule = transition->rule;
  for (uint32_t i = 0; i < rule->n_broadcasts; i++)
    if (is_feeder(weights, &rule->broadcasts[i]))
      g_array_append_val(feeders, rule->broadcasts[i].from.predicate->id);
  return number_compare(right, left) <= 0;
}

/* A quota, with the least value of its sum that one query has found so far. */
typedef struct {
  uint64_t query;
  Number least;
  Number maximum;
  uint32_t n_unbounded; /* negative weights whose counts have no upper bound */
  uint32_t n_negative;
  const Lemma *bound;
} Account;

typedef struct {
  uint32_t account;
  Number weight;
  const Kind *kind;
} Entry;

/* A quota with a narrower kind has its positive weights both in `positive`, for its whole kinds,
 * and in `narrower`, for all. */
struct QuotaIndex {
  GArray *accounts;
  ListTable positive;
  ListTable negative;
  ListTable narrower;
  bool has_narrower;
  uint64_t query;
};

QuotaIndex *quota_index_new(const Model *model) {
  uint32_t size = model->predicates->len;
  QuotaIndex *index = g_new(QuotaIndex, 1);
  *index = (QuotaIndex){.accounts = g_array_new(FALSE, FALSE, sizeof(Account)),
                        .positive = list_table_new(size),
                        .negative = list_table_new(size),
                        .narrower = list_table_new(size)};
  return index;
}

void quota_index_free(QuotaIndex *index) {
  g_array_unref(index->accounts);
  list_table_clear(&index->positive);
  list_table_clear(&index->negative);
  list_table_clear(&index->narrower);
  g_free(index);
}

static void add_entry(ListTable *table, Entry entry) {
  g_array_append_val(list_table_open(table, entry.kind->predicate->id, sizeof(Entry)), entry);
}

void quota_index_add(QuotaIndex *index, const Quota *quota, const Lemma *bound) {
  for (uint32_t i = 0; i < quota->n_weights; i++) {
    Entry entry = {index->accounts->len, quota->weights[i].weight, &quota->weights[i].kind};
    bool is_positive = number_sign(entry.weight) > 0;
    if (kind_is_whole(*entry.kind))
      add_entry(is_positive ? &index->positive : &index->negative, entry);
    if (is_positive && !quota->has_only_whole_kinds)
      add_entry(&index->narrower, entry);
  }
  index->has_narrower |= !quota->has_only_whole_kinds;
  Account account = {.maximum = quota->maximum, .n_negative = quota->n_negative, .bound = bound};
  g_array_append_val(index->accounts, account);
}

/* Once all negative weights are in, the sum only grows. Returns the bound if that breaks it. */
static inline const Lemma *charge(QuotaIndex *index, const Entry *entry, Copies copies) {
  Account *account = &g_array_index(index->accounts, Account, entry->account);
  if (account->query != index->query) {
    account->query = index->query;
    account->least = NUMBER_ZERO;
    account->n_unbounded = account->n_negative;
  }
  account->least =
      number_add(account->least, number_multiply(entry->weight, number_from_int(copies)));
  account->n_unbounded -= number_sign(entry->weight) < 0;
  bool is_broken = account->n_unbounded == 0 &&
                   number_compare(account->least, account->maximum) > 0 &&
                   account->bound->is_assumed;
  return is_broken ? account->bound : nullptr;
}

static Copies core_atoms_surely_of(const Obligation *obligation, const Conjunction *conjunction,
                                   Kind kind) {
  Copies count = 0;
  for (uint32_t i = 0; i < obligation->n_core; i++) {
    Atom atom = obligation_atom(obligation, i).atom;
    bool is_inside = atom.predicate == kind.predicate;
    for (uint32_t f = 0; is_inside && f < atom.predicate->arity; f++)
      is_inside = !sort_is_finite(atom.predicate->fields[f].sort) ||
                  (conjunction_values(conjunction, atom.arguments[f]) & ~kind.values[f]) == 0;
    count += is_inside;
  }
  return count;
}

static const Lemma *charge_all(QuotaIndex *index, const ListTable *table, Count count,
                               const Obligation *obligation, const Conjunction *conjunction) {
  uint32_t size = list_table_length(table, count.predicate);
  for (uint32_t i = 0; i < size; i++) {
    const Entry *entry = &g_array_index(table->lists[count.predicate], Entry, i);
    Copies copies = conjunction == nullptr || entry->kind->values == nullptr
                        ? count.copies
                        : core_atoms_surely_of(obligation, conjunction, *entry->kind);
    const Lemma *broken = charge(index, entry, copies);
    if (broken != nullptr)
      return broken;
  }
  budget_spend(obligation->budget, size / 2);
  return nullptr;
}

const Lemma *quota_index_refute(QuotaIndex *index, const Obligation *obligation,
                                const Conjunction *conjunction) {
  if (index->accounts->len == 0 || (conjunction != nullptr && !index->has_narrower))
    return nullptr;
  index->query++;
  const Lemma *broken = nullptr;
  for (uint32_t i = 0; broken == nullptr && i < obligation->n_exact; i++) {
    Count count = {obligation->exact[i], obligation_core_count(obligation, obligation->exact[i])};
    broken = charge_all(index, &index->negative, count, obligation, nullptr);
  }
  const ListTable *table = conjunction == nullptr ? &index->positive : &index->narrower;
  for (uint32_t i = 0; broken == nullptr && i < obligation->n_tally; i++)
    broken = charge_all(index, table, obligation->tally[i], obligation, conjunction);
  return broken;
}

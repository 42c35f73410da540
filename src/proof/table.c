#include "proof/table.h"

#include "proof/glance.h"

/* Sums of as many of these as there can be predicates do not overflow. */
#define MAX_FINITE (MAX_COPIES / 100)

typedef struct {
  const Bound *bound;
  Arena *scratch;
  bool *is_tracked;
  Stretch *common;     /* by predicate: what the conjuncts beside the rows say */
  Stretch *current;    /* by predicate: the row at hand */
  PredicateId *listed; /* tracked, and not always without atoms */
  uint32_t n_listed;
} TableReader;

static PredicateId predicate_at(const TableReader *reader, Variable variable) {
  return reader->bound->measures[variable].kind.predicate->id;
}

static bool narrow_to_zero(const TableReader *reader, Stretch *box, const Literal *literal) {
  const Term term = literal_term(reader->scratch, literal);
  for (uint32_t i = 0; i < term.size; i++) {
    if (number_sign(term.monomials[i].coefficient) < 0)
      return false;
    box[predicate_at(reader, term.monomials[i].variable)].most = 0;
  }
  return number_is_zero(term.constant);
}

/* False unless the formula is a range of one count, or says that a sum of counts is zero. */
static bool narrow(const TableReader *reader, Stretch *box, const Formula *formula) {
  const Literal *literal = &formula->literal;
  if (formula->kind != FORMULA_LITERAL ||
      (literal->relation != RELATION_AT_MOST && literal->relation != RELATION_EQUAL))
    return false;
  if (literal->kind == LITERAL_LINEAR)
    return narrow_to_zero(reader, box, literal);
  const Copies constant = number_small_value(literal->constant);
  if (literal_size(literal) != 1 || !number_is_small(literal->constant) ||
      ABS(constant) > MAX_FINITE)
    return false;
  const bool is_upper = literal->x != NO_VARIABLE;
  const Copies value = is_upper ? constant : -constant;
  Stretch *stretch = &box[predicate_at(reader, literal_variable(literal, 0))];
  if (is_upper || literal->relation == RELATION_EQUAL)
    stretch->most = MIN(stretch->most, value);
  if (!is_upper || literal->relation == RELATION_EQUAL)
    stretch->least = MAX(stretch->least, value);
  return true;
}

/* False also if the row is empty, or asks for atoms that the common conjuncts forbid. */
static bool read_row(TableReader *reader, const Formula *formula, Arena *arena, TableRow *row) {
  for (uint32_t i = 0; i < reader->n_listed; i++)
    reader->current[reader->listed[i]] = reader->common[reader->listed[i]];
  for (uint32_t i = 0; i < conjunct_count(formula); i++) {
    const Formula *conjunct = conjunct_at(formula, i);
    if (!narrow(reader, reader->current, conjunct))
      return false;
    const Stretch *first =
        &reader->current[predicate_at(reader, literal_variable(&conjunct->literal, 0))];
    if (first->least > first->most)
      return false;
  }
  uint32_t size = 0;
  for (uint32_t i = 0; i < reader->n_listed; i++) {
    if (reader->current[reader->listed[i]].least > reader->current[reader->listed[i]].most)
      return false;
    size += reader->current[reader->listed[i]].most > 0;
  }
  Stretch *items = ARENA_NEW(arena, Stretch, size);
  *row = (TableRow){items, size};
  for (uint32_t i = 0; i < reader->n_listed; i++)
    if (reader->current[reader->listed[i]].most > 0)
      *items++ = reader->current[reader->listed[i]];
  return true;
}

/* Returns the one disjunction among the conjuncts, or `true` for none; null if it is no table. */
static const Formula *read_common(TableReader *reader, uint32_t n_predicates) {
  const Formula *rows = &formula_true;
  for (PredicateId id = 0; id < n_predicates; id++)
    reader->common[id] = (Stretch){id, 0, ANY_NUMBER};
  for (uint32_t i = 0; i < conjunct_count(reader->bound->formula); i++) {
    const Formula *conjunct = conjunct_at(reader->bound->formula, i);
    if (conjunct->kind == FORMULA_OR && rows == &formula_true)
      rows = conjunct;
    else if (!narrow(reader, reader->common, conjunct))
      return nullptr;
  }
  for (Variable v = 0; v < reader->bound->scope.size; v++)
    reader->is_tracked[predicate_at(reader, v)] = true;
  for (PredicateId id = 0; id < n_predicates; id++) {
    if (reader->common[id].least > reader->common[id].most)
      return nullptr;
    if (reader->is_tracked[id] && reader->common[id].most > 0)
      reader->listed[reader->n_listed++] = id;
  }
  return rows;
}

const Table *table_of_bound(Arena *arena, const Model *model, const Bound *bound, Budget *budget) {
  const uint32_t n_predicates = model->predicates->len;
  if (bound->formula->kind == FORMULA_LITERAL)
    return nullptr;
  for (PredicateId id = 0; id < n_predicates; id++)
    if (model_predicate(model, id)->arity > 0)
      return nullptr;
  g_autoptr(Arena) scratch = arena_new();
  TableReader reader = {.bound = bound,
                        .scratch = scratch,
                        .is_tracked = ARENA_NEW(arena, bool, n_predicates),
                        .common = ARENA_NEW(scratch, Stretch, n_predicates),
                        .current = ARENA_NEW(scratch, Stretch, n_predicates),
                        .listed = ARENA_NEW(scratch, PredicateId, n_predicates)};
  const Formula *formula = read_common(&reader, n_predicates);
  if (formula == nullptr)
    return nullptr;
  const uint32_t n_rows = formula == &formula_true ? 1 : formula->n_children;
  TableRow *rows = ARENA_NEW(arena, TableRow, n_rows);
  for (uint32_t i = 0; i < n_rows; i++)
    if (!read_row(&reader, formula == &formula_true ? formula : formula->children[i], arena,
                  &rows[i]))
      return nullptr;
  budget_spend(budget, n_predicates + (Work)n_rows * reader.n_listed);
  const Table table = {reader.is_tracked, rows, n_rows};
  return ARENA_COPY(arena, Table, &table, 1);
}

Stretch table_stretch(const Table *table, TableRow row, PredicateId predicate) {
  uint32_t low = 0;
  for (uint32_t high = row.size; low < high;) {
    const uint32_t middle = low + (high - low) / 2;
    if (row.items[middle].predicate < predicate)
      low = middle + 1;
    else
      high = middle;
  }
  if (low < row.size && row.items[low].predicate == predicate)
    return row.items[low];
  return (Stretch){predicate, 0, table->is_tracked[predicate] ? 0 : ANY_NUMBER};
}

static bool row_misses(const Table *table, TableRow row, const Pattern *pattern) {
  const Multiset *multiset = &pattern->multiset;
  for (uint32_t i = 0; i < multiset->n_counts; i++)
    if (table_stretch(table, row, multiset->counts[i].predicate).most < multiset->counts[i].copies)
      return true;
  for (uint32_t i = 0; i < pattern->n_absences; i++) {
    const PredicateId id = pattern->absences[i].predicate->id;
    if (table_stretch(table, row, id).least > counts_find(multiset->counts, multiset->n_counts, id))
      return true;
  }
  return false;
}

static bool row_is_within(const Table *table, TableRow row, const Bound *bound, Number *values) {
  for (Variable v = 0; v < bound->scope.size; v++) {
    const Stretch stretch = table_stretch(table, row, bound->measures[v].kind.predicate->id);
    if (stretch.least != stretch.most)
      return false;
    values[v] = number_from_int(stretch.least);
  }
  return formula_holds(bound->formula, values);
}

bool table_excludes(const Table *table, const Property *property, Budget *budget) {
  const bool is_bound = property->kind == PROPERTY_BOUND;
  const uint32_t size = is_bound ? property->bound.scope.size : property->pattern.multiset.n_counts;
  g_autofree Number *values = g_new(Number, size);
  for (uint32_t i = 0; i < table->n_rows; i++)
    if (!budget_spend(budget, 1 + 2 * (Work)size) ||
        !(is_bound ? row_is_within(table, table->rows[i], &property->bound, values)
                   : row_misses(table, table->rows[i], &property->pattern)))
      return false;
  return true;
}

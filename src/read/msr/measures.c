#include "read/msr/measures.h"

#include "base/hash.h"
#include "read/msr/atoms.h"
#include "read/msr/shared.h"

#include <string.h>

struct Measures {
  Scope scope;
  GArray *all;        /* of Measure, by variable */
  GHashTable *lookup; /* of Entry */
};

typedef struct {
  Measure measure;
  Variable variable;
} Entry;

static guint entry_hash(gconstpointer data) {
  const Measure *measure = &((const Entry *)data)->measure;
  const Predicate *predicate = measure->kind.predicate;
  guint hash = predicate->id + (measure->is_sum ? (measure->field + 1) << 20 : 0);
  for (uint32_t i = 0; i < predicate->arity; i++) {
    if (sort_is_finite(predicate->fields[i].sort))
      hash = hash_mix(hash, kind_values(measure->kind, i));
  }
  return hash;
}

static gboolean entry_equal(gconstpointer a, gconstpointer b) {
  return measure_equal(((const Entry *)a)->measure, ((const Entry *)b)->measure);
}

/* The predicate that an expression is, if it is nothing more. */
static Word as_predicate(const Expression *expression) {
  if (expression->kind == EXPRESSION_NAME)
    return (Word){.name = expression->name, .span = expression->span};
  if (expression->kind == EXPRESSION_ATOM && expression->atom->n_arguments == 0)
    return expression->atom->predicate;
  return (Word){};
}

/* A kind of a predicate `sum` has no predicate among its arguments. */
static bool is_sum(const Reader *reader, const AtomSyntax *atom) {
  const Name *name = atom->predicate.name;
  return strcmp(name->text, "sum") == 0 && (reader_meaning(reader, name)->predicate == nullptr ||
                                            as_predicate(atom->arguments->value).name != nullptr);
}

/* By its name or its position; the arity after a failure. */
static uint32_t summed_field(Reader *reader, const Predicate *predicate, const Expression *which) {
  if (which->kind == EXPRESSION_NAME)
    return resolve_field(reader, predicate, as_predicate(which));
  for (uint32_t i = 0; which->kind == EXPRESSION_CONSTANT && i < predicate->arity; i++)
    if (g_strcmp0(predicate->fields[i].name, which->name->text) == 0)
      return i;
  Operand operand = evaluate_term(reader, (Context){}, which);
  if (operand.sort == nullptr)
    return predicate->arity;
  Number position = operand.term.constant;
  if (!sort_is_finite(operand.sort) && number_is_small(position) && number_sign(position) > 0 &&
      number_small_value(position) <= predicate->arity)
    return (uint32_t)number_small_value(position) - 1;
  reader_fail(reader, which->span, "'%s' has no such argument; it has %u, counted from 1",
              predicate->name, predicate->arity);
  return predicate->arity;
}

static Measure sum_of(Reader *reader, const Predicate *predicate, uint32_t field, Span span) {
  if (!sort_is_numeric(predicate->fields[field].sort)) {
    reader_fail(reader, span, "wrong sort: %s is of sort %s, which has no sums",
                describe_field(reader, predicate, field), predicate->fields[field].sort->name);
    return (Measure){};
  }
  return (Measure){.kind = {.predicate = predicate}, .is_sum = true, .field = field};
}

static Measure resolve_sum(Reader *reader, const Expression *sum) {
  const Argument *first = sum->atom->arguments;
  Word name = as_predicate(first->value);
  if (sum->atom->n_arguments != 2 || name.name == nullptr || first->field.name != nullptr ||
      first->next->field.name != nullptr) {
    reader_fail(reader, sum->span, "a sum takes a predicate and a position, as in 'sum(p, 1)'");
    return (Measure){};
  }
  const Predicate *predicate = reader_find_predicate(reader, name);
  if (predicate == nullptr)
    return (Measure){};
  uint32_t field = summed_field(reader, predicate, first->next->value);
  if (field == predicate->arity)
    return (Measure){};
  return sum_of(reader, predicate, field, sum->span);
}

static Measure resolve_measure(Reader *reader, const Expression *expression) {
  if (expression->kind == EXPRESSION_CONSTANT) {
    /* A shared variable is the sum over its one atom. */
    const Name *name = reader_meaning(reader, expression->name)->shared->predicate;
    return sum_of(reader, reader_meaning(reader, name)->predicate, 0, expression->span);
  }
  if (expression->kind == EXPRESSION_NAME || expression->atom->n_arguments == 0)
    return (Measure){.kind.predicate = reader_find_predicate(reader, as_predicate(expression))};
  if (is_sum(reader, expression->atom))
    return resolve_sum(reader, expression);
  return (Measure){.kind = resolve_kind(reader, expression->atom)};
}

Variable measures_variable(Measures *measures, Reader *reader, const Expression *expression) {
  Entry entry = {.measure = resolve_measure(reader, expression)};
  if (entry.measure.kind.predicate == nullptr)
    return NO_VARIABLE;
  const Entry *known = g_hash_table_lookup(measures->lookup, &entry);
  if (known != nullptr)
    return known->variable;
  entry.variable = scope_add(&measures->scope, nullptr, measure_sort(entry.measure));
  g_array_append_val(measures->all, entry.measure);
  g_hash_table_add(measures->lookup, ARENA_COPY(reader->scratch, Entry, &entry, 1));
  return entry.variable;
}

Bound build_bound(Reader *reader, const Expression *formula) {
  g_autoptr(GArray) all = g_array_sized_new(FALSE, FALSE, sizeof(Measure), 1);
  g_autoptr(GHashTable) lookup = g_hash_table_new(entry_hash, entry_equal);
  Measures measures = {.scope = {.arena = reader->arena}, .all = all, .lookup = lookup};
  Context context = {.scope = &measures.scope, .measures = &measures};
  Bound bound = {.formula = evaluate_formula(reader, context, formula)};
  bound.scope = measures.scope;
  bound.measures = ARENA_COPY(reader->arena, Measure, all->data, all->len);
  return bound;
}

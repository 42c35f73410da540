#include "read/msr/atoms.h"

#include "base/suggest.h"
#include "read/msr/maxima.h"

#include <inttypes.h>
#include <string.h>

const char *describe_field(Reader *reader, const Predicate *predicate, uint32_t field) {
  const char *name = predicate->fields[field].name;
  if (name == nullptr)
    return arena_printf(reader->scratch, "argument %u of '%s'", field + 1, predicate->name);
  return arena_printf(reader->scratch, "the field '%s' of '%s'", name, predicate->name);
}

/* Advice that shows the predicate's fields, and where they come from. */
static void hint_signature(Reader *reader, const Predicate *predicate) {
  if (diagnostics_dropped_last(reader->diagnostics))
    return;
  g_autoptr(GString) text = g_string_new(predicate->name);
  for (uint32_t i = 0; i < predicate->arity; i++) {
    const Field *field = &predicate->fields[i];
    g_string_append(text, i == 0 ? "(" : ", ");
    if (field->name != nullptr)
      g_string_append_printf(text, "%s: ", field->name);
    g_string_append_printf(text, "%s%s", field->sort->name, i + 1 == predicate->arity ? ")" : "");
  }
  if (predicate->span.source == nullptr || reader->is_certificate)
    diagnostics_hint(reader->diagnostics, "it is '%s'", text->str);
  else
    diagnostics_hint(reader->diagnostics, "line %u makes it '%s'",
                     span_position(predicate->span).line, text->str);
}

uint32_t resolve_field(Reader *reader, const Predicate *predicate, Word name) {
  for (uint32_t i = 0; i < predicate->arity; i++) {
    if (g_strcmp0(predicate->fields[i].name, name.name->text) == 0)
      return i;
  }
  if (!reader_fail(reader, name.span, "'%s' has no field '%s'", predicate->name, name.name->text))
    return predicate->arity;
  Suggestion suggestion = {.typed = name.name->text};
  for (uint32_t i = 0; i < predicate->arity; i++) {
    if (predicate->fields[i].name != nullptr)
      suggestion_consider(&suggestion, predicate->fields[i].name);
  }
  diagnostics_suggest(reader->diagnostics, suggestion.best);
  if (suggestion.best == nullptr)
    hint_signature(reader, predicate);
  return predicate->arity;
}

static bool place_named_arguments(Reader *reader, const Predicate *predicate,
                                  const Argument *argument, const Expression **values) {
  for (; argument != nullptr; argument = argument->next) {
    if (argument->field.name == nullptr) {
      reader_fail(reader, argument->value->span, "after a named argument, all must be named");
      return false;
    }
    uint32_t field = resolve_field(reader, predicate, argument->field);
    if (field == predicate->arity)
      return false;
    if (values[field] != nullptr) {
      reader_fail(reader, argument->field.span, "%s is given twice",
                  describe_field(reader, predicate, field));
      return false;
    }
    values[field] = argument->value;
  }
  return true;
}

static bool place_arguments(Reader *reader, const Predicate *predicate, const AtomSyntax *atom,
                            const Expression **values) {
  const Argument *argument = atom->arguments;
  uint32_t n_placed = 0;
  for (; argument != nullptr && argument->field.name == nullptr && n_placed < predicate->arity;
       argument = argument->next)
    values[n_placed++] = argument->value;
  if (argument != nullptr && argument->field.name != nullptr)
    return place_named_arguments(reader, predicate, argument, values);
  if (atom->n_arguments == predicate->arity)
    return true;
  reader_fail(reader, atom->predicate.span, "wrong arity: '%s' takes %u argument%s, not %u",
              predicate->name, predicate->arity, predicate->arity == 1 ? "" : "s",
              atom->n_arguments);
  hint_signature(reader, predicate);
  return false;
}

static Copies evaluate_copies(Reader *reader, const AtomSyntax *atom) {
  if (atom->copies == nullptr)
    return 1;
  Operand operand = evaluate_term(reader, (Context){}, atom->copies);
  Number copies = operand.term.constant;
  Copies limit = atom->n_arguments == 0 ? MAX_COPIES : MAX_ATOMS;
  if (operand.sort == nullptr)
    return 1;
  if (sort_is_finite(operand.sort) || !sort_contains(&sort_nat, copies))
    reader_fail(reader, atom->copies->span, "the number of copies must be a natural number");
  else if (number_compare(copies, number_from_int(limit)) > 0)
    reader_fail(reader, atom->copies->span, "the limit is %" PRId64 " copies of an atom%s", limit,
                atom->n_arguments == 0 ? "" : " with arguments");
  else
    return number_small_value(copies);
  return 1;
}

ResolvedAtom resolve_atom(Reader *reader, const AtomSyntax *atom) {
  const Predicate *predicate = reader_find_predicate(reader, atom->predicate);
  Copies copies = evaluate_copies(reader, atom);
  if (predicate == nullptr)
    return (ResolvedAtom){};
  const Expression **values = ARENA_NEW(reader->scratch, const Expression *, predicate->arity);
  if (!place_arguments(reader, predicate, atom, values))
    return (ResolvedAtom){};
  return (ResolvedAtom){.predicate = predicate, .values = values, .copies = copies};
}

/* Whether it is a number as one writes it: `3`, `-3`, `1/3`. */
static bool is_numeral(const Expression *expression) {
  if (expression->kind != EXPRESSION_NEGATIVE && expression->kind != EXPRESSION_PRODUCT)
    return expression->kind == EXPRESSION_NUMBER;
  const Expression *part = expression->operands;
  while (part != nullptr && is_numeral(part))
    part = part->next;
  return part == nullptr;
}

Operand evaluate_argument(Reader *reader, Context context, ResolvedAtom atom, uint32_t field) {
  const Expression *value = atom.values[field];
  const Sort *sort = atom.predicate->fields[field].sort;
  Operand operand = evaluate_term(reader, context, value);
  if (operand.sort == nullptr)
    return operand;
  bool is_compatible = sorts_are_compatible(operand.sort, sort);
  if (is_compatible && (!is_numeral(value) || sort_contains(sort, operand.term.constant)))
    return operand;
  reader_fail(reader, value->span, "wrong sort: %s is of sort %s, but this is %s",
              describe_field(reader, atom.predicate, field), sort->name,
              is_compatible ? "not" : describe_sort(reader, operand.sort));
  hint_signature(reader, atom.predicate);
  diagnostics_hint(reader->diagnostics, "'pred' sets a predicate's sorts");
  return (Operand){};
}

Kind resolve_kind(Reader *reader, const AtomSyntax *atom) {
  ResolvedAtom resolved = resolve_atom(reader, atom);
  const Predicate *predicate = resolved.predicate;
  if (predicate == nullptr)
    return (Kind){};
  ValueSet *values = ARENA_NEW(reader->arena, ValueSet, predicate->arity);
  Kind kind = {.predicate = predicate};
  for (uint32_t i = 0; i < predicate->arity; i++) {
    const Expression *value = resolved.values[i];
    const Sort *sort = predicate->fields[i].sort;
    if (value == nullptr || value->kind == EXPRESSION_ANY) {
      values[i] = sort_is_finite(sort) ? sort_all_values(sort) : 0;
    } else if (sort_is_finite(sort) &&
               (value->kind == EXPRESSION_CONSTANT || value->kind == EXPRESSION_TRUTH)) {
      values[i] = value_set_of(evaluate_argument(reader, (Context){}, resolved, i).term.constant);
      kind.values = values;
    } else {
      reader_fail(reader, value->span,
                  "in an absence or a bound, an argument is '_', or a value of an enum or 'bool'");
    }
  }
  return kind;
}

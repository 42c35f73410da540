#include "read/msr/terms.h"

#include "read/msr/maxima.h"
#include "read/msr/measures.h"

static const Operand no_operand = {};

const char *describe_sort(Reader *reader, const Sort *sort) {
  return !sort_is_numeric(sort) ? arena_printf(reader->scratch, "of sort %s", sort->name)
                                : "a number";
}

static Operand constant_operand(const Sort *sort, Number value) {
  return (Operand){.term = term_of_constant(value), .sort = sort};
}

static void settle_constant(Reader *reader, Word name, Meaning *meaning) {
  Operand operand = no_operand;
  meaning->state = VALUE_EVALUATING;
  if (reader->depth > MAX_NESTING)
    reader_fail(reader, name.span, "too many constants wait for '%s'; declare it before them",
                name.name->text);
  else
    operand = evaluate_term(reader, (Context){}, meaning->definition);
  meaning->state = operand.sort == nullptr ? VALUE_FAULTY : VALUE_KNOWN;
  meaning->sort = operand.sort;
  meaning->value = operand.term.constant;
}

static void report_unknown_constant(Reader *reader, Word name) {
  if (reader_fail_in_doubt(reader, name.name, DOUBT_DECLARED) ||
      !reader_fail(reader, name.span, "unknown constant '%s'", name.name->text))
    return;
  const char *nearest = reader_nearest_value(reader, name.name);
  diagnostics_suggest(reader->diagnostics, nearest);
  if (nearest == nullptr)
    diagnostics_hint(
        reader->diagnostics,
        "declare it with 'const', 'enum', 'shared' or 'define', or start a variable in lower case");
}

Operand evaluate_constant(Reader *reader, Word name) {
  Meaning *meaning = reader_meaning(reader, name.name);
  if (meaning->state == VALUE_PENDING)
    settle_constant(reader, name, meaning);
  if (meaning->state == VALUE_KNOWN)
    return constant_operand(meaning->sort, meaning->value);
  if (meaning->state == VALUE_EVALUATING)
    reader_fail(reader, name.span, "'%s' is defined in terms of itself", name.name->text);
  else if (meaning->state == VALUE_NONE)
    report_unknown_constant(reader, name);
  else if (meaning->state != VALUE_FAULTY)
    reader_fail(reader, name.span, "'%s' is a %s, not a constant", name.name->text,
                meaning->state == VALUE_SHARED ? "shared variable" : "definition");
  reader->has_failed = true;
  return no_operand;
}

static Operand variable_operand(Reader *reader, const Scope *scope, Variable variable) {
  if (variable == NO_VARIABLE)
    return no_operand;
  return (Operand){.term = term_of_variable(reader->arena, variable),
                   .sort = scope_sort(scope, variable)};
}

static Operand evaluate_name(Reader *reader, Context context, const Expression *expression) {
  if (context.measures != nullptr)
    return variable_operand(reader, context.scope,
                            measures_variable(context.measures, reader, expression));
  if (expression->kind == EXPRESSION_ATOM)
    reader_fail(reader, expression->span, "only a 'bound' may have an atom in a term or formula");
  else if (context.scope != nullptr)
    return variable_operand(reader, context.scope,
                            reader_meaning(reader, expression->name)->variable);
  else if (reader_fail(reader, expression->span, "expected a constant, but '%s' is a variable",
                       expression->name->text))
    diagnostics_suggest(reader->diagnostics, reader_nearest_value(reader, expression->name));
  return no_operand;
}

static Operand evaluate_number(Reader *reader, Context context, const Expression *expression) {
  Operand operand = evaluate_term(reader, context, expression);
  if (operand.sort == nullptr || sort_is_numeric(operand.sort))
    return operand;
  reader_fail(reader, expression->span, "this is of sort %s, which has no arithmetic",
              operand.sort->name);
  return no_operand;
}

static bool is_too_long(Number number) {
  if (number_is_small(number))
    return false;
  mpq_t value;
  mpq_init(value);
  number_to_mpq(number, value);
  /* The estimate may be one too large. */
  size_t digits =
      MAX(mpz_sizeinbase(mpq_numref(value), 10), mpz_sizeinbase(mpq_denref(value), 10)) - 1;
  mpq_clear(value);
  return digits > MAX_DIGITS;
}

static bool check_length(Reader *reader, Span span, Term term) {
  bool is_within = !is_too_long(term.constant);
  for (uint32_t i = 0; is_within && i < term.size; i++)
    is_within = !is_too_long(term.monomials[i].coefficient);
  if (!is_within)
    reader_fail(reader, span, "this yields a number past the limit of %d digits", MAX_DIGITS);
  return is_within;
}

static Operand evaluate_sum(Reader *reader, Context context, const Expression *sum) {
  g_autoptr(GArray) monomials = g_array_new(FALSE, FALSE, sizeof(Monomial));
  Number constant = NUMBER_ZERO;
  bool is_sound = true;
  for (const Expression *part = sum->operands; part != nullptr; part = part->next) {
    Operand operand = evaluate_number(reader, context, part);
    is_sound = is_sound && operand.sort != nullptr;
    if (!is_sound)
      continue;
    bool is_negative = sum->kind == EXPRESSION_NEGATIVE || part->joint == TOKEN_MINUS;
    Term term =
        is_negative ? term_scale(reader->scratch, operand.term, NUMBER_MINUS_ONE) : operand.term;
    g_array_append_vals(monomials, term.monomials, term.size);
    constant = number_add(constant, term.constant);
    is_sound = check_length(reader, sum->span, term_of_constant(constant));
  }
  if (!is_sound)
    return no_operand;
  return (Operand){
      .term = term_of_sum(reader->arena, (Monomial *)monomials->data, monomials->len, constant),
      .sort = &sort_real};
}

/* A product is gathered as a constant times at most one term with variables. */
typedef struct {
  Number factor;
  Term term;
} Product;

static bool multiply(Reader *reader, Product *product, const Expression *part, Term term) {
  bool divides = part->joint == TOKEN_SLASH;
  if (term.size > 0 && (divides || product->term.size > 0)) {
    reader_fail(reader, part->span, "terms are linear, so this must be a constant");
    return false;
  }
  if (divides && number_is_zero(term.constant)) {
    reader_fail(reader, part->span, "division by zero");
    return false;
  }
  if (term.size > 0)
    product->term = term;
  else if (divides)
    product->factor = number_divide(product->factor, term.constant);
  else
    product->factor = number_multiply(product->factor, term.constant);
  return check_length(reader, part->span, term_of_constant(product->factor));
}

static Operand evaluate_product(Reader *reader, Context context, const Expression *expression) {
  Product product = {.factor = NUMBER_ONE, .term = term_of_constant(NUMBER_ONE)};
  bool is_sound = true;
  for (const Expression *part = expression->operands; part != nullptr; part = part->next) {
    Operand operand = evaluate_number(reader, context, part);
    is_sound =
        is_sound && operand.sort != nullptr && multiply(reader, &product, part, operand.term);
  }
  if (!is_sound)
    return no_operand;
  Term term = term_scale(reader->arena, product.term, product.factor);
  return check_length(reader, expression->span, term) ? (Operand){.term = term, .sort = &sort_real}
                                                      : no_operand;
}

static Operand evaluate_by_kind(Reader *reader, Context context, const Expression *expression) {
  switch (expression->kind) {
  case EXPRESSION_NUMBER:
    return constant_operand(&sort_real, expression->number);
  case EXPRESSION_TRUTH:
    return constant_operand(&sort_bool, expression->number);
  case EXPRESSION_CONSTANT:
    if (context.measures != nullptr &&
        reader_meaning(reader, expression->name)->state == VALUE_SHARED)
      return evaluate_name(reader, context, expression);
    return evaluate_constant(reader, (Word){.name = expression->name, .span = expression->span});
  case EXPRESSION_CALL:
    if (evaluate_constant(reader, expression->atom->predicate).sort != nullptr)
      reader_fail(reader, expression->span,
                  "a constant has no arguments; write a product with '*'");
    return no_operand;
  case EXPRESSION_NAME:
  case EXPRESSION_ATOM:
    return evaluate_name(reader, context, expression);
  case EXPRESSION_NEGATIVE:
  case EXPRESSION_SUM:
    return evaluate_sum(reader, context, expression);
  case EXPRESSION_PRODUCT:
    return evaluate_product(reader, context, expression);
  case EXPRESSION_ANY:
    reader_fail(reader, expression->span,
                "'_' can only be a whole argument; give this variable a name, such as '_x'");
    return no_operand;
  default:
    reader_fail(reader, expression->span, "expected a term, but this is a formula");
    return no_operand;
  }
}

Operand evaluate_term(Reader *reader, Context context, const Expression *expression) {
  reader->depth++;
  Operand operand = evaluate_by_kind(reader, context, expression);
  reader->depth--;
  return operand;
}

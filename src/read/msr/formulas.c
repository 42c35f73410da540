/* Negations are carried down to the comparisons, so each part is built once. */
#include "read/msr/maxima.h"
#include "read/msr/terms.h"

static const Formula *evaluate(Reader *reader, Context context, const Expression *expression,
                               bool is_negated);

static TokenKind opposite(TokenKind comparison) {
  static const TokenKind opposites[] = {
      [TOKEN_EQUAL] = TOKEN_UNEQUAL,  [TOKEN_UNEQUAL] = TOKEN_EQUAL, [TOKEN_BELOW] = TOKEN_AT_LEAST,
      [TOKEN_AT_LEAST] = TOKEN_BELOW, [TOKEN_ABOVE] = TOKEN_AT_MOST, [TOKEN_AT_MOST] = TOKEN_ABOVE,
  };
  return opposites[comparison];
}

static const Formula *compare(const Scope *scope, Term a, TokenKind comparison, Term b) {
  switch (comparison) {
  case TOKEN_EQUAL:
    return formula_compare(scope, a, RELATION_EQUAL, b);
  case TOKEN_UNEQUAL:
    return formula_compare(scope, a, RELATION_UNEQUAL, b);
  case TOKEN_BELOW:
    return formula_compare(scope, a, RELATION_BELOW, b);
  case TOKEN_AT_MOST:
    return formula_compare(scope, a, RELATION_AT_MOST, b);
  case TOKEN_ABOVE:
    return formula_compare(scope, b, RELATION_BELOW, a);
  default:
    return formula_compare(scope, b, RELATION_AT_MOST, a);
  }
}

/* In a definition, the sides may have been written elsewhere. */
static Span comparison_span(const Expression *chain, Span left, Span right) {
  if (span_contains(chain->span, left) && span_contains(chain->span, right) &&
      left.offset < right.offset)
    return (Span){left.source, left.offset, right.offset + right.length - left.offset};
  return chain->span;
}

/* The right side carries the operator. */
static bool check_comparison(Reader *reader, const Expression *chain, const Expression *left,
                             const Sort *left_sort, const Sort *right_sort) {
  if (left_sort == nullptr || right_sort == nullptr)
    return false;
  const Expression *right = left->next;
  Span span = comparison_span(chain, left->span, right->span);
  if (!sorts_are_compatible(left_sort, right_sort)) {
    reader_fail(reader, span, "wrong sort: the left side is %s, but the right side is %s",
                describe_sort(reader, left_sort), describe_sort(reader, right_sort));
    diagnostics_hint(reader->diagnostics, "a variable is a number unless 'pred' or 'with' says "
                                          "otherwise, so check its spelling and its atoms");
    return false;
  }
  if (sort_is_finite(left_sort) && right->joint != TOKEN_EQUAL && right->joint != TOKEN_UNEQUAL) {
    reader_fail(reader, span, "the sort %s has no order; use '=' or '!='", left_sort->name);
    return false;
  }
  return true;
}

static const Formula **allocate_parts(Reader *reader, const Expression *expression) {
  uint32_t n_operands = 0;
  for (const Expression *part = expression->operands; part != nullptr; part = part->next)
    n_operands++;
  return ARENA_NEW(reader->scratch, const Formula *, n_operands);
}

static const Formula *join(Reader *reader, const Formula *const *parts, uint32_t n_parts,
                           bool is_disjunction) {
  return is_disjunction ? formula_any(reader->arena, parts, n_parts)
                        : formula_all(reader->arena, parts, n_parts);
}

static bool is_equivalence(const Expression *chain) {
  const Expression *right = chain->operands->next;
  return right->next == nullptr && (right->joint == TOKEN_EQUAL || right->joint == TOKEN_UNEQUAL) &&
         (expression_is_formula(chain->operands) || expression_is_formula(right));
}

static const Formula *evaluate_equivalence(Reader *reader, Context context, const Expression *chain,
                                           bool is_negated) {
  if (++context.n_equivalences > MAX_NESTED_EQUIVALENCES) {
    reader_fail(reader, chain->span, "comparisons of formulas are nested past the limit of %d",
                MAX_NESTED_EQUIVALENCES);
    return &formula_true;
  }
  Arena *arena = reader->arena;
  const Expression *right = chain->operands->next;
  const Formula *a = evaluate(reader, context, chain->operands, false);
  const Formula *b =
      evaluate(reader, context, right, is_negated != (right->joint == TOKEN_UNEQUAL));
  return formula_or(arena, formula_and(arena, a, b),
                    formula_and(arena, formula_not(arena, a), formula_not(arena, b)));
}

static const Formula *evaluate_chain(Reader *reader, Context context, const Expression *chain,
                                     bool is_negated) {
  if (is_equivalence(chain))
    return evaluate_equivalence(reader, context, chain, is_negated);
  const Formula **parts = allocate_parts(reader, chain);
  uint32_t n_parts = 0;
  Operand a = evaluate_term(reader, context, chain->operands);
  for (const Expression *left = chain->operands; left->next != nullptr; left = left->next) {
    const Expression *right = left->next;
    Operand b = evaluate_term(reader, context, right);
    if (check_comparison(reader, chain, left, a.sort, b.sort))
      parts[n_parts++] = compare(context.scope, a.term,
                                 is_negated ? opposite(right->joint) : right->joint, b.term);
    a = b;
  }
  return join(reader, parts, n_parts, is_negated);
}

static const Formula *evaluate_junction(Reader *reader, Context context, const Expression *junction,
                                        bool is_negated) {
  const Formula **parts = allocate_parts(reader, junction);
  uint32_t n_parts = 0;
  for (const Expression *part = junction->operands; part != nullptr; part = part->next)
    parts[n_parts++] = evaluate(reader, context, part, is_negated);
  return join(reader, parts, n_parts, (junction->kind == EXPRESSION_OR) != is_negated);
}

/* A term of sort `bool` says that it is true. */
static const Formula *evaluate_truth(Reader *reader, Context context, const Expression *expression,
                                     bool is_negated) {
  Operand operand = evaluate_term(reader, context, expression);
  if (operand.sort == &sort_bool)
    return formula_compare(context.scope, operand.term, RELATION_EQUAL,
                           term_of_constant(is_negated ? NUMBER_ZERO : NUMBER_ONE));
  if (operand.sort != nullptr)
    reader_fail(reader, expression->span, "expected a formula, but this is %s; compare it",
                describe_sort(reader, operand.sort));
  return &formula_true;
}

static const Formula *evaluate(Reader *reader, Context context, const Expression *expression,
                               bool is_negated) {
  switch (expression->kind) {
  case EXPRESSION_NOT:
    return evaluate(reader, context, expression->operands, !is_negated);
  case EXPRESSION_AND:
  case EXPRESSION_OR:
    return evaluate_junction(reader, context, expression, is_negated);
  case EXPRESSION_CHAIN:
    return evaluate_chain(reader, context, expression, is_negated);
  default:
    return evaluate_truth(reader, context, expression, is_negated);
  }
}

const Formula *evaluate_formula(Reader *reader, Context context, const Expression *expression) {
  return expression == nullptr ? &formula_true : evaluate(reader, context, expression, false);
}

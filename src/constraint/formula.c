#include "constraint/formula.h"

const Formula formula_true = {.kind = FORMULA_AND};
const Formula formula_false = {.kind = FORMULA_OR};

static const Formula *formula_of_truth(bool truth) {
  return truth ? &formula_true : &formula_false;
}

const Formula *formula_literal(Arena *arena, Literal literal) {
  if (literal.kind == LITERAL_MEMBER && (literal.values == 0 || literal.other_values == 0))
    return formula_of_truth(literal.values != 0);
  const Formula formula = {.kind = FORMULA_LITERAL, .literal = literal};
  return ARENA_COPY(arena, Formula, &formula, 1);
}

static bool is_member(const Formula *formula) {
  return formula->kind == FORMULA_LITERAL && formula->literal.kind == LITERAL_MEMBER;
}

/* Whether its children can stand in its place under a connective of that kind. */
static bool flattens(const Formula *formula, FormulaKind kind) {
  return formula->kind == kind && formula->comparison == nullptr;
}

/* A conjunction or disjunction that is being built. */
typedef struct {
  Arena *arena;
  FormulaKind kind;
  const Formula **children;
  uint32_t size;
  const Formula *absorbing; /* the constant that decides it */
  bool is_decided;
} Junction;

static const Formula *merge_members(const Junction *junction, Literal a, const Literal *b) {
  const ValueSet all = a.values | a.other_values;
  a.values = junction->kind == FORMULA_AND ? a.values & b->values : a.values | b->values;
  a.other_values = all & ~a.values;
  return formula_literal(junction->arena, a);
}

static void junction_add(Junction *junction, const Formula *child) {
  uint32_t place = is_member(child) ? 0 : junction->size;
  for (; place < junction->size; place++) {
    const Formula *earlier = junction->children[place];
    if (is_member(earlier) && earlier->literal.x == child->literal.x) {
      child = merge_members(junction, earlier->literal, &child->literal);
      break;
    }
  }
  junction->children[place] = child;
  junction->size = MAX(junction->size, place + 1);
  junction->is_decided |= child == junction->absorbing;
}

static const Formula *join(Arena *arena, FormulaKind kind, const Formula *const *children,
                           uint32_t n_children) {
  uint32_t capacity = 0;
  for (uint32_t i = 0; i < n_children; i++)
    capacity += flattens(children[i], kind) ? children[i]->n_children : 1;
  Junction junction = {.arena = arena,
                       .kind = kind,
                       .children = ARENA_NEW(arena, const Formula *, capacity),
                       .absorbing = formula_of_truth(kind == FORMULA_OR)};
  for (uint32_t i = 0; i < n_children; i++) {
    if (!flattens(children[i], kind))
      junction_add(&junction, children[i]);
    else
      for (uint32_t j = 0; j < children[i]->n_children; j++)
        junction_add(&junction, children[i]->children[j]);
  }
  if (junction.is_decided)
    return junction.absorbing;
  if (junction.size <= 1)
    return junction.size == 1 ? junction.children[0] : formula_of_truth(kind == FORMULA_AND);
  const Formula formula = {
      .kind = kind, .n_children = junction.size, .children = junction.children};
  return ARENA_COPY(arena, Formula, &formula, 1);
}

const Formula *formula_all(Arena *arena, const Formula *const *children, uint32_t n_children) {
  return join(arena, FORMULA_AND, children, n_children);
}

const Formula *formula_any(Arena *arena, const Formula *const *children, uint32_t n_children) {
  return join(arena, FORMULA_OR, children, n_children);
}

const Formula *formula_and(Arena *arena, const Formula *a, const Formula *b) {
  if (a == &formula_true || b == &formula_true)
    return a == &formula_true ? b : a;
  return formula_all(arena, (const Formula *[]){a, b}, 2);
}

const Formula *formula_or(Arena *arena, const Formula *a, const Formula *b) {
  return formula_any(arena, (const Formula *[]){a, b}, 2);
}

const Formula *formula_of_literals(Arena *arena, Literals literals) {
  const Formula **children = ARENA_NEW(arena, const Formula *, literals.size);
  for (uint32_t i = 0; i < literals.size; i++)
    children[i] = formula_literal(arena, literal_rename(arena, &literals.items[i], nullptr));
  return formula_all(arena, children, literals.size);
}

/* `x RELATION value` for = and !=. */
static const Formula *compare_with_value(Arena *arena, Variable x, const Sort *sort,
                                         Relation relation, Number value) {
  const ValueSet equal = value_set_of(value);
  return formula_literal(arena,
                         literal_member(x, sort, relation == RELATION_EQUAL ? equal : ~equal));
}

static const Formula *compare_enum_variables(Arena *arena, EnumComparison comparison) {
  const Sort *sort = comparison.sort;
  if (comparison.x == comparison.y || sort->n_values == 1)
    return formula_of_truth(comparison.relation == RELATION_EQUAL);
  const Formula **cases = ARENA_NEW(arena, const Formula *, sort->n_values);
  for (uint32_t i = 0; i < sort->n_values; i++) {
    const Number value = number_from_int(i);
    cases[i] =
        formula_and(arena, compare_with_value(arena, comparison.x, sort, RELATION_EQUAL, value),
                    compare_with_value(arena, comparison.y, sort, comparison.relation, value));
  }
  const Formula formula = {.kind = FORMULA_OR,
                           .n_children = sort->n_values,
                           .children = cases,
                           .comparison = ARENA_COPY(arena, EnumComparison, &comparison, 1)};
  return ARENA_COPY(arena, Formula, &formula, 1);
}

/* The left term is a variable of an enum. */
static const Formula *compare_enums(const Scope *scope, Term left, Relation relation, Term right) {
  const Variable x = term_as_variable(left);
  const Sort *sort = scope_sort(scope, x);
  if (right.size == 0)
    return compare_with_value(scope->arena, x, sort, relation, right.constant);
  return compare_enum_variables(scope->arena,
                                (EnumComparison){x, term_as_variable(right), relation, sort});
}

static const Formula *compare_with_zero(const Scope *scope, Term term, Relation relation) {
  bool is_integral = true;
  for (uint32_t i = 0; i < term.size; i++)
    is_integral &= sort_is_integral(scope_sort(scope, term.monomials[i].variable));
  Literal literal;
  const Truth truth = literal_of_term(scope->arena, term, relation, is_integral, &literal);
  return truth == TRUTH_OPEN ? formula_literal(scope->arena, literal)
                             : formula_of_truth(truth == TRUTH_TRUE);
}

static bool is_enum_variable(const Scope *scope, Term term) {
  return term.size == 1 && sort_is_finite(scope_sort(scope, term.monomials[0].variable));
}

const Formula *formula_compare(const Scope *scope, Term left, Relation relation, Term right) {
  if (is_enum_variable(scope, left))
    return compare_enums(scope, left, relation, right);
  if (is_enum_variable(scope, right))
    return compare_enums(scope, right, relation, left); // NOLINT(*-suspicious-call-argument)
  return compare_with_zero(scope, term_add_multiple(scope->arena, left, NUMBER_MINUS_ONE, right),
                           relation);
}

const Formula *formula_not(Arena *arena, const Formula *formula) {
  if (formula->kind == FORMULA_LITERAL)
    return formula_literal(arena, literal_negate(arena, &formula->literal));
  if (formula->comparison != nullptr) {
    EnumComparison comparison = *formula->comparison;
    comparison.relation = comparison.relation == RELATION_EQUAL ? RELATION_UNEQUAL : RELATION_EQUAL;
    return compare_enum_variables(arena, comparison);
  }
  const Formula **children = ARENA_NEW(arena, const Formula *, formula->n_children);
  for (uint32_t i = 0; i < formula->n_children; i++)
    children[i] = formula_not(arena, formula->children[i]);
  return join(arena, formula->kind == FORMULA_AND ? FORMULA_OR : FORMULA_AND, children,
              formula->n_children);
}

static const Formula *substitute_literal(const Scope *target, Literal literal,
                                         const Term *replacements) {
  Arena *arena = target->arena;
  if (literal.kind != LITERAL_MEMBER)
    return compare_with_zero(target,
                             term_substitute(arena, literal_term(arena, &literal), replacements),
                             literal.relation);
  const Term term = replacements[literal.x];
  if (term.size == 0)
    return formula_of_truth((literal.values & value_set_of(term.constant)) != 0);
  literal.x = term_as_variable(term);
  return formula_literal(arena, literal);
}

const Formula *formula_substitute(const Scope *target, const Formula *formula,
                                  const Term *replacements) {
  if (formula->kind == FORMULA_LITERAL)
    return substitute_literal(target, formula->literal, replacements);
  const EnumComparison *comparison = formula->comparison;
  if (comparison != nullptr)
    return formula_compare(target, replacements[comparison->x], comparison->relation,
                           replacements[comparison->y]);
  const Formula **children = ARENA_NEW(target->arena, const Formula *, formula->n_children);
  for (uint32_t i = 0; i < formula->n_children; i++)
    children[i] = formula_substitute(target, formula->children[i], replacements);
  return join(target->arena, formula->kind, children, formula->n_children);
}

const Formula *formula_of_definitions(const Scope *scope, Variable first) {
  const Formula **equations = ARENA_NEW(scope->arena, const Formula *, scope->size - first);
  uint32_t n_equations = 0;
  for (Variable v = first; v < scope->size; v++)
    if (scope->variables[v].definition != nullptr)
      equations[n_equations++] = formula_compare(scope, term_of_variable(scope->arena, v),
                                                 RELATION_EQUAL, *scope->variables[v].definition);
  return formula_all(scope->arena, equations, n_equations);
}

bool formula_holds(const Formula *formula, const Number *values) {
  if (formula->kind == FORMULA_LITERAL)
    return literal_holds(&formula->literal, values);
  const bool decisive = formula->kind == FORMULA_OR;
  for (uint32_t i = 0; i < formula->n_children; i++)
    if (formula_holds(formula->children[i], values) == decisive)
      return decisive;
  return !decisive;
}

void formula_mark_variables(const Formula *formula, bool *mentioned) {
  if (formula->kind == FORMULA_LITERAL)
    for (uint32_t i = 0; i < literal_size(&formula->literal); i++)
      mentioned[literal_variable(&formula->literal, i)] = true;
  for (uint32_t i = 0; i < formula->n_children; i++)
    formula_mark_variables(formula->children[i], mentioned);
}

const Formula *formula_within(const Scope *scope, Term term, Interval range) {
  const Formula *sides[] = {&formula_true, &formula_true};
  if (range.low.is_finite)
    sides[0] = formula_compare(scope, term_of_constant(range.low.value),
                               range.low.is_strict ? RELATION_BELOW : RELATION_AT_MOST, term);
  if (range.high.is_finite)
    sides[1] =
        formula_compare(scope, term, range.high.is_strict ? RELATION_BELOW : RELATION_AT_MOST,
                        term_of_constant(range.high.value));
  return formula_and(scope->arena, sides[0], sides[1]);
}

uint32_t formula_count_literals(const Formula *formula) {
  uint32_t count = formula->kind == FORMULA_LITERAL;
  for (uint32_t i = 0; i < formula->n_children; i++)
    count += formula_count_literals(formula->children[i]);
  return count;
}

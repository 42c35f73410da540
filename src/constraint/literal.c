#include "constraint/literal.h"

#include "base/hash.h"

Literals literals_of_array(Arena *arena, const GArray *array) {
  return (Literals){ARENA_COPY(arena, Literal, array->data, array->len), array->len};
}

Literal literal_member(Variable x, const Sort *sort, ValueSet values) {
  const ValueSet all = sort_all_values(sort);
  return (Literal){.kind = LITERAL_MEMBER,
                   .x = x,
                   .y = NO_VARIABLE,
                   .values = values & all,
                   .other_values = ~values & all};
}

static Literal without_strictness(Literal literal) {
  if (literal.is_integral && literal.relation == RELATION_BELOW) {
    literal.relation = RELATION_AT_MOST;
    literal.constant = number_subtract(literal.constant, NUMBER_ONE);
  }
  return literal;
}

static bool is_symmetric(Relation relation) {
  return relation == RELATION_EQUAL || relation == RELATION_UNEQUAL;
}

Literal literal_difference(Variable x, Variable y, Relation relation, Number constant,
                           bool is_integral) {
  const bool swap = is_symmetric(relation) && x > y;
  return without_strictness((Literal){.kind = LITERAL_DIFFERENCE,
                                      .relation = relation,
                                      .is_integral = is_integral,
                                      .x = swap ? y : x,
                                      .y = swap ? x : y,
                                      .constant = swap ? number_negate(constant) : constant});
}

bool relation_holds(Relation relation, int sign) {
  switch (relation) {
  case RELATION_AT_MOST:
    return sign <= 0;
  case RELATION_BELOW:
    return sign < 0;
  case RELATION_EQUAL:
    return sign == 0;
  default:
    return sign != 0;
  }
}

/* The same term with coprime integer coefficients; for = and != the first is positive. */
static Term primitive(Arena *arena, Term term, Relation relation) {
  Number divisor = NUMBER_ZERO;
  for (uint32_t i = 0; i < term.size; i++)
    divisor = number_gcd(divisor, term.monomials[i].coefficient);
  if (is_symmetric(relation) && number_sign(term.monomials[0].coefficient) < 0)
    divisor = number_negate(divisor);
  return term_scale(arena, term, number_divide(NUMBER_ONE, divisor));
}

/* For a primitive term, whether it is x - y; either may be left as it is. */
static bool is_difference(Term term, Variable *x, Variable *y) {
  if (term.size > 2 ||
      (term.size == 2 &&
       !number_is_zero(number_add(term.monomials[0].coefficient, term.monomials[1].coefficient))))
    return false;
  for (uint32_t i = 0; i < term.size; i++)
    *(number_sign(term.monomials[i].coefficient) > 0 ? x : y) = term.monomials[i].variable;
  return true;
}

Truth literal_of_term(Arena *arena, Term term, Relation relation, bool is_integral,
                      Literal *literal) {
  if (term.size == 0)
    return relation_holds(relation, number_sign(term.constant)) ? TRUTH_TRUE : TRUTH_FALSE;
  term = primitive(arena, term, relation);
  Number constant = number_negate(term.constant);
  if (is_integral && !number_is_integer(constant)) {
    if (is_symmetric(relation))
      return relation == RELATION_UNEQUAL ? TRUTH_TRUE : TRUTH_FALSE;
    constant = number_floor(constant);
    relation = RELATION_AT_MOST;
  }
  Variable x = NO_VARIABLE;
  Variable y = NO_VARIABLE;
  if (is_difference(term, &x, &y))
    *literal = literal_difference(x, y, relation, constant, is_integral);
  else
    *literal = without_strictness((Literal){.kind = LITERAL_LINEAR,
                                            .relation = relation,
                                            .is_integral = is_integral,
                                            .size = term.size,
                                            .x = NO_VARIABLE,
                                            .y = NO_VARIABLE,
                                            .constant = constant,
                                            .monomials = term.monomials});
  return TRUTH_OPEN;
}

Term literal_term(Arena *arena, const Literal *literal) {
  const Number constant = number_negate(literal->constant);
  if (literal->kind == LITERAL_LINEAR)
    return (Term){literal->monomials, literal->size, constant};
  const Monomial both[] = {{NUMBER_ONE, literal->x}, {NUMBER_MINUS_ONE, literal->y}};
  return term_of_sum(arena, &both[literal->x == NO_VARIABLE], literal_size(literal), constant);
}

/* From `t ... c`, makes `-t RELATION -c` for an order relation. */
static Literal opposite(Arena *arena, const Literal *literal, Relation relation) {
  Literal result = *literal;
  result.relation = relation;
  result.constant = number_negate(literal->constant);
  result.x = literal->y;
  result.y = literal->x;
  if (literal->kind == LITERAL_LINEAR)
    result.monomials = term_scale(arena, literal_term(arena, literal), NUMBER_MINUS_ONE).monomials;
  return without_strictness(result);
}

Literal literal_side(Arena *arena, const Literal *literal, bool below) {
  if (!below)
    return opposite(arena, literal, RELATION_BELOW);
  Literal result = *literal;
  result.relation = RELATION_BELOW;
  return without_strictness(result);
}

Literal literal_negate(Arena *arena, const Literal *literal) {
  Literal result = *literal;
  if (literal->kind == LITERAL_MEMBER) {
    result.values = literal->other_values;
    result.other_values = literal->values;
  } else if (is_symmetric(literal->relation)) {
    result.relation = literal->relation == RELATION_EQUAL ? RELATION_UNEQUAL : RELATION_EQUAL;
  } else {
    result = opposite(arena, literal,
                      literal->relation == RELATION_BELOW ? RELATION_AT_MOST : RELATION_BELOW);
  }
  return result;
}

static Truth merge_linear(Arena *arena, const Literal *literal, const Variable *renaming,
                          Literal *renamed) {
  Monomial *monomials = ARENA_COPY(arena, Monomial, literal->monomials, literal->size);
  for (uint32_t i = 0; i < literal->size; i++)
    monomials[i].variable = variable_rename(renaming, monomials[i].variable);
  const Term term = term_of_sum(arena, monomials, literal->size, number_negate(literal->constant));
  return literal_of_term(arena, term, literal->relation, literal->is_integral, renamed);
}

Truth literal_merge(Arena *arena, const Literal *literal, const Variable *renaming,
                    Literal *renamed) {
  if (literal->kind == LITERAL_LINEAR)
    return merge_linear(arena, literal, renaming, renamed);
  const Variable x = variable_rename(renaming, literal->x);
  const Variable y = variable_rename(renaming, literal->y);
  if (literal->kind == LITERAL_MEMBER) {
    *renamed = *literal;
    renamed->x = x;
  } else if (x == y) {
    return relation_holds(literal->relation, -number_sign(literal->constant)) ? TRUTH_TRUE
                                                                              : TRUTH_FALSE;
  } else {
    *renamed = literal_difference(x, y, literal->relation, literal->constant, literal->is_integral);
  }
  return TRUTH_OPEN;
}

Literal literal_rename(Arena *arena, const Literal *literal, const Variable *renaming) {
  Literal renamed;
  const Truth truth = literal_merge(arena, literal, renaming, &renamed);
  g_assert(truth == TRUTH_OPEN);
  return renamed;
}

bool literal_holds(const Literal *literal, const Number *values) {
  if (literal->kind == LITERAL_MEMBER)
    return (literal->values & value_set_of(values[literal->x])) != 0;
  const Number value =
      literal->kind == LITERAL_LINEAR
          ? term_value((Term){literal->monomials, literal->size, NUMBER_ZERO}, values)
          : number_subtract(literal->x == NO_VARIABLE ? NUMBER_ZERO : values[literal->x],
                            literal->y == NO_VARIABLE ? NUMBER_ZERO : values[literal->y]);
  return relation_holds(literal->relation, number_compare(value, literal->constant));
}

bool literal_equal(const Literal *a, const Literal *b) {
  if (a->kind != b->kind || a->x != b->x || a->y != b->y)
    return false;
  if (a->kind == LITERAL_MEMBER)
    return a->values == b->values;
  if (a->relation != b->relation || !number_equal(a->constant, b->constant) || a->size != b->size)
    return false;
  for (uint32_t i = 0; i < a->size; i++)
    if (a->monomials[i].variable != b->monomials[i].variable ||
        !number_equal(a->monomials[i].coefficient, b->monomials[i].coefficient))
      return false;
  return true;
}

guint literal_hash(const Literal *literal) {
  guint hash = hash_mix(literal->x, literal->y);
  if (literal->kind == LITERAL_MEMBER)
    return hash_mix(hash, literal->values);
  hash = hash_mix(hash_mix(hash, literal->relation), (uint64_t)literal->constant.word);
  for (uint32_t i = 0; i < literal->size; i++)
    hash = hash_mix(hash_mix(hash, literal->monomials[i].variable),
                    (uint64_t)literal->monomials[i].coefficient.word);
  return hash;
}

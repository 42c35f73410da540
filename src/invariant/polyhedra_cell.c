#include "invariant/polyhedra_cell.h"

/* A box in n dimensions has 2^n vertices. So the limits of machine words never enter a hull, and
 * beyond so many fields neither does any other inequality: they stay only if both sides entail
 * them. */
constexpr int64_t LEAST_WORD_LIMIT = INT64_C(1) << 30;
constexpr int MAX_HULL_FIELDS = 10;
constexpr int MAX_FIELDS_WITH_WORD_LIMITS = 8;
constexpr int SPARE_FACETS = 6;
constexpr int MAX_THRESHOLDS = 96;

static bool is_word_limit(const Literal *literal) {
  return literal->relation != RELATION_EQUAL &&
         number_compare(number_abs(literal->constant), number_from_int(LEAST_WORD_LIMIT)) >= 0;
}

static const Sort **sorts_of(const Conjunction *set, Arena *arena, uint32_t *n_numeric) {
  const Sort **sorts = ARENA_NEW(arena, const Sort *, conjunction_size(set));
  *n_numeric = 0;
  for (Variable v = 0; v < conjunction_size(set); v++) {
    sorts[v] = conjunction_sort(set, v);
    *n_numeric += !sort_is_finite(sorts[v]);
  }
  return sorts;
}

/* The values and the literals have a common valuation. */
static Conjunction *set_of(const Conjunction *like, const ValueSet *values, Literals literals,
                           Arena *arena) {
  uint32_t n_numeric = 0;
  const Sort **sorts = sorts_of(like, arena, &n_numeric);
  const Solver *solver = conjunction_solver(like);
  Conjunction *set = conjunction_new(solver, sorts, conjunction_size(like));
  if (!conjunction_add_all(set, literals, nullptr)) { /* tightening found no integer point */
    conjunction_free(set);
    return conjunction_copy(like);
  }
  for (Variable v = 0; v < conjunction_size(like); v++) {
    if (sort_is_finite(sorts[v])) {
      const Literal member = literal_member(v, sorts[v], values[v]);
      conjunction_add(set, &member, nullptr);
    }
  }
  return set;
}

Convex convex_new(Conjunction *set, Arena *arena) {
  uint32_t n_numeric = 0;
  const Sort **sorts = sorts_of(set, arena, &n_numeric);
  Convex convex = {set, .values = ARENA_NEW(arena, ValueSet, conjunction_size(set))};
  for (Variable v = 0; v < conjunction_size(set); v++)
    convex.values[v] = sort_is_finite(sorts[v]) ? conjunction_values(set, v) : 0;
  const Literals all = conjunction_literals(set, arena);
  Literal *kept = ARENA_NEW(arena, Literal, all.size);
  bool has_dropped = false;
  for (uint32_t i = 0; i < all.size; i++) {
    const Literal *literal = &all.items[i];
    if (literal->kind == LITERAL_MEMBER)
      continue;
    if (literal->relation == RELATION_UNEQUAL ||
        (n_numeric > MAX_FIELDS_WITH_WORD_LIMITS && is_word_limit(literal)))
      has_dropped = true;
    else
      kept[convex.literals.size++] = *literal;
  }
  convex.literals.items = kept;
  if (has_dropped) {
    convex.set = set_of(set, convex.values, convex.literals, arena);
    conjunction_free(set);
  }
  return convex;
}

bool convex_includes(Convex convex, const Conjunction *set) {
  for (Variable v = 0; v < conjunction_size(set); v++)
    if (sort_is_finite(conjunction_sort(set, v)) &&
        (conjunction_values(set, v) & ~convex.values[v]) != 0)
      return false;
  for (uint32_t i = 0; i < convex.literals.size; i++)
    if (!conjunction_entails(set, &convex.literals.items[i], nullptr))
      return false;
  return true;
}

static void append_entailed(GArray *literals, const Literal *literal, const Conjunction *set) {
  if (conjunction_entails(set, literal, nullptr))
    g_array_append_vals(literals, literal, 1);
}

static Convex convex_of(Convex first, Convex second, const GArray *literals, Arena *arena) {
  ValueSet *values = ARENA_NEW(arena, ValueSet, conjunction_size(first.set));
  for (Variable v = 0; v < conjunction_size(first.set); v++)
    values[v] = first.values[v] | second.values[v];
  return convex_new(set_of(first.set, values, literals_of_array(arena, literals), arena), arena);
}

static double steepness(const Literal *literal) {
  double sum = 0;
  if (literal->kind == LITERAL_LINEAR && literal->relation != RELATION_EQUAL)
    for (uint32_t i = 0; i < literal_size(literal); i++)
      sum += number_to_double(number_abs(literal->monomials[i].coefficient));
  return sum;
}

static int compare_steepness(const void *a, const void *b) {
  return (steepness(a) > steepness(b)) - (steepness(a) < steepness(b));
}

/* The hull of scattered points has ever more facets. Beside the equalities and the differences,
 * this keeps so many, with the smallest coefficients. */
static void keep_plainest(GArray *facets, guint most) {
  guint n_steep = 0;
  for (guint i = 0; i < facets->len; i++)
    n_steep += steepness(&g_array_index(facets, Literal, i)) > 0;
  if (n_steep > most) {
    g_array_sort(facets, compare_steepness);
    g_array_set_size(facets, facets->len - n_steep + most);
  }
}

Convex convex_join(Convex first, Convex second, HullKind kind, Literals thresholds, Arena *arena) {
  uint32_t n_numeric = 0;
  const Sort **sorts = sorts_of(first.set, arena, &n_numeric);
  g_autoptr(GArray) literals = g_array_new(false, false, sizeof(Literal));
  const Convex sides[] = {first, second};
  Literals light[2] = {};
  for (int side = 0; side < 2; side++) {
    Literal *items = ARENA_NEW(arena, Literal, sides[side].literals.size);
    light[side].items = items;
    for (uint32_t i = 0; i < sides[side].literals.size; i++) {
      const Literal *literal = &sides[side].literals.items[i];
      if (literal->relation == RELATION_EQUAL ||
          (n_numeric <= MAX_HULL_FIELDS && !is_word_limit(literal)))
        items[light[side].size++] = *literal;
      else if (side == 0 || kind == HULL_JOIN)
        append_entailed(literals, literal, sides[!side].set);
    }
  }
  hull_literals(conjunction_solver(first.set), sorts, conjunction_size(first.set), kind, light,
                arena, literals);
  keep_plainest(literals, SPARE_FACETS + n_numeric);
  for (uint32_t i = 0; kind == HULL_WIDEN && i < thresholds.size; i++)
    if (conjunction_entails(second.set, &thresholds.items[i], nullptr))
      append_entailed(literals, &thresholds.items[i], first.set);
  return convex_of(first, second, literals, arena);
}

Convex convex_weaken(Convex first, Convex second, Arena *arena) {
  g_autoptr(GArray) literals = g_array_new(false, false, sizeof(Literal));
  for (uint32_t i = 0; i < first.literals.size; i++)
    append_entailed(literals, &first.literals.items[i], second.set);
  return convex_of(first, second, literals, arena);
}

Literals convex_add_bounds(Convex convex, Literals thresholds, Terms terms, Arena *arena) {
  g_autoptr(GArray) literals = g_array_new(false, false, sizeof(Literal));
  g_array_append_vals(literals, thresholds.items, thresholds.size);
  const Variable value = conjunction_size(convex.set);
  for (uint32_t i = 0; i < terms.size; i++) {
    g_autoptr(Conjunction) named = conjunction_extend(convex.set, &(const Sort *){&sort_int}, 1);
    Term term = terms.items[i];
    Literal literal;
    literal_of_term(
        arena, term_add_multiple(arena, term, NUMBER_MINUS_ONE, term_of_variable(arena, value)),
        RELATION_EQUAL, true, &literal);
    if (!conjunction_add(named, &literal, nullptr))
      break;
    const Limit most = interval_integers(conjunction_range(named, value, NO_VARIABLE)).high;
    term.constant = number_subtract(term.constant, most.value);
    if (most.is_finite &&
        literal_of_term(arena, term, RELATION_AT_MOST, true, &literal) == TRUTH_OPEN)
      g_array_append_val(literals, literal);
  }
  return literals_of_array(arena, literals);
}

const Formula *convex_key(Convex convex, Arena *arena) {
  const Formula *key = &formula_true;
  for (Variable v = 0; v < conjunction_size(convex.set); v++) {
    const Sort *sort = conjunction_sort(convex.set, v);
    if (sort_is_finite(sort))
      key = formula_and(arena, key,
                        formula_literal(arena, literal_member(v, sort, convex.values[v])));
  }
  return key;
}

const Formula *convex_formula(Convex convex, Arena *arena) {
  return formula_and(arena, convex_key(convex, arena), formula_of_literals(arena, convex.literals));
}

static void add_threshold(GArray *thresholds, Literal literal) {
  for (guint i = 0; i < thresholds->len; i++)
    if (literal_equal(&g_array_index(thresholds, Literal, i), &literal))
      return;
  if (thresholds->len < MAX_THRESHOLDS)
    g_array_append_val(thresholds, literal);
}

/* `fields` renames the arguments of an atom, and sends any other variable to NO_VARIABLE. */
static void collect_literals(GArray *thresholds, const Formula *formula, const Variable *fields,
                             Arena *arena) {
  for (uint32_t i = 0; i < formula->n_children; i++)
    collect_literals(thresholds, formula->children[i], fields, arena);
  if (formula->kind != FORMULA_LITERAL || formula->literal.kind == LITERAL_MEMBER)
    return;
  for (uint32_t i = 0; i < literal_size(&formula->literal); i++)
    if (fields[literal_variable(&formula->literal, i)] == NO_VARIABLE)
      return;
  const Literal literal = literal_rename(arena, &formula->literal, fields);
  const Literal sides[] = {literal_side(arena, &literal, true),
                           literal_side(arena, &literal, false)};
  add_threshold(thresholds, literal_negate(arena, &sides[0]));
  add_threshold(thresholds, literal_negate(arena, &sides[1]));
  add_threshold(thresholds, sides[1]);
  if (literal.is_integral && literal.relation == RELATION_AT_MOST) {
    Literal next = literal; /* where a counter ends that this guards */
    next.constant = number_add(next.constant, NUMBER_ONE);
    add_threshold(thresholds, next);
  }
}

static void collect(GArray **thresholds, const Scope *scope, Multiset multiset,
                    const Formula *formula, Arena *arena) {
  g_autofree Variable *fields = g_new(Variable, scope->size);
  for (uint32_t i = 0; i < multiset.n_atoms; i++) {
    const Atom atom = multiset.atoms[i];
    for (Variable v = 0; v < scope->size; v++)
      fields[v] = NO_VARIABLE;
    for (uint32_t j = 0; j < atom.predicate->arity; j++)
      fields[atom.arguments[j]] = j;
    collect_literals(thresholds[atom.predicate->id], formula, fields, arena);
  }
}

const Literals *find_thresholds(const Model *model, Arena *arena) {
  const guint n_predicates = model->predicates->len;
  g_autofree GArray **found = g_new(GArray *, n_predicates);
  for (guint i = 0; i < n_predicates; i++)
    found[i] = g_array_new(false, false, sizeof(Literal));
  for (guint i = 0; i < model->properties->len; i++) {
    const Pattern *pattern = &model_property(model, i)->pattern;
    if (model_property(model, i)->kind != PROPERTY_BOUND)
      collect(found, &pattern->scope, pattern->multiset, pattern->constraint, arena);
  }
  for (guint i = 0; i < model->rules->len; i++) {
    const Rule *rule = model_rule(model, i);
    collect(found, &rule->scope, rule->left, rule->guard, arena);
    collect(found, &rule->scope, rule->right, rule->guard, arena);
  }
  Literals *thresholds = ARENA_NEW(arena, Literals, n_predicates);
  for (guint i = 0; i < n_predicates; i++) {
    thresholds[i] = literals_of_array(arena, found[i]);
    g_array_unref(found[i]);
  }
  return thresholds;
}

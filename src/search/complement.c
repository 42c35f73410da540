#include "search/complement.h"

#include "constraint/cases.h"

constexpr int MOST_MEASURES = 12;
constexpr int MOST_WORK = 200'000;
constexpr int MOST_CUBES = 256;
constexpr int MOST_STEPS = 20000;
constexpr int MOST_NAMED_ATOMS = 8;

/* The violations of a bound on counts, as boxes in which each count is exact or only bounded from
 * below. */
typedef struct {
  const Solver *solver;
  const Bound *bound;
  Literals literals; /* one case of the violation */
  bool is_upward;
  Copies *counts;
  bool *is_exact;
  uint32_t n_steps;
  GPtrArray *cubes;
} Boxes;

static void add_cube(const Boxes *boxes) {
  const Bound *bound = boxes->bound;
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(GArray) counts = g_array_new(false, false, sizeof(Count));
  g_autoptr(GArray) atoms = g_array_new(false, false, sizeof(Atom));
  g_autoptr(GArray) absences = g_array_new(false, false, sizeof(Kind));
  Scope scope = {.arena = arena};
  const Formula *formula = &formula_true;
  for (Variable v = 0; v < bound->scope.size; v++) {
    const Kind kind = bound->measures[v].kind;
    const Count count = {kind.predicate->id, boxes->counts[v]};
    if (boxes->is_exact[v] && !boxes->is_upward)
      g_array_append_val(absences, kind);
    if (kind.predicate->arity == 0)
      g_array_append_val(counts, count);
    for (Copies i = 0; kind.predicate->arity > 0 && i < count.copies; i++) {
      const Atom atom = atom_with_fresh_arguments(&scope, kind.predicate);
      g_array_append_val(atoms, atom);
      formula = formula_and(arena, formula, kind_formula(arena, kind, atom.arguments));
    }
  }
  const Multiset multiset =
      multiset_new(arena, (Count *)counts->data, counts->len, (Atom *)atoms->data, atoms->len);
  const Pattern pattern =
      pattern_new(scope, multiset, formula, (Kind *)absences->data, absences->len);
  cubes_of_pattern(boxes->solver, &pattern, PROJECT_EXACT, boxes->cubes);
}

/* Whether the literal holds on the whole box, or nowhere. If neither, sets a count to split. */
static Truth test_on_box(const Boxes *boxes, const Literal *literal, Arena *arena, Variable *open) {
  const Term term = literal_term(arena, literal);
  Number corner = term.constant;
  bool can_move[2] = {false, false}; /* down, up */
  for (uint32_t i = 0; i < term.size; i++) {
    const Monomial monomial = term.monomials[i];
    corner = number_add(corner, number_multiply(monomial.coefficient,
                                                number_from_int(boxes->counts[monomial.variable])));
    if (!boxes->is_exact[monomial.variable]) {
      can_move[number_sign(monomial.coefficient) > 0] = true;
      *open = monomial.variable;
    }
  }
  const int sign = number_sign(corner);
  const bool holds = relation_holds(literal->relation, sign);
  for (int other = can_move[0] ? -1 : sign; other <= (can_move[1] ? 1 : sign); other++)
    if (relation_holds(literal->relation, other) != holds)
      return TRUTH_OPEN;
  return holds ? TRUTH_TRUE : TRUTH_FALSE;
}

/* A count that is at least k is exactly k, or at least k + 1. */
static bool cover_box(Boxes *boxes, Arena *arena) {
  Variable split = NO_VARIABLE;
  for (uint32_t i = 0; i < boxes->literals.size; i++) {
    Variable open = NO_VARIABLE;
    const Truth truth = test_on_box(boxes, &boxes->literals.items[i], arena, &open);
    if (truth == TRUTH_FALSE)
      return true;
    if (truth == TRUTH_OPEN)
      split = open;
  }
  if (split == NO_VARIABLE) {
    add_cube(boxes);
    return boxes->cubes->len <= MOST_CUBES;
  }
  const bool is_named = boxes->bound->measures[split].kind.predicate->arity > 0;
  boxes->n_steps += 1 + boxes->bound->scope.size;
  if (boxes->n_steps > MOST_STEPS || (is_named && boxes->counts[split] == MOST_NAMED_ATOMS))
    return false;
  boxes->is_exact[split] = true;
  bool is_covered = cover_box(boxes, arena);
  boxes->is_exact[split] = false;
  boxes->counts[split]++;
  is_covered = is_covered && cover_box(boxes, arena);
  boxes->counts[split]--;
  return is_covered;
}

/* Where all literals only ask for more atoms, a box may as well be left open above. */
static bool is_upward_closed(Literals literals, Arena *arena) {
  for (uint32_t i = 0; i < literals.size; i++) {
    const Term term = literal_term(arena, &literals.items[i]);
    for (uint32_t j = 0; j < term.size; j++)
      if (literals.items[i].relation != RELATION_AT_MOST ||
          number_sign(term.monomials[j].coefficient) > 0)
        return false;
  }
  return true;
}

static bool cover_case(Boxes *boxes, const Conjunction *part, Arena *arena) {
  boxes->literals = conjunction_literals(part, arena);
  boxes->is_upward = is_upward_closed(boxes->literals, arena);
  for (Variable v = 0; v < boxes->bound->scope.size; v++) {
    const Number least = conjunction_range(part, v, NO_VARIABLE).low.value;
    const bool is_named = boxes->bound->measures[v].kind.predicate->arity > 0;
    if (number_compare(least, number_from_int(is_named ? MOST_NAMED_ATOMS : MAX_COPIES)) > 0)
      return false;
    boxes->counts[v] = number_small_value(least);
  }
  return cover_box(boxes, arena);
}

static bool counts_disjoint_kinds(const Bound *bound) {
  for (Variable v = 0; v < bound->scope.size; v++) {
    if (bound->measures[v].is_sum)
      return false;
    for (Variable other = 0; other < v; other++)
      if (kind_meets(bound->measures[v].kind, bound->measures[other].kind))
        return false;
  }
  return true;
}

static bool cubes_outside_bound(const Solver *solver, const Bound *bound, GPtrArray *cubes) {
  if (bound->scope.size > MOST_MEASURES || !counts_disjoint_kinds(bound))
    return false;
  g_autoptr(Arena) arena = arena_new();
  Boxes boxes = {.solver = solver,
                 .bound = bound,
                 .counts = ARENA_NEW(arena, Copies, bound->scope.size),
                 .is_exact = ARENA_NEW(arena, bool, bound->scope.size),
                 .cubes = cubes};
  const Allowance allowance = allowance_begin(solver->budget, MOST_WORK);
  g_autoptr(Cases) cases = cases_new(conjunction_of_scope(solver, &bound->scope));
  cases_require(cases, formula_not(arena, bound->formula), nullptr);
  bool is_covered = true;
  for (Conjunction *part = nullptr; is_covered && (part = cases_next(cases)) != nullptr;
       conjunction_free(part))
    is_covered = cover_case(&boxes, part, arena);
  return allowance_end(allowance) && is_covered;
}

bool cubes_of_violations(const Solver *solver, const Property *property, Precision precision,
                         GPtrArray *cubes) {
  if (property->kind == PROPERTY_BOUND)
    return cubes_outside_bound(solver, &property->bound, cubes);
  cubes_of_pattern(solver, &property->pattern, precision, cubes);
  return true;
}

const Property *lemma_of_cube(Arena *arena, const Cube *cube) {
  const Property lemma = {.kind = PROPERTY_NEVER, .pattern = cube_pattern(cube, arena)};
  return ARENA_COPY(arena, Property, &lemma, 1);
}

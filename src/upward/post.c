#include "upward/post.h"

/* Of the atoms with arguments that `each` makes from copies of one without, so many are named. */
constexpr int MAX_NAMED_COPIES = 8;

/* One way for the step to treat the cube's atoms, so far. Copies share the arena. */
typedef struct {
  Scope scope; /* the rule's variables, the cube's, and then those of clauses */
  const Formula *formula;
  uint32_t n_counts; /* of the result */
  uint32_t n_atoms;
} Draft;

typedef struct {
  const Solver *solver;
  const Rule *rule;
  const Atom *atoms; /* the cube's, and then one for each count that the left side leaves */
  const Copies *copies;
  uint32_t size;
  bool *is_taken; /* by atom of the left side */
  GArray *counts; /* the result: a stack of Count */
  GArray *made;   /* likewise, of Atom */
  GPtrArray *cubes;
} Poster;

static Term term_in(const Draft *draft, Variable variable) {
  return term_of_variable(draft->scope.arena, variable);
}

static void require(Draft *draft, const Formula *formula, const Term *replacements) {
  draft->formula = formula_and(draft->scope.arena, draft->formula,
                               formula_substitute(&draft->scope, formula, replacements));
}

/* Gives a clause's variables their places, with its first atom as the bystander. */
static const Term *place_clause(const Poster *poster, Draft *draft, const Scope *clause,
                                Atom bystander) {
  const uint32_t n_shared = poster->rule->scope.size;
  draft->scope = scope_extend(draft->scope.arena, &draft->scope);
  Term *places = ARENA_NEW(draft->scope.arena, Term, clause->size);
  for (Variable v = 0; v < clause->size; v++)
    places[v] = term_in(draft, v < n_shared ? v
                               : v - n_shared < bystander.predicate->arity
                                   ? bystander.arguments[v - n_shared]
                                   : scope_add(&draft->scope, nullptr, scope_sort(clause, v)));
  return places;
}

static void add_result(const Poster *poster, Draft *draft, Atom atom, Copies copies) {
  g_array_set_size(poster->counts, draft->n_counts);
  g_array_set_size(poster->made, draft->n_atoms);
  if (atom.predicate->arity == 0)
    g_array_append_vals(poster->counts, &(Count){atom.predicate->id, copies}, 1);
  else
    g_array_append_val(poster->made, atom);
  draft->n_counts = poster->counts->len;
  draft->n_atoms = poster->made->len;
}

/* An `unless` of one atom must let this bystander pass. */
static void pass_blockers(const Poster *poster, Draft *draft, Atom bystander, Copies copies) {
  for (uint32_t i = 0; i < poster->rule->n_unless; i++) {
    const Blocker *blocker = &poster->rule->blockers[i];
    const Multiset *pattern = &blocker->pattern;
    if (pattern->n_atoms + pattern->n_counts != 1 ||
        (pattern->n_atoms == 1 ? pattern->atoms[0].predicate != bystander.predicate
                               : counts_find(pattern->counts, 1, bystander.predicate->id) == 0 ||
                                     pattern->counts[0].copies > copies))
      continue;
    const Term *places = place_clause(poster, draft, &blocker->scope, bystander);
    require(draft, blocker->definition, places);
    require(draft, blocker->passes, places);
  }
}

static void apply_outcome(const Poster *poster, Draft *draft, const Broadcast *broadcast,
                          const Outcome *outcome, uint32_t index) {
  const Predicate *to = outcome->to.predicate;
  const bool is_named = to != nullptr && to->arity > 0;
  for (Copies n = is_named ? MIN(poster->copies[index], MAX_NAMED_COPIES) : 1; n > 0; n--) {
    const Term *places = place_clause(poster, draft, &broadcast->scope, poster->atoms[index]);
    require(draft, broadcast->definition, places);
    require(draft, outcome->when, places);
    if (to == nullptr)
      return;
    Variable *arguments = ARENA_NEW(draft->scope.arena, Variable, to->arity);
    for (uint32_t i = 0; i < to->arity; i++)
      arguments[i] = term_as_variable(places[outcome->to.arguments[i]]);
    add_result(poster, draft, (Atom){to, arguments}, poster->copies[index]);
  }
}

static void extend(const Poster *poster, Draft draft, uint32_t index);

static void leave_as_bystander(const Poster *poster, Draft draft, uint32_t index) {
  const Atom atom = poster->atoms[index];
  pass_blockers(poster, &draft, atom, poster->copies[index]);
  const Broadcast *broadcast = rule_broadcast(poster->rule, atom.predicate->id);
  if (broadcast == nullptr) {
    add_result(poster, &draft, atom, poster->copies[index]);
    extend(poster, draft, index + 1);
  }
  for (uint32_t i = 0; broadcast != nullptr && i < broadcast->n_outcomes; i++) {
    Draft changed = draft;
    apply_outcome(poster, &changed, broadcast, &broadcast->outcomes[i], index);
    extend(poster, changed, index + 1);
  }
}

static void consume(const Poster *poster, Draft draft, uint32_t index, uint32_t left) {
  const Atom atom = poster->atoms[index];
  for (uint32_t i = 0; i < atom.predicate->arity; i++)
    draft.formula = formula_and(
        draft.scope.arena, draft.formula,
        formula_compare(&draft.scope, term_in(&draft, atom.arguments[i]), RELATION_EQUAL,
                        term_in(&draft, poster->rule->left.atoms[left].arguments[i])));
  poster->is_taken[left] = true;
  extend(poster, draft, index + 1);
  poster->is_taken[left] = false;
}

static void extend(const Poster *poster, Draft draft, uint32_t index) {
  if (!budget_spend(poster->solver->budget, 20) || draft.formula == &formula_false)
    return;
  if (index == poster->size) {
    const Multiset result =
        multiset_new(draft.scope.arena, (const Count *)poster->counts->data, draft.n_counts,
                     (const Atom *)poster->made->data, draft.n_atoms);
    cubes_of_pattern(poster->solver, &(Pattern){draft.scope, result, .constraint = draft.formula},
                     PROJECT_EXACT, poster->cubes);
    return;
  }
  const Multiset *left = &poster->rule->left;
  for (uint32_t i = 0; i < left->n_atoms; i++)
    if (!poster->is_taken[i] && left->atoms[i].predicate == poster->atoms[index].predicate)
      consume(poster, draft, index, i);
  leave_as_bystander(poster, draft, index);
}

void post_compute(const Model *model, const Cube *cube, const Rule *rule, GPtrArray *cubes) {
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(GArray) counts = g_array_new(false, false, sizeof(Count));
  g_autoptr(GArray) made = g_array_new(false, false, sizeof(Atom));
  g_array_append_vals(counts, rule->right.counts, rule->right.n_counts);
  g_array_append_vals(made, rule->right.atoms, rule->right.n_atoms);
  Draft draft = {scope_extend(arena, &rule->scope), rule->guard, counts->len, made->len};

  const uint32_t n_variables = conjunction_size(cube->constraint);
  Variable *variables = ARENA_NEW(arena, Variable, n_variables);
  Term *places = ARENA_NEW(arena, Term, n_variables);
  for (Variable v = 0; v < n_variables; v++) {
    variables[v] = scope_add(&draft.scope, nullptr, conjunction_sort(cube->constraint, v));
    places[v] = term_in(&draft, variables[v]);
  }
  require(&draft, formula_of_literals(arena, cube->literals), places);

  Atom *atoms = ARENA_NEW(arena, Atom, cube->n_atoms + cube->n_counts);
  Copies *copies = ARENA_NEW(arena, Copies, cube->n_atoms + cube->n_counts);
  uint32_t size = 0;
  for (; size < cube->n_atoms; size++) {
    atoms[size] = (Atom){cube->atoms[size].predicate, variables + cube->atoms[size].first};
    copies[size] = 1;
  }
  for (uint32_t i = 0; i < cube->n_counts; i++) {
    const Count count = cube->counts[i];
    atoms[size] = (Atom){model_predicate(model, count.predicate), variables};
    copies[size] =
        count.copies - counts_find(rule->left.counts, rule->left.n_counts, count.predicate);
    size += copies[size] > 0;
  }
  extend(&(Poster){conjunction_solver(cube->constraint), rule, atoms, copies, size,
                   ARENA_NEW(arena, bool, rule->left.n_atoms), counts, made, cubes},
         draft, 0);
}

#include "upward/witness.h"

#include "constraint/point.h"
#include "model/step.h"
#include "upward/preimage.h"

typedef struct {
  OverlapVisitor visitor;
  Preimage *preimage;
  guint most;
  GPtrArray *configurations;
} InitialSearch;

static Configuration *initial_instance(const Preimage *preimage, const Number *values) {
  const Overlap *overlap = preimage->overlap;
  const Multiset *fixed = &overlap->producer->rule->right;
  g_autoptr(Image) image = image_new();
  g_array_append_vals(image->counts, fixed->counts, fixed->n_counts);
  for (uint32_t i = overlap->cube->n_atoms; i < overlap->n_provenances; i++) {
    const Count count = {overlap->provenances[i].predicate->id, overlap->provenances[i].copies};
    g_array_append_val(image->counts, count);
  }
  for (uint32_t i = 0; i < fixed->n_atoms; i++)
    image_add_instance(image, &fixed->atoms[i], values);
  for (guint i = 0; i < preimage->copies->len; i++)
    image_add_instance(image, &g_array_index(preimage->copies, Atom, i), values);
  return image_configuration(image);
}

static bool visit_initial(OverlapVisitor *visitor, const Overlap *overlap) {
  const InitialSearch *search = (InitialSearch *)visitor;
  Preimage *preimage = search->preimage;
  preimage_start(preimage, overlap);
  preimage_name_atoms(preimage);
  g_autoptr(Cases) cases = preimage_cases(preimage);
  Number *values = ARENA_NEW(preimage->arena, Number,
                             overlap->producer->rule->scope.size + preimage->sorts->len);
  while (cases != nullptr && search->configurations->len < search->most &&
         cases_next_point(cases, values))
    g_ptr_array_add(search->configurations, initial_instance(preimage, values));
  return search->configurations->len < search->most;
}

void cube_find_initial(Producers *producers, const Cube *cube, guint most,
                       GPtrArray *configurations) {
  const Model *model = producers_model(producers);
  g_autofree Count *profile = g_new(Count, cube->n_counts + cube->n_atoms);
  const uint32_t size = cube_profile(cube, profile);
  for (uint32_t i = 0; i < model->initials->len && configurations->len < most; i++) {
    if (!producers_can_supply(producers, i, profile, size))
      continue;
    g_autoptr(Preimage) preimage = preimage_new();
    InitialSearch search = {{visit_initial}, preimage, most, configurations};
    overlaps_visit(producers_initial(producers, i), model, cube, &search.visitor);
  }
}

typedef struct {
  OverlapVisitor visitor;
  const Solver *solver;
  Preimage *preimage;
  const Rule *rule;
  const Configuration *before;
  const Pattern *target;
  guint most;
  Trace *steps;
  bool *was_blocked;
} StepSearch;

/* That no bystanders block the rule, whose variables are the given terms. */
static const Formula *passes_bystanders(const StepSearch *search, const Blocker *blocker,
                                        bool *is_consumed, const Term *rule_terms,
                                        Scope *unknowns) {
  if (!blocker_finds_counts(blocker, search->rule, search->before))
    return &formula_true;
  Arena *arena = unknowns->arena;
  Valuation valuation = valuation_new(arena, &blocker->scope);
  Matches matches = {.atoms = blocker->pattern.atoms,
                     .n_atoms = blocker->pattern.n_atoms,
                     .configuration = search->before,
                     .is_taken = is_consumed,
                     .valuation = &valuation,
                     .filter = blocker->blocks,
                     .budget = search->solver->budget};
  for (Variable v = 0; v < search->rule->scope.size; v++) {
    valuation.is_bound[v] = rule_terms[v].size == 0;
    valuation.values[v] = rule_terms[v].constant;
  }
  const Formula *passes = formula_and(arena, blocker->definition, blocker->passes);
  const Formula *all = &formula_true;
  for (matches_start(&matches, arena); matches_next(&matches);) {
    Term *terms = ARENA_NEW(arena, Term, blocker->scope.size);
    for (Variable v = 0; v < blocker->scope.size; v++)
      terms[v] =
          v < search->rule->scope.size ? rule_terms[v] : valuation_term(&valuation, v, unknowns);
    all = formula_and(arena, all, formula_substitute(unknowns, passes, terms));
  }
  return all;
}

/* Completes a match to values of all the preimage's variables that no `unless` stops. */
static const Number *solve(const StepSearch *search, const Matches *matches, bool *is_consumed,
                           Arena *arena) {
  Scope unknowns = {.arena = arena};
  const Term *terms = valuation_terms(matches->valuation, &unknowns);
  const Formula *wanted = formula_substitute(&unknowns, matches->filter, terms);
  const Formula *unblocked = wanted;
  for (uint32_t i = 0; i < search->rule->n_unless; i++)
    unblocked = formula_and(
        arena, unblocked,
        passes_bystanders(search, &search->rule->blockers[i], is_consumed, terms, &unknowns));
  Number *solution = ARENA_NEW(arena, Number, unknowns.size);
  if (!formula_satisfy(search->solver, &unknowns, unblocked, solution)) {
    *search->was_blocked |=
        unblocked != wanted && formula_satisfy(search->solver, &unknowns, wanted, nullptr);
    return nullptr;
  }
  Number *values = ARENA_NEW(arena, Number, matches->valuation->scope->size);
  for (Variable v = 0; v < matches->valuation->scope->size; v++)
    values[v] = term_value(terms[v], solution);
  return values;
}

/* The instance of the cube that these values of the preimage's variables give. */
static Configuration *cube_instance(const Preimage *preimage, const Number *values) {
  const Cube *cube = preimage->overlap->cube;
  g_autoptr(Image) image = image_new();
  for (uint32_t i = 0; i < cube->n_atoms; i++)
    image_add_instance(
        image, &(Atom){cube->atoms[i].predicate, preimage->places + cube->atoms[i].first}, values);
  return image_configuration(image);
}

static bool is_known(const Trace *steps, const Configuration *configuration) {
  for (guint i = 0; i < steps->steps->len; i++)
    if (configuration_equal(trace_step(steps, i)->configuration, configuration))
      return true;
  return false;
}

static void try_match(const StepSearch *search, const Matches *matches) {
  g_autoptr(Arena) arena = arena_new();
  bool *is_consumed = ARENA_NEW(arena, bool, search->before->n_atoms);
  for (uint32_t i = 0; i < search->rule->left.n_atoms; i++)
    is_consumed[matches->chosen[i]] = true;
  const Number *values = solve(search, matches, is_consumed, arena);
  if (values == nullptr)
    return;
  g_autoptr(Image) image = image_new();
  firing_apply(&(Firing){search->rule, search->before, is_consumed, values}, image,
               search->solver->budget);
  if (image->open->len > 0) {
    g_autoptr(Configuration) wanted = cube_instance(search->preimage, values);
    image_cover(image, wanted);
  }
  g_autoptr(Configuration) after = image_configuration(image);
  if (!is_known(search->steps, after) && pattern_contains(search->solver, search->target, after))
    trace_append_firing(search->steps, search->rule, g_steal_pointer(&after), values);
}

static bool wants_more(const StepSearch *search) {
  return search->steps->steps->len < search->most;
}

static void try_case(const StepSearch *search, const Conjunction *part) {
  g_autoptr(Arena) arena = arena_new();
  Scope scope = {.arena = arena};
  for (Variable v = 0; v < conjunction_size(part); v++)
    scope_add(&scope, nullptr, conjunction_sort(part, v));
  Valuation valuation = valuation_new(arena, &scope);
  Matches matches =
      rule_matches(arena, search->rule, search->before, &valuation, search->solver->budget);
  matches.atoms = (const Atom *)search->preimage->atoms->data;
  matches.n_atoms = search->preimage->atoms->len;
  matches.filter = formula_of_literals(arena, conjunction_literals(part, arena));
  for (matches_start(&matches, arena); wants_more(search) && matches_next(&matches);)
    try_match(search, &matches);
}

static bool visit_step(OverlapVisitor *visitor, const Overlap *overlap) {
  const StepSearch *search = (StepSearch *)visitor;
  Preimage *preimage = search->preimage;
  preimage_start(preimage, overlap);
  if (!counts_include(search->before->counts, search->before->n_counts,
                      (const Count *)preimage->counts->data, preimage->counts->len))
    return true;
  preimage_name_atoms(preimage);
  g_autoptr(Cases) cases = preimage_cases(preimage);
  for (Conjunction *part = nullptr;
       cases != nullptr && wants_more(search) && (part = cases_next(cases)) != nullptr;
       conjunction_free(part))
    try_case(search, part);
  return wants_more(search);
}

void cube_find_steps(Producers *producers, const Cube *cube, const Rule *rule,
                     const Configuration *before, guint most, Trace *steps, bool *was_blocked) {
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(Preimage) preimage = preimage_new();
  const Pattern target = cube_pattern(cube, arena);
  StepSearch search = {.visitor = {visit_step},
                       .solver = conjunction_solver(cube->constraint),
                       .preimage = preimage,
                       .rule = rule,
                       .before = before,
                       .target = &target,
                       .most = most,
                       .steps = steps};
  search.was_blocked = was_blocked;
  overlaps_visit(producers_rule(producers, rule->index), producers_model(producers), cube,
                 &search.visitor);
}

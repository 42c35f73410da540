#include "ground.h"

constexpr int MOST_STEPS = 200;
/* Of ways to move the bystanders, all of which may break a key. */
constexpr int MOST_ATTEMPTS = 5000;

Grid grid_around(Arena *arena, Number origin) {
  const int halves[] = {0, 2, 4, -2, 1};
  Number *values = ARENA_NEW(arena, Number, G_N_ELEMENTS(halves));
  for (size_t i = 0; i < G_N_ELEMENTS(halves); i++)
    values[i] = number_add(origin, number_divide(number_from_int(halves[i]), number_from_int(2)));
  return (Grid){values, G_N_ELEMENTS(halves)};
}

static uint32_t count_candidates(Grid grid, const Sort *sort) {
  return sort_is_finite(sort) ? sort->n_values : grid.size;
}

/* It may lie outside the sort. */
static Number candidate(Grid grid, const Sort *sort, uint32_t index) {
  return sort_is_finite(sort) ? number_from_int(index) : grid.values[index];
}

Number grid_choose(Grid grid, GRand *random, const Sort *sort) {
  for (;;) {
    const Number value = candidate(grid, sort, below(random, count_candidates(grid, sort)));
    if (sort_contains(sort, value))
      return value;
  }
}

GPtrArray *configurations_new() {
  return g_ptr_array_new_with_free_func((GDestroyNotify)configuration_free);
}

/* Values of a scope's variables, and the atoms that they match or that were taken before. */
typedef struct {
  const Number *values;
  const bool *is_taken;
} Instance;

/* The caller fills in the first group. */
typedef struct {
  Arena *arena;
  Grid grid;
  const Scope *scope;
  const Atom *atoms;
  uint32_t n_atoms;
  const Formula *formula;
  const Configuration *configuration;
  Instance outer;
  Variable n_outer; /* the variables that `outer` fixes */

  uint32_t *chosen;
  bool *is_taken;
  Number *values;
  bool *is_bound;
  GArray *found;
} Query;

static void record_if_instance(const Query *query) {
  const Scope *scope = query->scope;
  for (Variable v = 0; v < scope->size; v++) {
    if (scope->variables[v].definition != nullptr)
      query->values[v] = term_value(*scope->variables[v].definition, query->values);
    if (!sort_contains(scope_sort(scope, v), query->values[v]) ||
        (v < query->n_outer && !number_equal(query->values[v], query->outer.values[v])))
      return;
  }
  for (uint32_t i = 0; i < query->n_atoms; i++)
    for (uint32_t j = 0; j < query->atoms[i].predicate->arity; j++)
      if (!number_equal(query->values[query->atoms[i].arguments[j]],
                        query->configuration->atoms[query->chosen[i]].values[j]))
        return;
  if (!formula_holds(query->formula, query->values))
    return;
  const Instance instance = {
      ARENA_COPY(query->arena, Number, query->values, scope->size),
      ARENA_COPY(query->arena, bool, query->is_taken, query->configuration->n_atoms)};
  g_array_append_val(query->found, instance);
}

static void try_values(const Query *query, Variable v) {
  const Scope *scope = query->scope;
  while (v < scope->size && (query->is_bound[v] || scope->variables[v].definition != nullptr))
    v++;
  if (v == scope->size) {
    record_if_instance(query);
    return;
  }
  for (uint32_t i = 0; i < count_candidates(query->grid, scope_sort(scope, v)); i++) {
    query->values[v] = candidate(query->grid, scope_sort(scope, v), i);
    if (sort_contains(scope_sort(scope, v), query->values[v]))
      try_values(query, v + 1);
  }
}

/* Solves `argument = value` if the argument is a variable, or a term in one. */
static void solve_argument(const Query *query, Variable argument, Number value) {
  const Term *definition = query->scope->variables[argument].definition;
  if (definition != nullptr && definition->size == 1) {
    argument = definition->monomials[0].variable;
    value = number_divide(number_subtract(value, definition->constant),
                          definition->monomials[0].coefficient);
  }
  if (!query->is_bound[argument])
    query->values[argument] = value;
  query->is_bound[argument] = true;
}

static void try_atoms(const Query *query, uint32_t n_chosen) {
  const GroundAtom *ground = query->configuration->atoms;
  if (n_chosen == query->n_atoms) {
    for (Variable v = 0; v < query->scope->size; v++)
      query->is_bound[v] = v < query->n_outer;
    for (uint32_t i = 0; i < n_chosen; i++)
      for (uint32_t j = 0; j < query->atoms[i].predicate->arity; j++)
        solve_argument(query, query->atoms[i].arguments[j], ground[query->chosen[i]].values[j]);
    try_values(query, query->n_outer);
    return;
  }
  for (uint32_t i = 0; i < query->configuration->n_atoms; i++) {
    if (query->is_taken[i] || ground[i].predicate != query->atoms[n_chosen].predicate)
      continue;
    query->chosen[n_chosen] = i;
    query->is_taken[i] = true;
    try_atoms(query, n_chosen + 1);
    query->is_taken[i] = false;
  }
}

/* An array of Instance. */
static GArray *find_instances(Query query) {
  query.chosen = ARENA_NEW(query.arena, uint32_t, query.n_atoms);
  query.is_taken = ARENA_NEW(query.arena, bool, query.configuration->n_atoms);
  query.values = ARENA_NEW(query.arena, Number, query.scope->size);
  query.is_bound = ARENA_NEW(query.arena, bool, query.scope->size);
  query.found = g_array_new(false, false, sizeof(Instance));
  for (uint32_t i = 0; query.outer.is_taken != nullptr && i < query.configuration->n_atoms; i++)
    query.is_taken[i] = query.outer.is_taken[i];
  for (Variable v = 0; v < query.n_outer; v++)
    query.values[v] = query.outer.values[v];
  try_atoms(&query, 0);
  return query.found;
}

static Copies copies_in(const Configuration *configuration, PredicateId id) {
  return counts_find(configuration->counts, configuration->n_counts, id);
}

/* Whether the configuration has the counts of `wanted` besides those of `used`. */
static bool has_counts(const Configuration *configuration, const Multiset *wanted,
                       const Multiset *used) {
  for (const Count *count = wanted->counts; count < wanted->counts + wanted->n_counts; count++)
    if (copies_in(configuration, count->predicate) <
        count->copies + counts_find(used->counts, used->n_counts, count->predicate))
      return false;
  return true;
}

static bool is_well_formed(const Configuration *configuration) {
  const GroundAtom *atoms = configuration->atoms;
  for (uint32_t i = 0; i < configuration->n_atoms; i++) {
    const Predicate *predicate = atoms[i].predicate;
    for (uint32_t f = 0; f < predicate->arity; f++)
      if (!sort_contains(predicate->fields[f].sort, atoms[i].values[f]))
        return false;
    for (uint32_t j = 0; j < i; j++) {
      bool clashes = atoms[j].predicate == predicate && predicate_has_key(predicate);
      for (uint32_t f = 0; clashes && f < predicate->arity; f++)
        clashes =
            !predicate->fields[f].is_key || number_equal(atoms[i].values[f], atoms[j].values[f]);
      if (clashes)
        return false;
    }
  }
  return true;
}

/* null if it has a value outside its sort, or a key twice. */
static Configuration *finish(Image *image) {
  g_autoptr(Configuration) configuration = image_configuration(image);
  return is_well_formed(configuration) ? g_steal_pointer(&configuration) : nullptr;
}

void ground_add(Image *image, GroundAtom atom) {
  if (atom.predicate == nullptr)
    return;
  if (atom.predicate->arity == 0)
    g_array_append_vals(image->counts, &(Count){atom.predicate->id, 1}, 1);
  else
    g_array_append_val(image->atoms, atom);
}

static GroundAtom instantiate(Arena *arena, const Atom *atom, const Number *values) {
  return (GroundAtom){atom->predicate,
                      atom->predicate == nullptr ? nullptr : atom_values(arena, atom, values)};
}

static void add_multiset(Image *image, const Multiset *multiset, const Number *values) {
  g_array_append_vals(image->counts, multiset->counts, multiset->n_counts);
  for (uint32_t i = 0; i < multiset->n_atoms; i++)
    image_add_instance(image, &multiset->atoms[i], values);
}

Configuration *ground_any(const Model *model, Grid grid, GRand *random, uint32_t most_atoms) {
  Configuration *configuration = nullptr;
  while (configuration == nullptr) {
    g_autoptr(Image) image = image_new();
    for (uint32_t n = 1 + below(random, most_atoms); n > 0; n--) {
      const Predicate *predicate = model_predicate(model, below(random, model->predicates->len));
      Number *values = ARENA_NEW(image->arena, Number, predicate->arity);
      for (uint32_t f = 0; f < predicate->arity; f++)
        values[f] = grid_choose(grid, random, predicate->fields[f].sort);
      ground_add(image, (GroundAtom){predicate, values});
    }
    configuration = finish(image);
  }
  return configuration;
}

/* For a query without atoms. null if there are none. */
static const Number *choose_values(Query query, GRand *random) {
  query.configuration = &(Configuration){};
  g_autoptr(GArray) found = find_instances(query);
  return found->len == 0 ? nullptr
                         : g_array_index(found, Instance, below(random, found->len)).values;
}

Configuration *ground_start(const Model *model, Grid grid, GRand *random) {
  const Initial *initial = model_initial(model, below(random, model->initials->len));
  g_autoptr(Image) image = image_new();
  Query query = {image->arena, grid, &initial->scope, .formula = initial->formula};
  query.outer.values = choose_values(query, random);
  if (query.outer.values == nullptr)
    return nullptr;
  add_multiset(image, &initial->multiset, query.outer.values);
  query.n_outer = initial->scope.size;
  for (uint32_t i = 0; i < initial->n_stars; i++) {
    query.scope = &initial->stars[i].scope;
    query.formula = initial->stars[i].formula;
    for (uint32_t n = below(random, 4); n > 0; n--) {
      const Number *values = choose_values(query, random);
      if (values != nullptr)
        ground_add(image, instantiate(image->arena, &initial->stars[i].atom, values));
    }
  }
  return finish(image);
}

/* One instance of a rule, on its way to the results. */
typedef struct {
  const Rule *rule;
  Query clause;       /* all that the queries for its clauses share */
  GArray *bystanders; /* of GroundAtom: those that an `each` looks at */
  Image *image;
  const Configuration *wanted; /* the only result of interest, or null */
  Trace *steps;
  int *n_attempts;
} Application;

static bool is_blocked(const Application *application) {
  const Rule *rule = application->rule;
  for (uint32_t i = 0; i < rule_written_unless(rule); i++) {
    const UnlessClause *clause = &rule->unless[i];
    Query query = application->clause;
    query.scope = &clause->scope;
    query.atoms = clause->pattern.atoms;
    query.n_atoms = clause->pattern.n_atoms;
    query.formula = clause->formula;
    g_autoptr(GArray) found = find_instances(query);
    if (found->len > 0 && has_counts(query.configuration, &clause->pattern, &rule->left))
      return true;
  }
  return false;
}

/* An array of GroundAtom: what the first clause that matches may make of a bystander. */
static GArray *find_fates(const Application *application, GroundAtom atom) {
  GArray *fates = g_array_new(false, false, sizeof(GroundAtom));
  const Configuration alone = {.atoms = &atom, .n_atoms = 1};
  for (uint32_t i = 0; i < application->rule->n_each && fates->len == 0; i++) {
    const EachClause *clause = &application->rule->each[i];
    if (clause->from.predicate != atom.predicate)
      continue;
    Query query = application->clause;
    query.scope = &clause->scope;
    query.atoms = &clause->from;
    query.n_atoms = 1;
    query.formula = clause->formula;
    query.configuration = &alone;
    query.outer.is_taken = nullptr;
    g_autoptr(GArray) found = find_instances(query);
    for (guint j = 0; j < found->len; j++) {
      const GroundAtom fate =
          instantiate(query.arena, &clause->to, g_array_index(found, Instance, j).values);
      if (fate.predicate == nullptr ||
          is_well_formed(&(Configuration){.atoms = &fate, .n_atoms = 1}))
        g_array_append_val(fates, fate);
    }
  }
  return fates->len > 0 ? fates : g_array_append_val(fates, atom);
}

/* Whether the wanted result has as many copies of the atom, which was just added, as the image. */
static bool is_wanted(const Application *application, GroundAtom atom) {
  const Configuration *wanted = application->wanted;
  if (wanted == nullptr || atom.predicate == nullptr || atom.predicate->arity == 0)
    return true;
  const GArray *atoms = application->image->atoms;
  int room = 0;
  for (uint32_t i = 0; i < wanted->n_atoms; i++)
    room += ground_atom_compare(&wanted->atoms[i], &atom) == 0;
  for (guint i = 0; i < atoms->len; i++)
    room -= ground_atom_compare(&g_array_index(atoms, GroundAtom, i), &atom) == 0;
  return room >= 0;
}

static void move_bystanders(const Application *application, guint index) {
  Image *image = application->image;
  if (index == application->bystanders->len) {
    ++*application->n_attempts;
    g_autoptr(Configuration) after = finish(image);
    if (after != nullptr &&
        (application->wanted == nullptr || configuration_equal(after, application->wanted)))
      trace_append_firing(application->steps, application->rule, g_steal_pointer(&after),
                          application->clause.outer.values);
    return;
  }
  if (application->wanted == nullptr && *application->n_attempts >= MOST_ATTEMPTS)
    return;
  const guint n_counts = image->counts->len;
  const guint n_atoms = image->atoms->len;
  const guint most = application->wanted == nullptr ? MOST_STEPS : 1;
  g_autoptr(GArray) fates =
      find_fates(application, g_array_index(application->bystanders, GroundAtom, index));
  for (guint i = 0; i < fates->len && application->steps->steps->len < most; i++) {
    ground_add(image, g_array_index(fates, GroundAtom, i));
    if (is_wanted(application, g_array_index(fates, GroundAtom, i)))
      move_bystanders(application, index + 1);
    g_array_set_size(image->counts, n_counts);
    g_array_set_size(image->atoms, n_atoms);
  }
}

static void apply(Application application) {
  const Rule *rule = application.rule;
  const Configuration *before = application.clause.configuration;
  if (is_blocked(&application))
    return;
  g_autoptr(Image) image = application.image = image_new();
  g_autoptr(GArray) bystanders = g_array_new(false, false, sizeof(GroundAtom));
  application.bystanders = bystanders;
  add_multiset(image, &rule->right, application.clause.outer.values);
  for (uint32_t i = 0; i < before->n_counts; i++) {
    Count rest = before->counts[i];
    rest.copies -= counts_find(rule->left.counts, rule->left.n_counts, rest.predicate);
    for (const EachClause *clause = rule->each; clause < rule->each + rule->n_each; clause++)
      for (; clause->from.predicate->id == rest.predicate && rest.copies > 0; rest.copies--)
        g_array_append_vals(bystanders, &(GroundAtom){clause->from.predicate, nullptr}, 1);
    g_array_append_val(image->counts, rest);
  }
  for (uint32_t i = 0; i < before->n_atoms; i++)
    if (!application.clause.outer.is_taken[i])
      g_array_append_val(bystanders, before->atoms[i]);
  move_bystanders(&application, 0);
}

/* With `values`, only for that instance of the rule. */
static Trace *find_steps(const Rule *rule, const Configuration *before, Grid grid,
                         const Number *values, const Configuration *wanted) {
  Trace *steps = trace_new();
  if (!has_counts(before, &rule->left, &(Multiset){}))
    return steps;
  g_autoptr(Arena) arena = arena_new();
  Query query = {arena,
                 grid,
                 &rule->scope,
                 rule->left.atoms,
                 rule->left.n_atoms,
                 rule->formula,
                 before,
                 .outer.values = values,
                 .n_outer = values == nullptr ? 0 : rule->scope.size};
  g_autoptr(GArray) found = find_instances(query);
  query.n_outer = rule->scope.size;
  int n_attempts = 0;
  for (guint i = 0; i < found->len && steps->steps->len < MOST_STEPS; i++) {
    query.outer = g_array_index(found, Instance, i);
    apply((Application){.rule = rule,
                        .clause = query,
                        .wanted = wanted,
                        .steps = steps,
                        .n_attempts = &n_attempts});
  }
  return steps;
}

Trace *ground_steps(const Rule *rule, const Configuration *before, Grid grid) {
  return find_steps(rule, before, grid, nullptr, nullptr);
}

bool ground_is_step(const Configuration *before, const Step *step) {
  g_assert_cmpuint(step->n_bindings, ==, step->rule->scope.size);
  g_autofree Number *values = g_new0(Number, step->n_bindings + 1);
  for (uint32_t i = 0; i < step->n_bindings; i++)
    values[step->bindings[i].variable] = step->bindings[i].value;
  const Configuration *after = step->configuration;
  g_autoptr(GArray) seen = g_array_new(false, false, sizeof(Number));
  g_array_append_vals(seen, &NUMBER_ZERO, 1);
  for (uint32_t i = 0; i < after->n_atoms; i++) {
    for (uint32_t f = 0; f < after->atoms[i].predicate->arity; f++) {
      bool is_new = true;
      for (guint j = 0; j < seen->len; j++)
        is_new &= !number_equal(g_array_index(seen, Number, j), after->atoms[i].values[f]);
      g_array_append_vals(seen, &after->atoms[i].values[f], is_new);
    }
  }
  g_autoptr(Trace) steps =
      find_steps(step->rule, before, (Grid){(Number *)seen->data, seen->len}, values, after);
  return steps->steps->len > 0;
}

static bool is_absent(Kind kind, const Multiset *matched, const Configuration *configuration,
                      const bool *is_taken) {
  const PredicateId id = kind.predicate->id;
  Copies copies =
      copies_in(configuration, id) - counts_find(matched->counts, matched->n_counts, id);
  for (uint32_t i = 0; i < configuration->n_atoms; i++)
    copies += !is_taken[i] && configuration->atoms[i].predicate == kind.predicate &&
              kind_holds(kind, configuration->atoms[i].values);
  return copies == 0;
}

bool ground_violates(const Property *property, const Configuration *configuration, Grid grid) {
  g_autoptr(Arena) arena = arena_new();
  if (property->kind == PROPERTY_BOUND) {
    Number *values = ARENA_NEW(arena, Number, property->bound.scope.size);
    for (Variable v = 0; v < property->bound.scope.size; v++)
      values[v] = configuration_measure(configuration, property->bound.measures[v]);
    return !formula_holds(property->bound.formula, values);
  }
  const Pattern *pattern = &property->pattern;
  const Multiset *multiset = &pattern->multiset;
  if (!has_counts(configuration, multiset, &(Multiset){}))
    return false;
  g_autoptr(GArray) found =
      find_instances((Query){arena, grid, &pattern->scope, multiset->atoms, multiset->n_atoms,
                             pattern->formula, .configuration = configuration});
  for (guint i = 0; i < found->len; i++) {
    bool is_clear = true;
    for (uint32_t j = 0; j < pattern->n_absences; j++)
      is_clear &= is_absent(pattern->absences[j], multiset, configuration,
                            g_array_index(found, Instance, i).is_taken);
    if (is_clear)
      return true;
  }
  return false;
}

bool ground_decides(const Property *property) {
  const Pattern *pattern = &property->pattern;
  g_autofree bool *is_argument = g_new0(bool, pattern->scope.size + 1);
  for (uint32_t i = 0; i < pattern->multiset.n_atoms; i++)
    for (uint32_t j = 0; j < pattern->multiset.atoms[i].predicate->arity; j++)
      is_argument[pattern->multiset.atoms[i].arguments[j]] = true;
  for (Variable v = 0; v < pattern->scope.size; v++)
    if (!is_argument[v] && !sort_is_finite(scope_sort(&pattern->scope, v)))
      return false;
  return true;
}

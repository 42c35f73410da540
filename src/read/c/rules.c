/* From paths to rules. */
#include "read/c/acceleration.h"
#include "read/c/program.h"

/* More paths than this are cut apart, so that n tests in a row do not make 2^n rules. */
constexpr int MAX_PATHS_AT_A_BRANCH = 12;

typedef struct {
  Model *model;
  GArray *places;
  GArray *courses;
  GHashTable *predicates; /* by node */
  GHashTable *names;      /* how often each was asked for */
  uint32_t n_forgetful;   /* runs end at the cuts whose predicates are below this */
} Builder;

static const char *distinct_name(Arena *arena, GHashTable *names, const char *name) {
  for (;;) {
    const guint uses = GPOINTER_TO_UINT(g_hash_table_lookup(names, name)) + 1;
    g_hash_table_insert(names, (char *)name, GUINT_TO_POINTER(uses));
    if (uses == 1)
      return name;
    name = arena_printf(arena, "%s_%u", name, uses);
  }
}

/* As the language can write it: `x@pre` becomes `x_pre`. */
static const char *plain_name(Arena *arena, GHashTable *names, const char *name) {
  if (name == nullptr || name[0] == '\0')
    return nullptr;
  char *plain = g_strdelimit((char *)arena_printf(arena, "%s", name), "@", '_');
  plain[0] = g_ascii_tolower(plain[0]);
  return distinct_name(arena, names, plain);
}

static const Predicate *add_place(Builder *builder, Place place, const char *name, Span span) {
  Arena *arena = builder->model->arena;
  Field *fields = ARENA_NEW(arena, Field, place.state.size);
  g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
  for (uint32_t i = 0; i < place.state.size; i++)
    fields[i] =
        (Field){.name = plain_name(arena, names, place.state.items[i].name), .sort = &sort_int};
  g_array_append_val(builder->places, place);
  return model_add_predicate(builder->model,
                             (Predicate){.name = plain_name(arena, builder->names, name),
                                         .fields = fields,
                                         .arity = place.state.size,
                                         .span = span});
}

static const Predicate *predicate_of_cut(Builder *builder, const Routine *routine,
                                         const Node *node) {
  const Predicate *predicate = g_hash_table_lookup(builder->predicates, node);
  if (predicate != nullptr)
    return predicate;
  Arena *arena = builder->model->arena;
  const Span span = node->loop != nullptr ? node->loop->statement->span : routine->function->span;
  const char *part = node->loop != nullptr
                         ? arena_printf(arena, "line_%u", span_position(span).line)
                     : node == routine->entry ? "entry"
                     : node == routine->end   ? "exit"
                                              : "join";
  const Place place = {routine, node, .state = routine_state(routine, node, arena)};
  predicate =
      add_place(builder, place, arena_printf(arena, "%s_%s", routine->function->name, part), span);
  g_hash_table_insert(builder->predicates, (Node *)node, (Predicate *)predicate);
  return predicate;
}

static Multiset lone_atom(Scope *scope, const Predicate *predicate, const Term *arguments) {
  if (predicate->arity == 0)
    return multiset_new(scope->arena, &(Count){predicate->id, 1}, 1, nullptr, 0);
  Variable *variables = ARENA_NEW(scope->arena, Variable, predicate->arity);
  for (uint32_t i = 0; i < predicate->arity; i++)
    variables[i] = scope_argument(scope, arguments[i], &sort_int);
  return multiset_new(scope->arena, nullptr, 0, &(Atom){predicate, variables}, 1);
}

static void add_initial(Builder *builder, const Routine *routine, const Node *start) {
  Arena *arena = builder->model->arena;
  const Predicate *predicate = predicate_of_cut(builder, routine, start);
  const NamedList state = g_array_index(builder->places, Place, predicate->id).state;
  Initial initial = {.span = routine->function->span, .scope.arena = arena};
  initial.formula = &formula_true;
  Term *inputs = ARENA_NEW(arena, Term, predicate->arity);
  for (uint32_t i = 0; i < predicate->arity; i++) {
    inputs[i] =
        term_of_variable(arena, scope_add(&initial.scope, predicate->fields[i].name, &sort_int));
    initial.formula = formula_and(arena, initial.formula,
                                  formula_within(&initial.scope, inputs[i], state.items[i].range));
  }
  initial.multiset = lone_atom(&initial.scope, predicate, inputs);
  model_add_initial(builder->model, initial);
}

/* Gives the rule those variables of the turn that it mentions. Returns their replacements. */
static const Term *adopt_variables(Scope *scope, const Turn *turn, uint32_t n_values) {
  Arena *scratch = turn->scope.arena;
  bool *is_mentioned = ARENA_NEW(scratch, bool, turn->scope.size);
  formula_mark_variables(turn->guard, is_mentioned);
  for (uint32_t i = 0; i < n_values; i++)
    term_mark_variables(turn->values[i], is_mentioned);
  g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
  Term *replacements = ARENA_NEW(scratch, Term, turn->scope.size);
  for (Variable v = 0; v < turn->scope.size; v++) {
    if (v >= turn->size && !is_mentioned[v])
      continue;
    const char *name = turn->scope.variables[v].name;
    name = plain_name(scope->arena, names, name != nullptr ? name : "t");
    replacements[v] = term_of_variable(scratch, scope_add(scope, name, &sort_int));
  }
  return replacements;
}

static const Division *adopt_divisions(const Scope *scope, const Exploration *exploration,
                                       const Term *replacements) {
  Division *divisions = ARENA_NEW(scope->arena, Division, scope->size);
  for (Variable v = 0; v < exploration->scope.size; v++) {
    Division division = exploration->divisions[v];
    if (replacements[v].size == 0 || !division_exists(division))
      continue;
    division.dividend = term_substitute(scope->arena, division.dividend, replacements);
    divisions[term_as_variable(replacements[v])] = division;
  }
  return divisions;
}

static Course course_of(Arena *arena, const Path *path, const Term *replacements) {
  Course course = {};
  Event *events = path_events(path, arena, &course.n_events);
  for (uint32_t i = 0; i < course.n_events; i++)
    events[i].value = term_substitute(arena, events[i].value, replacements);
  course.events = events;
  return course;
}

static void add_rule(Builder *builder, const Predicate *from, const Predicate *to, const Turn *turn,
                     const Exploration *exploration, const Path *path) {
  Arena *arena = builder->model->arena;
  Rule rule = {.name = distinct_name(arena, builder->names,
                                     arena_printf(arena, "%s_to_%s", from->name, to->name)),
               .span = from->span,
               .scope.arena = arena};
  const Term *replacements = adopt_variables(&rule.scope, turn, to->arity);
  rule.formula = formula_substitute(&rule.scope, turn->guard, replacements);
  rule.left = lone_atom(&rule.scope, from, replacements);
  for (uint32_t i = 0; i < to->arity; i++)
    turn->values[i] = term_substitute(arena, turn->values[i], replacements);
  rule.right = lone_atom(&rule.scope, to, turn->values);
  model_add_rule(builder->model, rule);
  Course course = course_of(arena, path, replacements);
  course.divisions = adopt_divisions(&rule.scope, exploration, replacements);
  course.times = term_substitute(arena, turn->times, replacements);
  course.from = from->id;
  course.to = to->id;
  g_array_append_val(builder->courses, course);
}

/* The facts and the breach of the claim, without the definitions of quotients that nothing uses. */
static const Formula *guard_of(const Path *path, const Turn *turn, uint32_t n_values) {
  Arena *arena = turn->scope.arena;
  const Formula *breach =
      path->claim != nullptr ? formula_not(arena, path->open_claim) : &formula_true;
  bool *is_used = ARENA_NEW(arena, bool, turn->scope.size);
  formula_mark_variables(breach, is_used);
  for (uint32_t i = 0; i < n_values; i++)
    term_mark_variables(turn->values[i], is_used);
  const uint32_t n_facts = path->facts != nullptr ? path->facts->count : 0;
  const Formula **parts = ARENA_NEW(arena, const Formula *, n_facts + 1);
  parts[n_facts] = breach;
  for (const Fact *fact = path->facts; fact != nullptr; fact = fact->earlier) {
    const bool is_idle = fact->quotient != NO_VARIABLE && !is_used[fact->quotient];
    parts[fact->count - 1] = is_idle ? &formula_true : fact->formula;
    formula_mark_variables(parts[fact->count - 1], is_used);
  }
  return formula_all(arena, parts, n_facts + 1);
}

static void add_path(Builder *builder, const Routine *routine, const Predicate *from,
                     const Exploration *exploration, const Path *path) {
  if (path->open_claim == &formula_true)
    return;
  g_autoptr(Arena) scratch = arena_new();
  const Predicate *to = path->claim != nullptr
                            ? model_predicate(builder->model, path->node->site->index)
                            : predicate_of_cut(builder, routine, path->node);
  if (path->claim == nullptr && to->id < builder->n_forgetful)
    return;
  Turn turn = {scope_extend(scratch, &exploration->scope), from->arity,
               ARENA_NEW(scratch, Term, to->arity), .times = term_of_constant(NUMBER_ONE)};
  const NamedList state = g_array_index(builder->places, Place, to->id).state;
  for (uint32_t i = 0; i < state.size; i++)
    turn.values[i] = path->values[state.items[i].variable];
  turn.guard = guard_of(path, &turn, to->arity);
  if (to == from)
    accelerate(&turn, exploration->divisions);
  add_rule(builder, from, to, &turn, exploration, path);
}

static void add_property(Builder *builder, const Site *site) {
  Arena *arena = builder->model->arena;
  const Predicate *predicate = add_place(builder, (Place){.site = site},
                                         arena_printf(arena, "failed_%s", site->name), site->span);
  Scope scope = {.arena = arena};
  const Multiset failure = lone_atom(&scope, predicate, nullptr);
  model_add_property(builder->model,
                     (Property){PROPERTY_UNSAFE, site->name, site->span,
                                .pattern = pattern_new(scope, failure, &formula_true, nullptr, 0)});
}

void program_add_rules(Program *program, Model *model, bool forgets_at_loops, Budget *budget) {
  g_autoptr(GArray) places = g_array_new(false, false, sizeof(Place));
  g_autoptr(GArray) courses = g_array_new(false, false, sizeof(Course));
  g_autoptr(GHashTable) predicates = g_hash_table_new(nullptr, nullptr);
  g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
  Builder builder = {model, places, courses, predicates, names, .n_forgetful = 0};
  for (uint32_t i = 0; i < program->n_sites; i++)
    add_property(&builder, program->sites[i]);
  for (uint32_t i = 0; i < program->n_routines; i++) {
    const Routine *routine = program->routines[i];
    add_initial(&builder, routine, routine->entry);
    for (uint32_t j = 1; j < routine->n_nodes && forgets_at_loops; j++)
      if (routine->nodes[j]->is_cut)
        add_initial(&builder, routine, routine->nodes[j]);
  }
  builder.n_forgetful = forgets_at_loops ? places->len : 0;
  for (PredicateId id = program->n_sites; id < places->len && budget_poll(budget); id++) {
    const Place place = g_array_index(places, Place, id);
    g_autoptr(Arena) arena = arena_new();
    const Exploration exploration =
        explore(place.routine, place.node, (Crowding){MAX_PATHS_AT_A_BRANCH, false}, arena);
    for (uint32_t i = 0; i < exploration.n_paths; i++)
      add_path(&builder, place.routine, model_predicate(model, id), &exploration,
               &exploration.paths[i]);
  }
  program->places = ARENA_COPY(model->arena, Place, places->data, places->len);
  program->courses = ARENA_COPY(model->arena, Course, courses->data, courses->len);
}

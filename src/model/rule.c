#include "model/rule.h"

#include "model/key.h"

/* The translation of written clauses into one normal scope. */
typedef struct {
  Scope *scope;
  uint32_t n_shared;         /* the rule's variables */
  const Formula *definition; /* of the locals added so far */
  /* Of the clause at hand. */
  const Scope *written;
  Term *replacements;
  bool *is_replaced;
  const Formula *condition;
} Translation;

static Term term_of(const Translation *translation, Variable variable) {
  return term_of_variable(translation->scope->arena, variable);
}

static void require(Translation *translation, Term left, Relation relation, Term right) {
  translation->condition = formula_and(translation->scope->arena, translation->condition,
                                       formula_compare(translation->scope, left, relation, right));
}

static void require_sign(Translation *translation, Variable variable, const Sort *sort) {
  if (sort->kind == SORT_NAT && scope_sort(translation->scope, variable)->kind != SORT_NAT)
    require(translation, term_of_constant(NUMBER_ZERO), RELATION_AT_MOST,
            term_of(translation, variable));
}

/* A local that is the term, or its floor if the sort has only integers. So it always exists. */
static Variable define(Translation *translation, Term term, const Sort *sort) {
  Scope *scope = translation->scope;
  const Variable variable = scope_add(scope, nullptr, sort->kind == SORT_NAT ? &sort_int : sort);
  scope->variables[variable].definition = ARENA_COPY(scope->arena, Term, &term, 1);
  const Term value = term_of(translation, variable);
  const Term successor = {value.monomials, 1, NUMBER_ONE};
  const Formula *definition =
      !sort_is_integral(sort) || scope_term_is_integer(scope, term)
          ? formula_compare(scope, value, RELATION_EQUAL, term)
          : formula_and(scope->arena, formula_compare(scope, value, RELATION_AT_MOST, term),
                        formula_compare(scope, term, RELATION_BELOW, successor));
  translation->definition = formula_and(scope->arena, translation->definition, definition);
  return variable;
}

static void replace(Translation *translation, Variable written, Term term) {
  translation->replacements[written] = term;
  translation->is_replaced[written] = true;
}

/* Lets a normal argument stand for the written local that stands alone in its place, if any. */
static void bind_argument(Translation *translation, Variable written, Variable argument) {
  const Term *definition = translation->written->variables[written].definition;
  const Variable local = definition == nullptr ? written : term_as_variable(*definition);
  if (local == NO_VARIABLE || translation->is_replaced[local])
    return;
  const Sort *sort = scope_sort(translation->written, local);
  if (sort_is_integral(sort) && scope_sort(translation->scope, argument)->kind == SORT_REAL)
    argument = define(translation, term_of(translation, argument), sort);
  require_sign(translation, argument, sort);
  replace(translation, local, term_of(translation, argument));
}

static void replace_other_locals(Translation *translation) {
  const Scope *written = translation->written;
  for (Variable v = 0; v < written->size; v++)
    if (!translation->is_replaced[v] && written->variables[v].definition == nullptr)
      replace(translation, v,
              term_of(translation, scope_add(translation->scope, nullptr, scope_sort(written, v))));
  for (Variable v = 0; v < written->size; v++)
    if (!translation->is_replaced[v])
      replace(translation, v,
              term_substitute(translation->scope->arena, *written->variables[v].definition,
                              translation->replacements));
}

/* Sets the condition under which the normal atoms match the written ones and their formula. */
static void translate_match(Translation *translation, const Scope *written, const Atom *from,
                            const Atom *normal, uint32_t n_atoms, const Formula *formula) {
  Arena *arena = translation->scope->arena;
  translation->written = written;
  translation->replacements = ARENA_NEW(arena, Term, written->size);
  translation->is_replaced = ARENA_NEW(arena, bool, written->size);
  translation->condition = &formula_true;
  for (Variable v = 0; v < translation->n_shared; v++)
    replace(translation, v, term_of(translation, v));
  for (uint32_t i = 0; i < n_atoms; i++)
    for (uint32_t j = 0; j < from[i].predicate->arity; j++)
      bind_argument(translation, from[i].arguments[j], normal[i].arguments[j]);
  replace_other_locals(translation);
  for (uint32_t i = 0; i < n_atoms; i++)
    for (uint32_t j = 0; j < from[i].predicate->arity; j++)
      require(translation, term_of(translation, normal[i].arguments[j]), RELATION_EQUAL,
              translation->replacements[from[i].arguments[j]]);
  translation->condition =
      formula_and(arena, translation->condition,
                  formula_substitute(translation->scope, formula, translation->replacements));
}

static Blocker compile_unless(const Rule *rule, const UnlessClause *clause) {
  Arena *arena = rule->scope.arena;
  Blocker blocker = {.scope = scope_extend(arena, &rule->scope), .pattern = clause->pattern};
  Atom *atoms = ARENA_NEW(arena, Atom, clause->pattern.n_atoms);
  for (uint32_t i = 0; i < clause->pattern.n_atoms; i++)
    atoms[i] = atom_with_fresh_arguments(&blocker.scope, clause->pattern.atoms[i].predicate);
  blocker.pattern.atoms = atoms;
  Translation translation = {
      .scope = &blocker.scope, .n_shared = rule->scope.size, .definition = &formula_true};
  translate_match(&translation, &clause->scope, clause->pattern.atoms, atoms,
                  clause->pattern.n_atoms, clause->formula);
  blocker.definition = translation.definition;
  blocker.blocks = translation.condition;
  blocker.passes = formula_not(arena, translation.condition);
  return blocker;
}

/* Adds to the condition that the value lies in the sort. */
static Variable translate_result(Translation *translation, Term term, const Sort *sort) {
  Variable result = term_as_variable(term);
  if (result == NO_VARIABLE ||
      (scope_sort(translation->scope, result)->kind == SORT_REAL) != (sort->kind == SORT_REAL)) {
    result = define(translation, term, sort);
    if (sort_is_integral(sort) && !scope_term_is_integer(translation->scope, term))
      require(translation, term_of(translation, result), RELATION_EQUAL, term);
  }
  require_sign(translation, result, sort);
  return result;
}

/* A field that the clause leaves alone keeps the variable of the normal atom. */
static Atom translate_target(Translation *translation, const EachClause *clause, Atom normal) {
  const Atom to = clause->to;
  if (to.predicate == nullptr)
    return to;
  Variable *arguments = ARENA_NEW(translation->scope->arena, Variable, to.predicate->arity);
  for (uint32_t i = 0; i < to.predicate->arity; i++)
    arguments[i] = to.predicate == normal.predicate && to.arguments[i] == clause->from.arguments[i]
                       ? normal.arguments[i]
                       : translate_result(translation, translation->replacements[to.arguments[i]],
                                          to.predicate->fields[i].sort);
  return (Atom){to.predicate, arguments};
}

static Broadcast compile_broadcast(const Rule *rule, const Predicate *predicate,
                                   const EachClause *clauses, uint32_t n_clauses) {
  Arena *arena = rule->scope.arena;
  Broadcast broadcast = {.scope = scope_extend(arena, &rule->scope)};
  broadcast.from = atom_with_fresh_arguments(&broadcast.scope, predicate);
  Outcome *outcomes = ARENA_NEW(arena, Outcome, n_clauses + 1);
  Translation translation = {
      .scope = &broadcast.scope, .n_shared = rule->scope.size, .definition = &formula_true};
  const Formula *unmatched = &formula_true;
  for (uint32_t i = 0; i < n_clauses; i++) {
    const EachClause *clause = &clauses[i];
    translate_match(&translation, &clause->scope, &clause->from, &broadcast.from, 1,
                    clause->formula);
    const Atom to = translate_target(&translation, clause, broadcast.from);
    const Formula *when = formula_and(arena, translation.condition, unmatched);
    if (when != &formula_false)
      outcomes[broadcast.n_outcomes++] = (Outcome){.when = when, .to = to};
    unmatched = formula_and(arena, unmatched, formula_not(arena, translation.condition));
  }
  if (unmatched != &formula_false)
    outcomes[broadcast.n_outcomes++] = (Outcome){unmatched, broadcast.from, true};
  broadcast.outcomes = outcomes;
  broadcast.definition = translation.definition;
  return broadcast;
}

Broadcast rule_compile_staying(const Rule *rule, const Predicate *predicate) {
  return compile_broadcast(rule, predicate, nullptr, 0);
}

static int compare_sources(gconstpointer a, gconstpointer b) {
  const PredicateId x = ((const EachClause *)a)->from.predicate->id;
  const PredicateId y = ((const EachClause *)b)->from.predicate->id;
  return (x > y) - (x < y);
}

/* The sort is stable, so the clauses on one predicate keep their order. */
static void compile_broadcasts(Rule *rule) {
  Broadcast *broadcasts = ARENA_NEW(rule->scope.arena, Broadcast, rule->n_each);
  rule->broadcasts = broadcasts;
  rule->n_broadcasts = 0;
  if (rule->n_each == 0)
    return;
  g_autoptr(GArray) sorted = g_array_new(false, false, sizeof(EachClause));
  g_array_append_vals(sorted, rule->each, rule->n_each);
  g_array_sort(sorted, compare_sources);
  const EachClause *clauses = (const EachClause *)sorted->data;
  for (uint32_t first = 0, end = 0; first < rule->n_each; first = end) {
    const Predicate *predicate = clauses[first].from.predicate;
    while (end < rule->n_each && clauses[end].from.predicate == predicate)
      end++;
    broadcasts[rule->n_broadcasts++] =
        compile_broadcast(rule, predicate, clauses + first, end - first);
  }
}

void rule_compile(Rule *rule) {
  Arena *arena = rule->scope.arena;
  rule->guard = formula_and(arena, formula_of_definitions(&rule->scope, 0), rule->formula);

  Count *effect = ARENA_NEW(arena, Count, rule->left.n_counts + rule->right.n_counts);
  rule->n_effects = counts_add(effect, rule->right.counts, rule->right.n_counts, -1,
                               rule->left.counts, rule->left.n_counts);
  rule->effect = effect;

  rule->n_unless = rule_written_unless(rule);
  rule->n_implied = 0;
  Blocker *blockers = ARENA_NEW(arena, Blocker, rule->n_unless);
  for (uint32_t i = 0; i < rule->n_unless; i++)
    blockers[i] = compile_unless(rule, &rule->unless[i]);
  rule->blockers = blockers;

  compile_broadcasts(rule);
  rule_keep_keys(rule);
}

const Broadcast *rule_broadcast(const Rule *rule, PredicateId predicate) {
  for (uint32_t low = 0, high = rule->n_broadcasts; low < high;) {
    const uint32_t middle = low + (high - low) / 2;
    const PredicateId there = rule->broadcasts[middle].from.predicate->id;
    if (there == predicate)
      return &rule->broadcasts[middle];
    if (there < predicate)
      low = middle + 1;
    else
      high = middle;
  }
  return nullptr;
}

void clause_complete(const Scope *scope, Variable first_further, Number *values) {
  for (Variable v = first_further; v < scope->size; v++) {
    const Term *definition = scope->variables[v].definition;
    values[v] = definition == nullptr ? NUMBER_ZERO : term_value(*definition, values);
    if (sort_is_integral(scope_sort(scope, v)))
      values[v] = number_floor(values[v]);
  }
}

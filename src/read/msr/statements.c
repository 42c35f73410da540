#include "read/msr/statements.h"

#include "read/msr/atoms.h"
#include "read/msr/fresh.h"
#include "read/msr/measures.h"
#include "read/msr/multisets.h"

static const Formula *build_formula(Reader *reader, const Scope *scope, const Expression *formula) {
  return evaluate_formula(reader, (Context){.scope = scope}, formula);
}

/* Returns whether the statement can be built. */
static bool open_statement(Variables *variables, const Statement *statement, Scope *scope) {
  variables_survey(variables, statement);
  if (variables->reader->has_failed)
    return false;
  *scope = (Scope){.arena = variables->reader->arena};
  variables_declare(variables, 0, scope);
  return true;
}

static Scope open_block(Variables *variables, uint32_t block, const Scope *outer) {
  Scope scope = scope_extend(variables->reader->arena, outer);
  variables_declare(variables, block, &scope);
  return scope;
}

static Star build_star(Reader *reader, Scope scope, const AtomSyntax *atom) {
  Star star = {.scope = scope};
  star.atom = build_atom(reader, &star.scope, atom, nullptr);
  star.formula = build_formula(reader, &star.scope, atom->formula);
  check_scope_size(reader, &star.scope, atom->predicate.span);
  return star;
}

Initial build_initial(Variables *variables, const Statement *statement) {
  Reader *reader = variables->reader;
  Initial initial = {.span = statement->span};
  if (!open_statement(variables, statement, &initial.scope))
    return initial;
  initial.multiset = build_multiset(reader, &initial.scope, statement->left, nullptr);
  initial.formula = build_formula(reader, &initial.scope, statement->formula);
  if (!check_scope_size(reader, &initial.scope, statement->span))
    return initial;

  uint32_t n_stars = 0;
  for (const AtomSyntax *atom = statement->left; atom != nullptr; atom = atom->next)
    n_stars += atom->is_starred;
  Star *stars = ARENA_NEW(reader->arena, Star, n_stars);
  initial.stars = stars;
  for (const AtomSyntax *atom = statement->left; atom != nullptr; atom = atom->next) {
    if (!atom->is_starred)
      continue;
    Scope scope = open_block(variables, initial.n_stars + 1, &initial.scope);
    stars[initial.n_stars++] = build_star(reader, scope, atom);
  }
  return initial;
}

static UnlessClause build_unless(Reader *reader, Scope scope, const ClauseSyntax *syntax) {
  UnlessClause clause = {.scope = scope};
  clause.pattern = build_multiset(reader, &clause.scope, syntax->left, nullptr);
  clause.formula = build_formula(reader, &clause.scope, syntax->formula);
  if (syntax->left != nullptr)
    check_scope_size(reader, &clause.scope, syntax->left->predicate.span);
  return clause;
}

/* Values chosen per atom could clash, which no blocker can foresee. */
static void refuse_free_keys(Reader *reader, const AtomSyntax *result) {
  ResolvedAtom atom = resolve_atom(reader, result);
  for (uint32_t i = 0; atom.predicate != nullptr && i < atom.predicate->arity; i++) {
    if (atom.predicate->fields[i].is_key && atom.values[i] != nullptr &&
        atom.values[i]->kind == EXPRESSION_ANY)
      reader_fail(reader, atom.values[i]->span,
                  "%s is a key, and 'each' cannot give a key the value '_'",
                  describe_field(reader, atom.predicate, i));
  }
}

static EachClause build_each(Reader *reader, Scope scope, const ClauseSyntax *syntax) {
  EachClause clause = {.scope = scope};
  clause.from = build_atom(reader, &clause.scope, syntax->left, nullptr);
  if (syntax->right != nullptr) {
    clause.to = build_atom(reader, &clause.scope, syntax->right, &clause.from);
    refuse_free_keys(reader, syntax->right);
  }
  clause.formula = build_formula(reader, &clause.scope, syntax->formula);
  check_scope_size(reader, &clause.scope, syntax->left->predicate.span);
  return clause;
}

static uint32_t count_clauses(const Statement *statement, bool is_each) {
  uint32_t count = 0;
  for (const ClauseSyntax *clause = statement->clauses; clause != nullptr; clause = clause->next)
    count += clause->is_each == is_each;
  return count;
}

static void build_clauses(Variables *variables, const Statement *statement, Rule *rule) {
  Reader *reader = variables->reader;
  UnlessClause *unless = ARENA_NEW(reader->arena, UnlessClause, count_clauses(statement, false));
  EachClause *each = ARENA_NEW(reader->arena, EachClause, count_clauses(statement, true));
  for (const ClauseSyntax *clause = statement->clauses; clause != nullptr; clause = clause->next) {
    Scope scope = open_block(variables, rule->n_unless + rule->n_each + 1, &rule->scope);
    if (clause->is_each)
      each[rule->n_each++] = build_each(reader, scope, clause);
    else
      unless[rule->n_unless++] = build_unless(reader, scope, clause);
  }
  rule->unless = unless;
  rule->each = each;
}

Rule build_rule(Variables *variables, const Statement *statement) {
  Reader *reader = variables->reader;
  Rule rule = {.span = statement->span};
  if (!open_statement(variables, statement, &rule.scope))
    return rule;
  rule.left = build_multiset(reader, &rule.scope, statement->left, nullptr);
  if (check_scope_size(reader, &rule.scope, statement->span))
    rule.right = build_multiset(reader, &rule.scope, statement->right, &rule.left);
  rule.formula = build_formula(reader, &rule.scope, statement->formula);
  if (check_scope_size(reader, &rule.scope, statement->span))
    build_clauses(variables, statement, &rule);
  if (statement->fresh != nullptr && !reader->has_failed)
    add_freshness(reader, statement->fresh, &rule);
  return rule;
}

static Pattern build_pattern(Variables *variables, const Statement *statement) {
  Reader *reader = variables->reader;
  Scope scope = {};
  Multiset multiset = {};
  const Formula *formula = nullptr;
  if (open_statement(variables, statement, &scope)) {
    multiset = build_multiset(reader, &scope, statement->left, nullptr);
    formula = build_formula(reader, &scope, statement->formula);
  }
  Kind *absences = ARENA_NEW(reader->arena, Kind, count_clauses(statement, false));
  uint32_t n_absences = 0;
  for (const ClauseSyntax *clause = statement->clauses; clause != nullptr; clause = clause->next)
    absences[n_absences++] = resolve_kind(reader, clause->left);
  if (!check_scope_size(reader, &scope, statement->span))
    return (Pattern){};
  return pattern_new(scope, multiset, formula, absences, n_absences);
}

Property build_property(Variables *variables, const Statement *statement) {
  static const PropertyKind kinds[N_STATEMENT_KINDS] = {
      [STATEMENT_UNSAFE] = PROPERTY_UNSAFE,
      [STATEMENT_REACHABLE] = PROPERTY_REACHABLE,
      [STATEMENT_NEVER] = PROPERTY_NEVER,
      [STATEMENT_BOUND] = PROPERTY_BOUND,
  };
  Property property = {.kind = kinds[statement->kind], .span = statement->span};
  if (property.kind == PROPERTY_BOUND)
    property.bound = build_bound(variables->reader, statement->formula);
  else
    property.pattern = build_pattern(variables, statement);
  return property;
}

#include "write/msr_block.h"

#include "read/msr/inference.h"
#include "read/msr/multisets.h"
#include "write/msr_atom.h"

static Term *identity_terms(const Scope *scope) {
  Term *terms = ARENA_NEW(scope->arena, Term, scope->size);
  for (Variable v = 0; v < scope->size; v++)
    terms[v] = term_of_variable(scope->arena, v);
  return terms;
}

/* Follows the replacements from a variable to a constant, or to a variable that stays. */
static Term resolve(const Term *replacements, Variable variable) {
  Variable next = term_as_variable(replacements[variable]);
  while (next != variable && next != NO_VARIABLE) {
    variable = next;
    next = term_as_variable(replacements[variable]);
  }
  return replacements[variable];
}

/* Whether the conjunct says that two terms, each a variable or a constant, are equal. */
static bool read_equality(const Formula *conjunct, const Term *replacements, Term *a, Term *b) {
  const EnumComparison *comparison = conjunct->comparison;
  const Literal *literal = &conjunct->literal;
  if (comparison != NULL) {
    *a = resolve(replacements, comparison->x);
    *b = resolve(replacements, comparison->y);
    return comparison->relation == RELATION_EQUAL;
  }
  if (conjunct->kind != FORMULA_LITERAL || literal->kind == LITERAL_LINEAR)
    return false;
  *a = resolve(replacements, literal_variable(literal, 0));
  if (literal->kind == LITERAL_MEMBER) {
    *b = term_of_constant(value_set_first(literal->values));
    return value_set_is_single(literal->values);
  }
  if (literal_size(literal) == 2) {
    *b = resolve(replacements, literal->y);
    return literal->relation == RELATION_EQUAL && number_is_zero(literal->constant);
  }
  *b = term_of_constant(literal->x == NO_VARIABLE ? number_negate(literal->constant)
                                                  : literal->constant);
  return literal->relation == RELATION_EQUAL;
}

/* Of two equal variables, the one of the narrower sort stays; else a named one, else the first. */
static bool gives_way(const Scope *scope, Variable x, Variable y) {
  const VariableInfo *a = &scope->variables[x];
  const VariableInfo *b = &scope->variables[y];
  if (a->sort != b->sort)
    return sort_is_narrower(b->sort, a->sort);
  return (a->name == NULL) != (b->name == NULL) ? a->name == NULL : x > y;
}

/* Returns whether it replaced a variable. */
static bool equate(const Scope *scope, Term *replacements, Term a, Term b) {
  Variable x = term_as_variable(a);
  Variable y = term_as_variable(b);
  if (x == y)
    return false;
  bool replaces_x = y == NO_VARIABLE || (x != NO_VARIABLE && gives_way(scope, x, y));
  Variable replaced = replaces_x ? x : y;
  Term term = replaces_x ? b : a;
  if (term.size == 0 && !sort_contains(scope_sort(scope, replaced), term.constant))
    return false;
  replacements[replaced] = term;
  return true;
}

/* One round, which may bare further equalities. Returns whether it changed anything. */
static bool inline_equalities(Block *block, const Scope *scope) {
  bool is_conjunction = block->formula->kind == FORMULA_AND;
  uint32_t n_conjuncts = is_conjunction ? block->formula->n_children : 1;
  if (n_conjuncts == 0)
    return false;
  Term *replacements = identity_terms(scope);
  bool has_changed = false;
  for (uint32_t i = 0; i < n_conjuncts; i++) {
    Term a;
    Term b;
    if (read_equality(is_conjunction ? block->formula->children[i] : block->formula, replacements,
                      &a, &b))
      has_changed |= equate(scope, replacements, a, b);
  }
  if (!has_changed)
    return false;
  for (Variable v = 0; v < scope->size; v++)
    replacements[v] = resolve(replacements, v);
  for (Variable v = 0; v < scope->size; v++)
    block->terms[v] = term_substitute(scope->arena, block->terms[v], replacements);
  block->formula = formula_substitute(scope, block->formula, replacements);
  return true;
}

/* The reader takes a numeral outside its position's sort for a slip. `: false` says the same. */
static void drop_impossible_values(Block *block, const Multiset *multiset) {
  for (uint32_t i = 0; i < multiset->n_atoms; i++) {
    const Atom *atom = &multiset->atoms[i];
    for (uint32_t field = 0; field < atom->predicate->arity; field++) {
      Term *term = &block->terms[atom->arguments[field]];
      if (term->size == 0 && !sort_contains(atom->predicate->fields[field].sort, term->constant)) {
        term->constant = NUMBER_ZERO;
        block->formula = &formula_false;
      }
    }
  }
}

static bool terms_are_equal(Term a, Term b) {
  bool are_equal = a.size == b.size && number_equal(a.constant, b.constant);
  for (uint32_t i = 0; are_equal && i < a.size; i++)
    are_equal = a.monomials[i].variable == b.monomials[i].variable &&
                number_equal(a.monomials[i].coefficient, b.monomials[i].coefficient);
  return are_equal;
}

static bool *find_kept_fields(const Block *block, uint32_t index, Arena *scratch) {
  const Atom *atom = &block->right.atoms[index];
  const Predicate *predicate = atom->predicate;
  bool *is_kept = ARENA_NEW(scratch, bool, predicate->arity);
  Atom partner = find_partner(&block->left, block->right.atoms, index, predicate);
  if (partner.predicate == NULL)
    return is_kept;
  for (uint32_t i = 0; i < predicate->arity; i++)
    is_kept[i] =
        terms_are_equal(block->terms[atom->arguments[i]], block->terms[partner.arguments[i]]);
  choose_omissions(predicate, is_kept, SAVING_KEPT);
  return is_kept;
}

void block_expand(Block *block, bool inlines_equalities, Arena *scratch) {
  Scope scope = *block->scope;
  scope.arena = scratch;
  block->terms = identity_terms(&scope);
  bool has_definitions = false;
  for (Variable v = 0; v < scope.size; v++) {
    if (scope.variables[v].definition != NULL) {
      block->terms[v] = *scope.variables[v].definition;
      has_definitions = true;
    }
  }
  if (has_definitions)
    block->formula = formula_substitute(&scope, block->formula, block->terms);
  while (inlines_equalities && inline_equalities(block, &scope))
    continue;
  drop_impossible_values(block, &block->left);
  drop_impossible_values(block, &block->right);
  block->is_omitted = ARENA_NEW(scratch, bool *, block->right.n_atoms);
  for (uint32_t i = 0; i < block->right.n_atoms; i++)
    block->is_omitted[i] = find_kept_fields(block, i, scratch);
}

#include "write/msr_block.h"

#include "read/equalities.h"
#include "read/msr/multisets.h"
#include "write/msr_atom.h"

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

static bool *find_kept_fields(const Block *block, uint32_t index, Arena *scratch) {
  const Atom *atom = &block->right.atoms[index];
  const Predicate *predicate = atom->predicate;
  bool *is_kept = ARENA_NEW(scratch, bool, predicate->arity);
  Atom partner = find_partner(&block->left, block->right.atoms, index, predicate);
  if (partner.predicate == nullptr)
    return is_kept;
  for (uint32_t i = 0; i < predicate->arity; i++)
    is_kept[i] =
        terms_are_equal(block->terms[atom->arguments[i]], block->terms[partner.arguments[i]]);
  choose_omissions(predicate, is_kept, SAVING_KEPT);
  return is_kept;
}

static guint hash_literal(gconstpointer literal) {
  return literal_hash(literal);
}

static gboolean equal_literals(gconstpointer a, gconstpointer b) {
  return literal_equal(a, b);
}

/* Substitution can make two literals of a conjunction the same. */
static const Formula *without_repeats(const Formula *formula, Arena *scratch) {
  if (formula->kind != FORMULA_AND || formula->n_children == 0)
    return formula;
  g_autoptr(GHashTable) seen = g_hash_table_new(hash_literal, equal_literals);
  const Formula **kept = ARENA_NEW(scratch, const Formula *, formula->n_children);
  uint32_t n_kept = 0;
  for (uint32_t i = 0; i < formula->n_children; i++) {
    const Formula *child = formula->children[i];
    if (child->kind != FORMULA_LITERAL || g_hash_table_add(seen, (Literal *)&child->literal))
      kept[n_kept++] = child;
  }
  return n_kept < formula->n_children ? formula_all(scratch, kept, n_kept) : formula;
}

void block_expand(Block *block, bool inlines_equalities, Arena *scratch) {
  Scope scope = *block->scope;
  scope.arena = scratch;
  block->terms = identity_terms(&scope);
  bool has_definitions = false;
  for (Variable v = 0; v < scope.size; v++) {
    if (scope.variables[v].definition != nullptr) {
      block->terms[v] = *scope.variables[v].definition;
      has_definitions = true;
    }
  }
  if (has_definitions)
    block->formula = formula_substitute(&scope, block->formula, block->terms);
  if (inlines_equalities)
    block->formula = inline_equalities(&scope, block->formula, nullptr, block->terms);
  block->formula = without_repeats(block->formula, scratch);
  drop_impossible_values(block, &block->left);
  drop_impossible_values(block, &block->right);
  block->is_omitted = ARENA_NEW(scratch, bool *, block->right.n_atoms);
  for (uint32_t i = 0; i < block->right.n_atoms; i++)
    block->is_omitted[i] = find_kept_fields(block, i, scratch);
}

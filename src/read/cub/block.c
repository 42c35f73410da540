#include "read/cub/block.h"

#include "read/equalities.h"

#include <string.h>

static CubBlock block_new(const CubDraft *draft, Scope scope) {
  const uint32_t size = draft->scope.size;
  return (CubBlock){.draft = draft,
                    .scope = scope,
                    .size = size,
                    .equals = identity_terms(&draft->scope),
                    .is_taken = ARENA_NEW(draft->arena, bool, size),
                    .terms = ARENA_NEW(draft->arena, Term, size),
                    .arguments = ARENA_NEW(draft->arena, Variable, size)};
}

static void take(CubBlock *block, Variable variable) {
  if (block->is_taken[variable])
    return;
  block->is_taken[variable] = true;
  Arena *arena = block->scope.arena;
  const Variable equal = term_as_variable(block->equals[variable]);
  if (equal == NO_VARIABLE) {
    block->terms[variable] = block->equals[variable];
    block->arguments[variable] = NO_VARIABLE;
  } else if (equal == variable) {
    const VariableInfo *info = &block->draft->scope.variables[variable];
    const char *name =
        info->name == nullptr ? nullptr : arena_string(arena, info->name, strlen(info->name));
    block->arguments[variable] = scope_add(&block->scope, name, info->sort);
    block->terms[variable] = term_of_variable(arena, block->arguments[variable]);
  } else {
    take(block, equal);
    block->terms[variable] = block->terms[equal];
    block->arguments[variable] = block->arguments[equal];
  }
}

static Atom take_atom(CubBlock *block, const Predicate *predicate, Variable first) {
  Variable *arguments = ARENA_NEW(block->scope.arena, Variable, predicate->arity);
  for (uint32_t i = 0; i < predicate->arity; i++) {
    take(block, first + i);
    if (block->arguments[first + i] == NO_VARIABLE)
      block->arguments[first + i] =
          scope_argument(&block->scope, block->terms[first + i], predicate->fields[i].sort);
    arguments[i] = block->arguments[first + i];
  }
  return (Atom){predicate, arguments};
}

static void fill(CubBlock *block, const Predicate *globals, uint32_t first, uint32_t end,
                 const Formula *formula) {
  const CubDraft *draft = block->draft;
  formula = formula_substitute(&draft->scope, formula, block->equals);
  formula = inline_equalities(&draft->scope, formula, block->is_taken, block->equals);

  Atom *atoms = ARENA_NEW(block->scope.arena, Atom, end - first + 1);
  uint32_t n_atoms = 0;
  if (globals != nullptr)
    atoms[n_atoms++] = take_atom(block, globals, 0);
  for (uint32_t slot = first; slot < end; slot++)
    atoms[n_atoms++] = take_atom(block, draft->system->proc, draft->slots[slot]);
  block->atoms = (Multiset){.atoms = atoms, .n_atoms = n_atoms};

  bool *is_read = ARENA_NEW(draft->arena, bool, block->size);
  formula_mark_variables(formula, is_read);
  for (Variable v = 0; v < block->size; v++)
    if (is_read[v])
      take(block, v);
  block->formula = formula_substitute(&block->scope, formula, block->terms);
}

CubBlock cub_statement_block(const CubDraft *draft, uint32_t n_slots, const Formula *formula) {
  CubBlock block = block_new(draft, (Scope){.arena = draft->system->model->arena});
  fill(&block, draft->uses_globals ? draft->system->globals : nullptr, 0, n_slots, formula);
  return block;
}

CubBlock cub_clause_block(const CubBlock *statement, uint32_t first, uint32_t end,
                          const Formula *formula) {
  CubBlock block =
      block_new(statement->draft, scope_extend(statement->scope.arena, &statement->scope));
  for (Variable v = 0; v < statement->size; v++) {
    block.equals[v] = statement->equals[v];
    block.is_taken[v] = statement->is_taken[v];
    block.terms[v] = statement->terms[v];
    block.arguments[v] = statement->arguments[v];
  }
  fill(&block, nullptr, first, end, formula);
  return block;
}

static bool is_same_constant(const Term *definition, Term term) {
  return definition != nullptr && definition->size == 0 && term.size == 0 &&
         number_equal(definition->constant, term.constant);
}

Atom cub_block_update(CubBlock *block, uint32_t atom, const Term *values) {
  const Atom old = block->atoms.atoms[atom];
  Scope *scope = &block->scope;
  Variable *arguments = ARENA_COPY(scope->arena, Variable, old.arguments, old.predicate->arity);
  for (uint32_t i = 0; i < old.predicate->arity; i++) {
    for (uint32_t j = 0; j < values[i].size; j++)
      take(block, values[i].monomials[j].variable);
    const Variable lone = term_as_variable(values[i]);
    const Term term = lone != NO_VARIABLE ? block->terms[lone]
                                          : term_substitute(scope->arena, values[i], block->terms);
    if (!is_same_constant(scope->variables[arguments[i]].definition, term))
      arguments[i] = scope_argument(scope, term, old.predicate->fields[i].sort);
  }
  return (Atom){old.predicate, arguments};
}

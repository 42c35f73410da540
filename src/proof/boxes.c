#include "proof/boxes.h"

#include "constraint/cases.h"
#include "proof/glance.h"
#include "proof/part.h"

constexpr int MOST_BOXES = 24;

typedef struct {
  Arena *arena;
  const Solver *solver;
  const Scope *scope;
  const Formula *outside; /* the negation of what the boxes cover */
  ValueSet *box;          /* by variable; zero where it has no say */
} Growth;

static bool is_on_enums(const Formula *formula) {
  for (uint32_t i = 0; i < formula->n_children; i++)
    if (!is_on_enums(formula->children[i]))
      return false;
  return formula->kind != FORMULA_LITERAL || formula->literal.kind == LITERAL_MEMBER;
}

static const Formula *box_formula(const Growth *growth) {
  const Formula *formula = &formula_true;
  for (Variable v = 0; v < growth->scope->size; v++) {
    const Sort *sort = scope_sort(growth->scope, v);
    if (growth->box[v] != 0 && growth->box[v] != sort_all_values(sort))
      formula =
          formula_and(growth->arena, formula,
                      formula_literal(growth->arena, literal_member(v, sort, growth->box[v])));
  }
  return formula;
}

static void try_values(Growth *growth, Variable variable, ValueSet values) {
  const ValueSet before = growth->box[variable];
  if (before == 0 || (values & ~before) == 0)
    return;
  growth->box[variable] |= values;
  if (formula_satisfy(growth->solver, growth->scope,
                      formula_and(growth->arena, box_formula(growth), growth->outside), nullptr))
    growth->box[variable] = before;
}

/* Whole variables are freed first, since that shortens the lemma most. */
static const Formula *box_around(Growth *growth, const Number *point) {
  const Scope *scope = growth->scope;
  bool *is_mentioned = ARENA_NEW(growth->arena, bool, scope->size);
  formula_mark_variables(growth->outside, is_mentioned);
  for (Variable v = 0; v < scope->size; v++)
    growth->box[v] = is_mentioned[v] ? value_set_of(point[v]) : 0;
  for (Variable v = 0; v < scope->size; v++)
    if (is_mentioned[v])
      try_values(growth, v, sort_all_values(scope_sort(scope, v)));
  for (Variable v = 0; v < scope->size; v++)
    for (uint32_t value = 0; value < scope_sort(scope, v)->n_values; value++)
      try_values(growth, v, (ValueSet)1 << value);
  return box_formula(growth);
}

/* False if it takes too many. */
static bool cover(Arena *arena, const Solver *solver, const Scope *scope, const Formula *formula,
                  GPtrArray *boxes) {
  Growth growth = {arena, solver, scope, formula_not(arena, formula),
                   ARENA_NEW(arena, ValueSet, scope->size)};
  Number *point = ARENA_NEW(arena, Number, scope->size);
  while (boxes->len <= MOST_BOXES && formula_satisfy(solver, scope, formula, point)) {
    const Formula *box = box_around(&growth, point);
    g_ptr_array_add(boxes, (Formula *)box);
    formula = formula_and(arena, formula, formula_not(arena, box));
  }
  return boxes->len <= MOST_BOXES && !budget_stopped(solver->budget);
}

void lemma_split_into_boxes(Arena *arena, const Solver *solver, const Property *lemma,
                            GPtrArray *lemmas) {
  const Pattern *pattern = &lemma->pattern;
  const Formula *choices = &formula_true;
  const Formula *rest = &formula_true;
  for (uint32_t i = 0; i < conjunct_count(pattern->constraint); i++) {
    const Formula *conjunct = conjunct_at(pattern->constraint, i);
    const Formula **part = conjunct->kind == FORMULA_OR && is_on_enums(conjunct) ? &choices : &rest;
    *part = formula_and(arena, *part, conjunct);
  }
  g_autoptr(GPtrArray) boxes = g_ptr_array_new();
  if (choices == &formula_true || !cover(arena, solver, &pattern->scope, choices, boxes)) {
    g_ptr_array_add(lemmas, (Property *)lemma);
    return;
  }
  for (guint i = 0; i < boxes->len; i++)
    g_ptr_array_add(
        lemmas, lemma_with_constraint(arena, pattern, formula_and(arena, boxes->pdata[i], rest)));
}

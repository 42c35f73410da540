#include "read/c/acceleration.h"

typedef enum {
  MOTION_NONE,  /* the same in every turn */
  MOTION_STEP,  /* x := x + c */
  MOTION_RESET, /* x := a term over variables of the first two kinds */
  MOTION_WILD,
} Motion;

typedef struct {
  Turn *turn;
  Motion *motions; /* by variable */
  Number *steps;
} Accelerator;

static Motion term_motion(const Accelerator *accelerator, Term term) {
  Motion most = MOTION_NONE;
  for (uint32_t i = 0; i < term.size; i++)
    most = MAX(most, accelerator->motions[term.monomials[i].variable]);
  return most;
}

static Motion formula_motion(const Accelerator *accelerator, const Formula *formula) {
  Motion most = MOTION_NONE;
  for (uint32_t i = 0; formula->kind == FORMULA_LITERAL && i < literal_size(&formula->literal); i++)
    most = MAX(most, accelerator->motions[literal_variable(&formula->literal, i)]);
  for (uint32_t i = 0; i < formula->n_children; i++) {
    const Motion motion = formula_motion(accelerator, formula->children[i]);
    most = MAX(most, motion);
  }
  return most;
}

/* Whether the turn is simple, and moves something. */
static bool classify(const Accelerator *accelerator, const Division *divisions) {
  const Turn *turn = accelerator->turn;
  bool moves = false;
  for (Variable v = 0; v < turn->size; v++) {
    const Term step = term_add_multiple(turn->scope.arena, turn->values[v], NUMBER_MINUS_ONE,
                                        term_of_variable(turn->scope.arena, v));
    accelerator->steps[v] = step.constant;
    accelerator->motions[v] = step.size > 0                   ? MOTION_RESET
                              : number_is_zero(step.constant) ? MOTION_NONE
                                                              : MOTION_STEP;
    moves |= accelerator->motions[v] == MOTION_STEP;
  }
  for (Variable v = turn->size; v < turn->scope.size; v++)
    if (term_motion(accelerator, divisions[v].dividend) != MOTION_NONE)
      accelerator->motions[v] = MOTION_WILD;
  for (Variable v = 0; v < turn->size; v++)
    if (accelerator->motions[v] == MOTION_RESET &&
        term_motion(accelerator, turn->values[v]) > MOTION_STEP)
      return false;
  return moves && formula_motion(accelerator, turn->guard) != MOTION_WILD;
}

/* Each variable after so many turns, but for those that are reset. */
static Term *moved(const Accelerator *accelerator, Term turns) {
  const Scope *scope = &accelerator->turn->scope;
  Term *values = ARENA_NEW(scope->arena, Term, scope->size);
  for (Variable v = 0; v < scope->size; v++) {
    values[v] = term_of_variable(scope->arena, v);
    if (accelerator->motions[v] == MOTION_STEP)
      values[v] = term_add_multiple(scope->arena, values[v], accelerator->steps[v], turns);
  }
  return values;
}

static Term less_one(Term term) {
  term.constant = number_subtract(term.constant, NUMBER_ONE);
  return term;
}

/* Each variable after so many turns, at least one. It is an affine function of their number. */
static Term *state_after(const Accelerator *accelerator, Term turns) {
  const Turn *turn = accelerator->turn;
  const Term *before = moved(accelerator, less_one(turns));
  Term *values = moved(accelerator, turns);
  for (Variable v = 0; v < turn->size; v++)
    if (accelerator->motions[v] == MOTION_RESET)
      values[v] = term_substitute(turn->scope.arena, turn->values[v], before);
  return values;
}

/* That one convex case of the formula holds in two states, and so on the line between them. */
static const Formula *between(const Accelerator *accelerator, const Formula *formula,
                              const Term *first, const Term *last) {
  const Scope *scope = &accelerator->turn->scope;
  Arena *arena = scope->arena;
  if (formula_motion(accelerator, formula) == MOTION_NONE)
    return formula;
  if (formula->kind == FORMULA_LITERAL && formula->literal.relation != RELATION_UNEQUAL)
    return formula_and(arena, formula_substitute(scope, formula, first),
                       formula_substitute(scope, formula, last));
  if (formula->kind == FORMULA_LITERAL)
    formula =
        formula_or(arena, formula_literal(arena, literal_side(arena, &formula->literal, true)),
                   formula_literal(arena, literal_side(arena, &formula->literal, false)));
  const Formula **parts = ARENA_NEW(arena, const Formula *, formula->n_children);
  for (uint32_t i = 0; i < formula->n_children; i++)
    parts[i] = between(accelerator, formula->children[i], first, last);
  return (formula->kind == FORMULA_AND ? formula_all : formula_any)(arena, parts,
                                                                    formula->n_children);
}

void accelerate(Turn *turn, const Division *divisions) {
  Scope *scope = &turn->scope;
  Arena *arena = scope->arena;
  const Accelerator accelerator = {turn, ARENA_NEW(arena, Motion, scope->size + 1),
                                   ARENA_NEW(arena, Number, turn->size)};
  if (!classify(&accelerator, divisions))
    return;
  const Term one = term_of_constant(NUMBER_ONE);
  const Term times = term_of_variable(arena, scope_add(scope, "times", &sort_int));
  const Term *last = state_after(&accelerator, less_one(times));
  const Formula *guard = nullptr;
  if (formula_motion(&accelerator, turn->guard) == MOTION_RESET) {
    /* The first state is off the line of the later ones. */
    const Formula *later = between(&accelerator, turn->guard, state_after(&accelerator, one), last);
    guard = formula_and(
        arena, turn->guard,
        formula_or(arena, formula_compare(scope, times, RELATION_EQUAL, one),
                   formula_and(arena, formula_compare(scope, one, RELATION_BELOW, times), later)));
  } else {
    guard = between(&accelerator, turn->guard, moved(&accelerator, (Term){}), last);
  }
  turn->values = state_after(&accelerator, times);
  turn->guard = formula_and(arena, formula_compare(scope, one, RELATION_AT_MOST, times), guard);
  turn->times = times;
}

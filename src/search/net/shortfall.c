#include "search/net/shortfall.h"

#include <math.h>

static double tokens_of(const Bound *bound, const Board *board, Variable variable) {
  if (variable == NO_VARIABLE)
    return 0;
  const Place place = board->petri->places[bound->measures[variable].kind.predicate->id];
  return place == NO_PLACE ? 0 : (double)board->by_place[place];
}

/* Its left side minus its right. */
static double excess_of(const Bound *bound, const Board *board, const Literal *literal) {
  double value = -number_to_double(literal->constant);
  if (literal->kind == LITERAL_DIFFERENCE)
    return value + tokens_of(bound, board, literal->x) - tokens_of(bound, board, literal->y);
  for (uint32_t i = 0; i < literal->size; i++)
    value += number_to_double(literal->monomials[i].coefficient) *
             tokens_of(bound, board, literal->monomials[i].variable);
  return value;
}

static double distance_from_false(const Bound *bound, const Board *board, const Formula *formula) {
  if (formula->kind == FORMULA_LITERAL) {
    const double excess = excess_of(bound, board, &formula->literal);
    if (formula->literal.relation == RELATION_UNEQUAL)
      return fabs(excess);
    return formula->literal.relation == RELATION_EQUAL ? excess == 0 : fmax(0, 1 - excess);
  }
  double total = formula->kind == FORMULA_AND ? INFINITY : 0;
  for (uint32_t i = 0; i < formula->n_children; i++) {
    const double distance = distance_from_false(bound, board, formula->children[i]);
    total = formula->kind == FORMULA_AND ? fmin(total, distance) : total + distance;
  }
  return total;
}

double goal_shortfall(const PetriGoal *goal, const Board *board) {
  const Property *property = goal->property;
  if (property->kind == PROPERTY_BOUND)
    return distance_from_false(&property->bound, board, property->bound.formula);
  double total = 0;
  for (uint32_t i = 0; i < goal->n_absent; i++) {
    const Place place = goal->absent[i];
    total += (double)MAX(0, board->by_place[place] - tokens_find(goal->needs, place));
  }
  return total;
}

bool goal_is_set_back(const PetriGoal *goal, const Board *board,
                      const PetriTransition *transition) {
  for (uint32_t i = 0; i < transition->effect.size; i++) {
    const Count change = transition->effect.items[i];
    const Copies tokens = board->by_place[change.predicate];
    if (change.copies < 0 && tokens > 0 &&
        MAX(0, tokens + change.copies) < tokens_find(goal->needs, change.predicate))
      return true;
  }
  return false;
}

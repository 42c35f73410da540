/* Plain values for the variables that a match leaves open, drawn by a seeded generator. */
#pragma once

#include "model/image.h"
#include "model/valuation.h"

/* The order in which the open variables of a formula get their values. */
typedef struct Completion Completion;

/* `is_given` marks the variables that are bound beforehand. */
const Completion *completion_new(Arena *arena, const Scope *scope, const Formula *formula,
                                 const bool *is_given);

/* Where values come from. */
typedef struct {
  const Solver *solver;
  uint64_t state;     /* of the generator */
  GArray *numbers;    /* of Number: values that are worth repeating */
  GArray *identities; /* likewise, with one that is not in use */
  GArray *candidates; /* scratch */
  uint32_t turn;      /* successive turns go through the first real choice in order */
  uint32_t n_ways;    /* the product of the numbers of candidates in the last draw, capped */
} Dice;

Dice dice_new(const Solver *solver);
void dice_clear(Dice *dice);
/* Below the limit. */
uint32_t dice_roll(Dice *dice, uint32_t limit);
/* Any value of the sort. */
Number dice_value(Dice *dice, const Sort *sort);
/* Gives any values to the arguments that are free. */
void dice_fill_image(Dice *dice, Image *image);
/* Adds a value to the pool of its sort. */
void dice_remember(Dice *dice, const Sort *sort, Number value);

/* Stores values for the open variables, but leaves them unbound. False if the draw does not satisfy
 * the formula. */
bool completion_draw(const Completion *completion, Valuation *valuation, Dice *dice);

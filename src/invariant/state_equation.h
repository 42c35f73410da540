/* The state equation: whether some sum of the effects has the measures of a configuration in a
 * cube. If none has, Farkas's lemma gives an inductive inequality that says why. */
#pragma once

#include "invariant/effects.h"
#include "upward/pre.h"

typedef struct StateEquation StateEquation;

/* The effects must outlive it. */
StateEquation *state_equation_new(const Effects *effects, Budget *budget);
void state_equation_free(StateEquation *equation);

/* A bound in the arena, or null. It is inductive, given that dead predicates have no atoms, and in
 * floating point it excludes the cube, which has only live predicates. */
const Property *state_equation_separate(StateEquation *equation, const Cube *cube,
                                        const Copies *limits, Arena *arena);

/* The measures of a model as coordinates, and the conditions by which lemmas tell points apart. */
#pragma once

#include "model/configuration.h"
#include "model/model.h"

constexpr int MOST_AXES = 64;

/* Variable i of the scope is the value of measure i. */
typedef struct {
  Scope scope;
  Measure measures[MOST_AXES];
  bool is_complete; /* else the model has too many, and these are only those of its bounds */
  bool has_counter;
  GArray *conditions; /* of Literal: inequalities, each beside its negation */
  GArray *constants;  /* of Number, increasing: zero, one, the model's own, and their negations */
} Axes;

Axes *axes_new(const Model *model);
void axes_free(Axes *axes);

/* Writes the configuration's value on each axis. */
void axes_locate(const Axes *axes, const Configuration *configuration, Number *point);

/* The lemma, all in the arena, that says a formula over the axes. */
const Property *axes_lemma(const Axes *axes, const Formula *formula, Arena *arena);

static inline const Literal *axes_condition(const Axes *axes, uint32_t index) {
  return &g_array_index(axes->conditions, Literal, index);
}

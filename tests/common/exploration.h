/* The two ways to search a random system: by ground steps, and by an engine. */
#pragma once

#include "search/check.h"
#include "trial.h"

#define NOT_REACHED UINT32_MAX

typedef struct {
  GPtrArray *configurations; /* in the order of their distances */
  uint32_t *distances;       /* by property, of the nearest violation, or NOT_REACHED */
} Exploration;

/* Breadth first from some initial configurations, until a hundred or so are reached. */
Exploration exploration_of(const Trial *trial);
void exploration_clear(Exploration *exploration);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Exploration, exploration_clear)

/* It settles most random systems. */
constexpr Work MOST_WORK = 400'000;

/* Checks all properties within that work, or a part of it for the plain engine. */
Result *check_briefly(const Model *model, CheckOptions options);

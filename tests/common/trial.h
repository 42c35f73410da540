/* One seeded random system, and what the tests on it need. */
#pragma once

#include "ground.h"

typedef struct {
  uint32_t seed;
  GRand *random;
  Arena *arena;
  const char *text; /* one line of constants, then one statement a line */
  Number origin;    /* if it is not zero, any other gives the same verdicts */
  Model *model;
  Grid grid;
  Solver solver; /* without limits; every fourth has only polyhedra */
} Trial;

typedef struct {
  uint32_t first;
  uint32_t end;
} Seeds;

/* `n_quick` seeds from zero, unless FIRST_SEED or N_SEEDS in the environment say otherwise. */
Seeds seeds_to_try(uint32_t n_quick);
/* Reports a count. With the usual seeds, also fails a test that has come to check too little. */
void assert_often(const char *what, uint64_t count, uint64_t least);

/* A large number, next to which some representation overflows. */
Number origin_choose(GRand *random);

/* Runs the test on the system of each seed. With `--verbose`, shows each system first. */
void trials_run(uint32_t n_quick, void (*test)(const Trial *trial));

/* The model of the trial's text, or of a variant of it, with `-D ORIGIN=origin`. */
Model *trial_model_at(const Trial *trial, const char *text, Number origin);

/* Fails the test, which goes on, and shows the system. */
void trial_fail(const Trial *trial, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* For such a message. */
const char *trial_show(const Trial *trial, const Configuration *configuration);

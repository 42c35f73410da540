/* Guessing more general cubes that no sampled configuration contradicts. */
#pragma once

#include "search/sample/sample.h"
#include "search/strategy.h"
#include "upward/cube.h"

typedef struct Guesser Guesser;

Guesser *guesser_new(Job *job, Sample *sample);
void guesser_free(Guesser *guesser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Guesser, guesser_free)

typedef struct {
  Cube *cube; /* the caller's; null for no guess */
  bool is_of_part;
} Guess;

/* Includes a prepared cube, or else the part of it that other goals leave, which may be null. */
Guess guesser_generalise(Guesser *guesser, const Cube *cube, const Cube *part);

/* Learns that a guess is wrong, by a run into it; or, without one, that it cannot be proved. */
void guesser_refute(Guesser *guesser, const Cube *guess, const Trace *run);

/* Guesses start with few atoms of the predicates that may have several. Whether the cube has more,
 * and that width can still be raised. */
bool guesser_is_too_narrow(const Guesser *guesser, const Cube *cube);
/* Allows more guesses from now on: first parts of those that could not be proved, and then wider
 * ones. Forgets what could not be proved so far. */
void guesser_relax(Guesser *guesser);

/* A run into a small prepared cube, if the sample has one; the caller owns it. */
Trace *guesser_find_run(Guesser *guesser, const Cube *cube);

/* A guess that could not be proved may since have been reached. Its parts may then hold after all,
 * and so may the guesses that failed for want of them. */
void guesser_review(Guesser *guesser);

uint32_t guesser_sample_size(const Guesser *guesser);

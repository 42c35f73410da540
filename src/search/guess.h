/* Guessing more general cubes that no sampled configuration contradicts. */
#pragma once

#include "search/sample.h"
#include "search/strategy.h"
#include "upward/cube.h"

typedef struct Guesser Guesser;

Guesser *guesser_new(Job *job, Sample *sample);
void guesser_free(Guesser *guesser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Guesser, guesser_free)

/* Appends guesses whose union includes the prepared cube. False if it has none. */
bool guesser_generalise(Guesser *guesser, const Cube *cube, GPtrArray *guesses);

/* Learns that a guess is wrong, by a run into it; or, without one, that it cannot be proved. */
void guesser_refute(Guesser *guesser, const Cube *guess, const Trace *run);

/* A run into a small prepared cube, if the sample has one; the caller owns it. */
Trace *guesser_find_run(Guesser *guesser, const Cube *cube);

uint32_t guesser_sample_size(const Guesser *guesser);

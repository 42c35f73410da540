/* Making the claims inductive with lemmas on counts and sums. */
#pragma once

#include "search/counting/axes.h"
#include "search/strategy.h"

typedef struct Induction Induction;

Induction *induction_new(Job *job, const Axes *axes);
void induction_free(Induction *induction);

/* Checks one lemma, and learns from the outcome. False once there is nothing left to try. */
bool induction_step(Induction *induction);

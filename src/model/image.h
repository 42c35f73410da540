/* The result of a step: a configuration in which some values may still be chosen freely. */
#pragma once

#include "model/configuration.h"

typedef struct {
  Arena *arena;   /* of the values */
  GArray *counts; /* of Count, in any order */
  GArray *atoms;  /* of GroundAtom */
  GArray *open;   /* of OpenAtom */
} Image;

/* An atom that an `each` clause produced with `_`. A free value starts as zero. */
typedef struct {
  const Predicate *predicate;
  Number *values;
  const bool *is_free;
} OpenAtom;

Image *image_new();
void image_free(Image *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Image, image_free)
void image_clear(Image *image);

/* Adds an atom with arguments, given the values of its variables. */
void image_add_instance(Image *image, const Atom *atom, const Number *values);

/* Chooses free values so that it contains the atoms with arguments of `wanted`, if that can be. */
bool image_cover(Image *image, const Configuration *wanted);

/* Fixes the free values as they are. */
void image_close(Image *image);
/* Closes it. */
Configuration *image_configuration(Image *image);

/* Inclusion between cubes. */
#pragma once

#include "upward/cube.h"

/* Whether an injection of the general cube's atoms shows that it includes the specific one. The
 * general one is prepared. */
bool cube_covers(const Cube *general, const Cube *specific);

typedef enum { REMAINDER_ALL, REMAINDER_PART, REMAINDER_NONE } Remainder;

/* Takes from a cube that is not prepared what a prepared one covers of it, as far as single
 * literals cut that off. With no remainder the cube may only be freed. */
Remainder cube_subtract(Cube *cube, const Cube *general);

/* A bit for each fact of the form "some atom of this predicate lacks that value in this field". A
 * cube has all the bits of one that covers it. */
typedef struct {
  uint64_t words[2];
} Signature;

Signature cube_signature(const Cube *cube);

static inline bool signature_includes(Signature large, Signature small) {
  return ((small.words[0] & ~large.words[0]) | (small.words[1] & ~large.words[1])) == 0;
}

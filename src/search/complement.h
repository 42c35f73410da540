/* Between properties and cubes, which are the configurations that a property rules out. */
#pragma once

#include "upward/cube.h"

/* Appends cubes whose union is the set of configurations that violate the property. False for a
 * bound whose violations are no small union of cubes. */
bool cubes_of_violations(const Solver *solver, const Property *property, Precision precision,
                         GPtrArray *cubes);

/* `never` of a prepared cube. */
const Property *lemma_of_cube(Arena *arena, const Cube *cube);

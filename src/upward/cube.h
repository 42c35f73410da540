/* Constrained configurations.
 *
 * A cube stands for every configuration that contains one of its instances, and besides that
 * instance no atom of an absent kind. */
#pragma once

#include "constraint/projection.h"
#include "model/property.h"

/* Its arguments are consecutive variables of the cube's constraint. */
typedef struct {
  const Predicate *predicate;
  Variable first;
  bool is_twin; /* swapping it with the atom before leaves the cube as it is; set when prepared */
} CubeAtom;

/* One atom of a search for an injection, and the end of the literals that it completes. */
typedef struct {
  uint32_t atom;
  uint32_t literals_end;
} Stage;

/* The variables of the constraint are the arguments in order, and then hidden integers. */
typedef struct {
  const Count *counts;
  CubeAtom *atoms; /* sorted by predicate */
  const Kind *absences;
  uint32_t n_counts;
  uint32_t n_atoms;
  uint32_t n_absences;
  uint32_t n_arguments;
  Conjunction *constraint;

  /* Most cubes are covered at once, so only `cube_prepare` derives these. */
  Arena *arena;
  Literals literals; /* by stage; those with hidden variables come last */
  const Stage *stages;
} Cube;

/* The parts of a cube before its variables are put in order. Atoms may share variables. */
typedef struct {
  Multiset multiset;
  const Kind *absences;
  uint32_t n_absences;
} Outline;

/* Appends cubes, which the caller owns, for an outline over the variables of the conjunction. The
 * value sets of the kinds are not copied. */
void cubes_of_outline(const Outline *outline, const Conjunction *constraint, Precision precision,
                      GPtrArray *cubes);
void cubes_of_pattern(const Solver *solver, const Pattern *pattern, Precision precision,
                      GPtrArray *cubes);
/* A cube like one that has no variable and no absence, with other counts. */
Cube *cube_with_counts(const Cube *cube, const Count *counts, uint32_t n_counts);
/* Not prepared. Takes the constraint, which is over the same variables. */
Cube *cube_with_constraint(const Cube *cube, Conjunction *constraint);
/* Prepared. */
Cube *cube_copy(const Cube *cube);
void cube_free(Cube *cube);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cube, cube_free)
/* An array that owns cubes. */
GPtrArray *cubes_new();

/* Makes it ready to cover others, to be expanded and to be written. */
void cube_prepare(Cube *cube);

/* The same set, for a prepared cube. The variables have no names. */
Pattern cube_pattern(const Cube *cube, Arena *arena);

/* Writes the number of atoms of each predicate, in at most n_counts + n_atoms entries. */
uint32_t cube_profile(const Cube *cube, Count *profile);
Copies cube_size(const Cube *cube);
/* The atom of which the variable is an argument; n_atoms for a hidden one. */
uint32_t cube_atom_of(const Cube *cube, Variable variable);
bool cube_atom_may_be(const Cube *cube, const CubeAtom *atom, Kind kind);
/* Whether one of its absences includes the kind. */
bool cube_lacks(const Cube *cube, Kind kind);

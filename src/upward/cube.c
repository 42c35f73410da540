#include "upward/cube.h"

#include "constraint/cases.h"
#include "upward/keys.h"

GPtrArray *cubes_new() {
  return g_ptr_array_new_with_free_func((GDestroyNotify)cube_free);
}

bool cube_lacks(const Cube *cube, Kind kind) {
  for (uint32_t i = 0; i < cube->n_absences; i++)
    if (kind_includes(cube->absences[i], kind))
      return true;
  return false;
}

/* Takes the constraint. The atoms are sorted. */
static Cube *cube_new(const Outline *outline, const Atom *atoms, Conjunction *constraint) {
  const Multiset *multiset = &outline->multiset;
  Cube *cube = g_malloc(sizeof(Cube) + multiset->n_counts * sizeof(Count) +
                        multiset->n_atoms * sizeof(CubeAtom) + outline->n_absences * sizeof(Kind));
  Count *counts = (Count *)(cube + 1);
  CubeAtom *own_atoms = (CubeAtom *)(counts + multiset->n_counts);
  Kind *absences = (Kind *)(own_atoms + multiset->n_atoms);
  *cube = (Cube){.counts = counts,
                 .atoms = own_atoms,
                 .absences = absences,
                 .n_counts = multiset->n_counts,
                 .n_atoms = multiset->n_atoms,
                 .constraint = constraint};
  for (uint32_t i = 0; i < cube->n_counts; i++)
    counts[i] = multiset->counts[i];
  for (uint32_t i = 0; i < cube->n_atoms; i++) {
    own_atoms[i] = (CubeAtom){.predicate = atoms[i].predicate, .first = cube->n_arguments};
    cube->n_arguments += atoms[i].predicate->arity;
  }
  for (uint32_t i = 0; i < outline->n_absences; i++)
    if (!cube_lacks(cube, outline->absences[i]))
      absences[cube->n_absences++] = outline->absences[i];
  return cube;
}

/* Stable, and quick on the few atoms of a cube. */
static void sort_atoms(Atom *sorted, const Atom *atoms, uint32_t n_atoms) {
  for (uint32_t i = 0; i < n_atoms; i++) {
    uint32_t place = i;
    for (; place > 0 && sorted[place - 1].predicate->id > atoms[i].predicate->id; place--)
      sorted[place] = sorted[place - 1];
    sorted[place] = atoms[i];
  }
}

void cubes_of_outline(const Outline *outline, const Conjunction *constraint, Precision precision,
                      GPtrArray *cubes) {
  const uint32_t n_atoms = outline->multiset.n_atoms;
  uint32_t n_arguments = 0;
  for (uint32_t i = 0; i < n_atoms; i++)
    n_arguments += outline->multiset.atoms[i].predicate->arity;
  Atom *atoms = g_newa(Atom, n_atoms + 1);
  Variable *kept = g_newa(Variable, n_arguments + 1);
  const Sort **sorts = g_newa(const Sort *, n_arguments + 1);
  sort_atoms(atoms, outline->multiset.atoms, n_atoms);
  for (uint32_t i = 0, place = 0; i < n_atoms; i++) {
    for (uint32_t j = 0; j < atoms[i].predicate->arity; j++, place++) {
      kept[place] = atoms[i].arguments[j];
      sorts[place] = atoms[i].predicate->fields[j].sort;
    }
  }
  const guint first = cubes->len;
  conjunction_project(constraint, kept, sorts, n_arguments, precision, cubes);
  for (guint i = first; i < cubes->len;) { /* each projection makes way for its cube */
    cubes->pdata[i] = cube_new(outline, atoms, cubes->pdata[i]);
    if (cube_separate_keys(cubes->pdata[i]))
      i++;
    else
      g_ptr_array_remove_index(cubes, i);
  }
}

void cubes_of_pattern(const Solver *solver, const Pattern *pattern, Precision precision,
                      GPtrArray *cubes) {
  const Outline outline = {pattern->multiset, pattern->absences, pattern->n_absences};
  g_autoptr(Cases) cases = cases_new(conjunction_of_scope(solver, &pattern->scope));
  cases_require(cases, pattern->constraint, nullptr);
  for (Conjunction *part = nullptr; (part = cases_next(cases)) != nullptr; conjunction_free(part))
    cubes_of_outline(&outline, part, precision, cubes);
}

Cube *cube_with_counts(const Cube *cube, const Count *counts, uint32_t n_counts) {
  const Outline outline = {.multiset = {.counts = counts, .n_counts = n_counts}};
  return cube_new(&outline, nullptr, conjunction_copy(cube->constraint));
}

Cube *cube_with_constraint(const Cube *cube, Conjunction *constraint) {
  g_autofree Atom *atoms = g_new0(Atom, cube->n_atoms);
  for (uint32_t i = 0; i < cube->n_atoms; i++)
    atoms[i].predicate = cube->atoms[i].predicate;
  const Outline outline = {
      {cube->counts, atoms, cube->n_counts, cube->n_atoms}, cube->absences, cube->n_absences};
  return cube_new(&outline, atoms, constraint);
}

Cube *cube_copy(const Cube *cube) {
  Cube *copy = cube_with_constraint(cube, conjunction_copy(cube->constraint));
  cube_prepare(copy);
  return copy;
}

void cube_free(Cube *cube) {
  if (cube == nullptr)
    return;
  conjunction_free(cube->constraint);
  arena_free(cube->arena);
  g_free(cube);
}

Pattern cube_pattern(const Cube *cube, Arena *arena) {
  Scope scope = {.arena = arena};
  Variable *variables = ARENA_NEW(arena, Variable, conjunction_size(cube->constraint));
  for (Variable v = 0; v < conjunction_size(cube->constraint); v++)
    variables[v] = scope_add(&scope, nullptr, conjunction_sort(cube->constraint, v));
  Atom *atoms = ARENA_NEW(arena, Atom, cube->n_atoms);
  for (uint32_t i = 0; i < cube->n_atoms; i++)
    atoms[i] = (Atom){cube->atoms[i].predicate, variables + cube->atoms[i].first};
  Kind *absences = ARENA_COPY(arena, Kind, cube->absences, cube->n_absences);
  for (uint32_t i = 0; i < cube->n_absences; i++)
    if (absences[i].values != nullptr)
      absences[i].values =
          ARENA_COPY(arena, ValueSet, absences[i].values, absences[i].predicate->arity);
  const Multiset multiset = {ARENA_COPY(arena, Count, cube->counts, cube->n_counts), atoms,
                             cube->n_counts, cube->n_atoms};
  return pattern_new(scope, multiset, formula_of_literals(arena, cube->literals), absences,
                     cube->n_absences);
}

uint32_t cube_profile(const Cube *cube, Count *profile) {
  uint32_t size = 0;
  uint32_t next_count = 0;
  for (uint32_t i = 0; i < cube->n_atoms; i++) {
    const PredicateId id = cube->atoms[i].predicate->id;
    while (next_count < cube->n_counts && cube->counts[next_count].predicate < id)
      profile[size++] = cube->counts[next_count++];
    if (size == 0 || profile[size - 1].predicate != id)
      profile[size++] = (Count){id, 0};
    profile[size - 1].copies++;
  }
  while (next_count < cube->n_counts)
    profile[size++] = cube->counts[next_count++];
  return size;
}

Copies cube_size(const Cube *cube) {
  Copies size = cube->n_atoms;
  for (uint32_t i = 0; i < cube->n_counts; i++)
    size += cube->counts[i].copies;
  return size;
}

uint32_t cube_atom_of(const Cube *cube, Variable variable) {
  uint32_t atom = 0;
  while (atom < cube->n_atoms &&
         variable >= cube->atoms[atom].first + cube->atoms[atom].predicate->arity)
    atom++;
  return atom;
}

bool cube_atom_may_be(const Cube *cube, const CubeAtom *atom, Kind kind) {
  if (atom->predicate != kind.predicate)
    return false;
  for (uint32_t i = 0; i < kind.predicate->arity; i++)
    if (sort_is_finite(kind.predicate->fields[i].sort) &&
        (conjunction_values(cube->constraint, atom->first + i) & kind_values(kind, i)) == 0)
      return false;
  return true;
}

/* Preparing a cube: the order in which entailment tries its atoms, and its symmetries. */
#include "upward/keys.h"

#define UNPLACED UINT32_MAX

typedef struct {
  const Cube *cube;
  Literals literals;
  uint32_t *owners; /* the atom of each variable */
  uint32_t *stages; /* of each atom, and last of the hidden variables */
} Ordering;

static bool swap_is_symmetry(const Cube *cube, Literals literals, uint32_t atom, Variable *swap) {
  const CubeAtom *a = &cube->atoms[atom - 1];
  const CubeAtom *b = &cube->atoms[atom];
  if (a->predicate != b->predicate)
    return false;
  for (Variable v = 0; v < conjunction_size(cube->constraint); v++)
    swap[v] = v;
  for (uint32_t i = 0; i < a->predicate->arity; i++) {
    swap[a->first + i] = b->first + i;
    swap[b->first + i] = a->first + i;
  }
  for (uint32_t i = 0; i < literals.size; i++)
    if (!conjunction_entails(cube->constraint, &literals.items[i], swap))
      return false;
  return true;
}

/* The stage at which all its variables are placed. */
static uint32_t stage_of(const Ordering *ordering, const Literal *literal) {
  uint32_t stage = 0;
  for (uint32_t i = 0; i < literal_size(literal); i++)
    stage = MAX(stage, ordering->stages[ordering->owners[literal_variable(literal, i)]]);
  return stage;
}

/* A literal that the atom completes prunes most, and one that it has a part in prunes later. */
static void score_atoms(const Ordering *ordering, uint32_t *scores) {
  for (uint32_t i = 0; i < ordering->literals.size; i++) {
    const Literal *literal = &ordering->literals.items[i];
    uint32_t missing = UNPLACED;
    bool lacks_one = true;
    for (uint32_t j = 0; j < literal_size(literal); j++) {
      const uint32_t owner = ordering->owners[literal_variable(literal, j)];
      if (ordering->stages[owner] != UNPLACED || owner == missing)
        continue;
      lacks_one = missing == UNPLACED;
      missing = owner;
      scores[owner]++;
    }
    if (missing != UNPLACED && lacks_one)
      scores[missing] += 8;
  }
}

/* Twins stay in their order. */
static uint32_t choose_atom(const Ordering *ordering, uint32_t *scores) {
  const Cube *cube = ordering->cube;
  for (uint32_t i = 0; i <= cube->n_atoms; i++)
    scores[i] = 0;
  score_atoms(ordering, scores);
  uint32_t best = UNPLACED;
  for (uint32_t i = 0; i < cube->n_atoms; i++)
    if (ordering->stages[i] == UNPLACED &&
        (!cube->atoms[i].is_twin || ordering->stages[i - 1] != UNPLACED) &&
        (best == UNPLACED || scores[i] > scores[best]))
      best = i;
  return best;
}

static Literals stated_literals(const Cube *cube, Arena *arena) {
  const Literals all = conjunction_literals(cube->constraint, arena);
  Literal *kept = ARENA_NEW(arena, Literal, all.size);
  uint32_t size = 0;
  for (uint32_t i = 0; i < all.size; i++)
    if (!cube_keys_imply(cube, &all.items[i]))
      kept[size++] = all.items[i];
  return (Literals){kept, size};
}

void cube_prepare(Cube *cube) {
  if (cube->arena != nullptr || cube->n_atoms == 0)
    return;
  Arena *arena = cube->arena = arena_new();
  g_autoptr(Arena) scratch = arena_new();
  const uint32_t n_variables = conjunction_size(cube->constraint);
  Ordering ordering = {cube, stated_literals(cube, scratch),
                       ARENA_NEW(scratch, uint32_t, n_variables),
                       ARENA_NEW(scratch, uint32_t, cube->n_atoms + 1)};
  Variable *swap = ARENA_NEW(scratch, Variable, n_variables);
  for (uint32_t i = 1; i < cube->n_atoms; i++)
    cube->atoms[i].is_twin = swap_is_symmetry(cube, ordering.literals, i, swap);
  for (Variable v = 0; v < n_variables; v++)
    ordering.owners[v] = cube_atom_of(cube, v);
  for (uint32_t i = 0; i <= cube->n_atoms; i++)
    ordering.stages[i] = UNPLACED;

  Stage *stages = ARENA_NEW(arena, Stage, cube->n_atoms + 1);
  Literal *literals = ARENA_NEW(arena, Literal, ordering.literals.size);
  uint32_t *scores = ARENA_NEW(scratch, uint32_t, cube->n_atoms + 1);
  uint32_t n_literals = 0;
  for (uint32_t stage = 0; stage <= cube->n_atoms; stage++) {
    const uint32_t atom = stage < cube->n_atoms ? choose_atom(&ordering, scores) : cube->n_atoms;
    ordering.stages[atom] = stage;
    for (uint32_t i = 0; i < ordering.literals.size; i++)
      if (stage_of(&ordering, &ordering.literals.items[i]) == stage)
        literals[n_literals++] = literal_rename(arena, &ordering.literals.items[i], nullptr);
    stages[stage] = (Stage){atom, n_literals};
  }
  budget_spend(conjunction_solver(cube->constraint)->budget, 20 + (Work)cube->n_atoms * n_literals);
  cube->literals = (Literals){literals, n_literals};
  cube->stages = stages;
}

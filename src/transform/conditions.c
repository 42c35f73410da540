#include "transform/conditions.h"

#include "constraint/cases.h"

/* Beyond so many, paths are merged, and their values get names. */
constexpr int MAX_PATHS_IN_A_CONDITION = 8;
constexpr int MAX_SYMBOLIC_PATHS = 256;

static const Formula *ranges_of(const Exploration *exploration) {
  const Scope *scope = &exploration->scope;
  const Formula *all = &formula_true;
  for (Variable v = 0; v < exploration->state.size; v++)
    all = formula_and(scope->arena, all,
                      formula_within(scope, term_of_variable(scope->arena, v),
                                     exploration->state.items[v].range));
  return all;
}

static void add_implications(GArray **by_site, const Routine *routine, const Node *start,
                             Arena *arena) {
  Exploration *exploration = ARENA_NEW(arena, Exploration, 1);
  *exploration = explore(routine, start, (Crowding){MAX_PATHS_IN_A_CONDITION, true}, arena);
  const Formula *ranges = ranges_of(exploration);
  for (uint32_t i = 0; i < exploration->n_paths; i++) {
    const Implication implication = {exploration, &exploration->paths[i], start, ranges};
    if (implication.path->claim != nullptr)
      g_array_append_val(by_site[implication.path->node->site->index], implication);
  }
}

Vc *vcs_generate(const Program *program, Arena *arena) {
  GArray **by_site = ARENA_NEW(arena, GArray *, program->n_sites);
  for (uint32_t i = 0; i < program->n_sites; i++)
    by_site[i] = g_array_new(false, false, sizeof(Implication));
  for (uint32_t i = 0; i < program->n_routines; i++)
    for (uint32_t j = 0; j < program->routines[i]->n_nodes; j++)
      if (program->routines[i]->nodes[j]->is_cut)
        add_implications(by_site, program->routines[i], program->routines[i]->nodes[j], arena);
  Vc *vcs = ARENA_NEW(arena, Vc, program->n_sites);
  for (uint32_t i = 0; i < program->n_sites; i++) {
    vcs[i] =
        (Vc){program->sites[i], ARENA_COPY(arena, Implication, by_site[i]->data, by_site[i]->len),
             .n_implications = by_site[i]->len};
    g_array_unref(by_site[i]);
  }
  return vcs;
}

const Formula *implication_negation(const Implication *implication, Arena *arena) {
  const Formula *parts[] = {facts_formula(arena, implication->path->facts),
                            formula_not(arena, implication->path->claim), implication->ranges};
  return formula_all(arena, parts, G_N_ELEMENTS(parts));
}

/* The ranges make polyhedra large, so only those come in that a solution breaks. */
static bool satisfy_in_ranges(const Solver *solver, const Scope *scope, const Formula *formula,
                              const Formula *ranges, Number *values) {
  const bool is_lone = ranges->kind == FORMULA_LITERAL;
  for (bool is_broken = true; is_broken;) {
    if (!formula_satisfy(solver, scope, formula, values))
      return false;
    is_broken = false;
    for (uint32_t i = 0; i < (is_lone ? 1 : ranges->n_children); i++) {
      const Formula *limit = is_lone ? ranges : ranges->children[i];
      if (!formula_holds(limit, values)) {
        formula = formula_and(scope->arena, formula, limit);
        is_broken = true;
      }
    }
  }
  return true;
}

void vc_decide(Vc *vc, const Solver *solver, Arena *arena) {
  for (uint32_t i = 0; i < vc->n_implications && vc->refuted == nullptr; i++) {
    const Implication *implication = &vc->implications[i];
    if (implication->path->open_claim == &formula_true)
      continue;
    const Scope *scope = &implication->exploration->scope;
    const Formula *breach = formula_and(arena, facts_formula(arena, implication->path->facts),
                                        formula_not(arena, implication->path->claim));
    Number *values = ARENA_NEW(arena, Number, scope->size);
    if (satisfy_in_ranges(solver, scope, breach, implication->ranges, values) &&
        formula_holds(implication_negation(implication, arena), values)) {
      vc->refuted = implication;
      vc->witness = values;
    }
  }
  vc->validity = vc->refuted != nullptr           ? VALIDITY_INVALID
                 : budget_stopped(solver->budget) ? VALIDITY_UNKNOWN
                                                  : VALIDITY_VALID;
}

Exploration run_symbolically(const Routine *routine, const Solver *solver, Arena *arena,
                             Span *loop) {
  for (uint32_t i = 0; i < routine->n_nodes; i++) {
    const Node *node = routine->nodes[i];
    if (node->is_cut && node != routine->entry && node != routine->end) {
      *loop = node->loop != nullptr ? node->loop->statement->span : routine->function->span;
      return (Exploration){};
    }
  }
  Exploration all = explore(routine, routine->entry, (Crowding){MAX_SYMBOLIC_PATHS, true}, arena);
  const Formula *ranges = ranges_of(&all);
  Number *values = ARENA_NEW(arena, Number, all.scope.size);
  Path *feasible = ARENA_NEW(arena, Path, all.n_paths);
  uint32_t n_feasible = 0;
  for (uint32_t i = 0; i < all.n_paths; i++) {
    const Path *path = &all.paths[i];
    if (path->open_claim == &formula_true)
      continue;
    const Formula *formula = facts_formula(arena, path->facts);
    if (path->claim != nullptr)
      formula = formula_and(arena, formula, formula_not(arena, path->claim));
    if (satisfy_in_ranges(solver, &all.scope, formula, ranges, values))
      feasible[n_feasible++] = *path;
  }
  all.paths = feasible;
  all.n_paths = n_feasible;
  return all;
}

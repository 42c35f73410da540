#include "search/growth.h"

constexpr int CUBES_PER_ERA = 64;
/* The early era ends at this fraction of the nodes. */
constexpr int EARLY_DIVISOR = 16;

/* The largest values in some cubes. */
typedef struct {
  Copies *copies; /* by predicate */
  const Predicate *constrained[2];
  Number constant;
} Era;

bool graph_is_unfinished(const Graph *graph) {
  for (uint32_t i = 0; i < graph->goals->len; i++) {
    const Claim *claim = graph_goal(graph, i)->claim;
    if (claim != nullptr && claim->is_open && claim->answer != nullptr)
      return true;
  }
  return false;
}

static const Predicate *owner_of(const Cube *cube, Variable variable) {
  const uint32_t atom = cube_atom_of(cube, variable);
  return atom < cube->n_atoms ? cube->atoms[atom].predicate : nullptr;
}

static void survey_cube(Era *era, const Cube *cube) {
  g_autofree Count *profile = g_new(Count, cube->n_counts + cube->n_atoms);
  for (uint32_t i = cube_profile(cube, profile); i-- > 0;)
    era->copies[profile[i].predicate] = MAX(era->copies[profile[i].predicate], profile[i].copies);
  for (uint32_t i = 0; i < cube->literals.size; i++) {
    const Literal *literal = &cube->literals.items[i];
    if (literal->kind == LITERAL_MEMBER ||
        number_compare(number_abs(literal->constant), era->constant) <= 0)
      continue;
    const Predicate *first = owner_of(cube, literal_variable(literal, 0));
    const Predicate *last = owner_of(cube, literal_variable(literal, literal_size(literal) - 1));
    if (first != nullptr)
      *era = (Era){
          era->copies, {first, last != first ? last : nullptr}, number_abs(literal->constant)};
  }
}

/* The last living cubes before that node. */
static void survey(Era *era, const Graph *graph, uint32_t end) {
  for (uint32_t i = end, n_seen = 0; i-- > 0 && n_seen < CUBES_PER_ERA;) {
    if (graph_node(graph, i)->state != NODE_DEAD) {
      survey_cube(era, graph_node(graph, i)->member.cube);
      n_seen++;
    }
  }
}

Growth graph_growth(const Graph *graph, const Model *model) {
  const uint32_t n_predicates = model->predicates->len;
  g_autofree Copies *copies = g_new0(Copies, 2 * (size_t)n_predicates);
  Era early = {.copies = copies}, late = {.copies = copies + n_predicates};
  survey(&early, graph, (graph->nodes->len + EARLY_DIVISOR - 1) / EARLY_DIVISOR);
  survey(&late, graph, graph->nodes->len);

  Growth growth = {.n_cubes = graph->nodes->len};
  Copies largest_rise = 0;
  for (PredicateId id = 0; id < n_predicates; id++) {
    if (late.copies[id] > 2 && late.copies[id] - early.copies[id] > largest_rise) {
      largest_rise = late.copies[id] - early.copies[id];
      growth.crowded = model_predicate(model, id);
      growth.copies = late.copies[id];
    }
  }
  if (number_compare(late.constant, early.constant) > 0) {
    growth.constrained[0] = late.constrained[0];
    growth.constrained[1] = late.constrained[1];
    growth.constant = late.constant;
  }
  return growth;
}

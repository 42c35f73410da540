#include "search/guess/excerpt.h"

constexpr int MOST_BRANCHES = 20000;

static FactSet fact(uint32_t index) {
  return (FactSet)1 << index;
}

/* An absence speaks of what is there besides the atoms, so it goes with any atom of its kind. */
static bool keeps_absence(const Cube *cube, const Selection *selection, Kind kind) {
  const PredicateId id = kind.predicate->id;
  for (uint32_t i = 0, next = 0; i < cube->n_atoms; i++) {
    if (next < selection->n_atoms && selection->atoms[next] == i)
      next++;
    else if (cube_atom_may_be(cube, &cube->atoms[i], kind))
      return false;
  }
  return counts_find(selection->counts, selection->n_counts, id) ==
         counts_find(cube->counts, cube->n_counts, id);
}

static Shape shape_of(const Cube *cube, const Selection *selection, bool *is_complete) {
  Shape shape = {.n_atoms = selection->n_atoms, .n_counts = selection->n_counts};
  for (uint32_t i = 0; i < selection->n_atoms; i++)
    shape.predicates[i] = cube->atoms[selection->atoms[i]].predicate;
  for (uint32_t i = 0; i < selection->n_counts; i++)
    shape.counts[i] = selection->counts[i];
  *is_complete = cube->n_absences <= MOST_VIEW_ABSENCES;
  for (uint32_t i = 0; i < MIN(cube->n_absences, MOST_VIEW_ABSENCES); i++)
    if (keeps_absence(cube, selection, cube->absences[i]))
      shape.absences[shape.n_absences++] = cube->absences[i];
  return shape;
}

static bool is_renamed(const Literal *literal, const Variable *renaming) {
  for (uint32_t i = 0; i < literal_size(literal); i++)
    if (renaming[literal_variable(literal, i)] == NO_VARIABLE)
      return false;
  return true;
}

Excerpt excerpt_new(Arena *arena, Views *views, const Cube *cube, const Selection *selection,
                    Consequences consequences) {
  const Literals literals = consequences.literals;
  Excerpt excerpt = {.solver = conjunction_solver(cube->constraint), .arena = arena};
  excerpt.shape = shape_of(cube, selection, &excerpt.is_complete);
  excerpt.view = views_find(views, &excerpt.shape);
  Variable *renaming = ARENA_NEW(arena, Variable, conjunction_size(cube->constraint));
  for (Variable v = 0; v < conjunction_size(cube->constraint); v++)
    renaming[v] = NO_VARIABLE;
  for (uint32_t i = 0; i < selection->n_atoms; i++) {
    const CubeAtom *atom = &cube->atoms[selection->atoms[i]];
    for (uint32_t j = 0; j < atom->predicate->arity; j++)
      renaming[atom->first + j] = excerpt.n_variables++;
  }
  const uint32_t room = MOST_FACTS - 1 - excerpt.shape.n_absences;
  Literal *kept = ARENA_NEW(arena, Literal, MIN(literals.size, room));
  for (uint32_t i = 0; i < literals.size; i++) {
    if (excerpt.literals.size < room && is_renamed(&literals.items[i], renaming))
      kept[excerpt.literals.size++] = literal_rename(arena, &literals.items[i], renaming);
    else
      excerpt.is_complete = false;
    if (i < consequences.n_wiring)
      excerpt.wiring = fact(excerpt.literals.size) - 1;
  }
  excerpt.literals.items = kept;
  budget_spend(excerpt.solver->budget, 10 + literals.size);
  return excerpt;
}

void excerpt_clear(Excerpt *excerpt) {
  g_clear_pointer(&excerpt->obstacles, g_array_unref);
}

FactSet excerpt_all_facts(const Excerpt *excerpt) {
  return fact(excerpt->literals.size + excerpt->shape.n_absences) - 1;
}

Row excerpt_find_row(const Excerpt *excerpt, FactSet facts) {
  Column *columns[MOST_FACTS];
  uint32_t n_columns = 0;
  for (uint32_t i = 0; i < excerpt->literals.size; i++)
    if ((facts & fact(i)) != 0)
      columns[n_columns++] = view_column(excerpt->view, &excerpt->literals.items[i]);
  budget_spend(excerpt->solver->budget, 3 + 3 * (Work)n_columns);
  return view_find_row(excerpt->view, columns, n_columns,
                       (AbsenceSet)(facts >> excerpt->literals.size));
}

static FactSet facts_of_row(const Excerpt *excerpt, Row row) {
  Number *values = g_newa(Number, excerpt->n_variables + 1);
  FactSet facts = (FactSet)view_read_row(excerpt->view, row, values) << excerpt->literals.size;
  for (uint32_t i = 0; i < excerpt->literals.size; i++)
    if (literal_holds(&excerpt->literals.items[i], values))
      facts |= fact(i);
  budget_spend(excerpt->solver->budget, 2 + excerpt->literals.size / 2);
  return facts;
}

void excerpt_add_obstacle(Excerpt *excerpt, FactSet facts) {
  if (excerpt->obstacles == nullptr)
    excerpt->obstacles = g_array_new(false, false, sizeof(FactSet));
  g_array_append_val(excerpt->obstacles, facts);
}

/* A hitting set: branch on the obstacle that leaves the fewest ways out. */
static bool escape(const Excerpt *excerpt, FactSet allowed, uint32_t room, FactSet *facts,
                   uint32_t *n_branches) {
  bool is_clear = true;
  FactSet exits = 0;
  for (guint i = 0; excerpt->obstacles != nullptr && i < excerpt->obstacles->len; i++) {
    const FactSet obstacle = g_array_index(excerpt->obstacles, FactSet, i);
    if ((*facts & ~obstacle) != 0)
      continue;
    if (room == 1)
      exits = (is_clear ? allowed : exits) & ~obstacle;
    else if (is_clear || fact_count(allowed & ~obstacle) < fact_count(exits))
      exits = allowed & ~obstacle;
    is_clear = false;
  }
  for (; !is_clear && room > 0 && exits != 0 && ++*n_branches < MOST_BRANCHES; exits &= exits - 1) {
    const FactSet exit = exits & -exits;
    allowed &= ~exit;
    *facts |= exit;
    if (escape(excerpt, allowed, room - 1, facts, n_branches))
      return true;
    *facts &= ~exit;
  }
  return is_clear;
}

/* Each row that defeats a candidate becomes an obstacle, so few rows are ever read in full. */
bool excerpt_separate(Excerpt *excerpt, uint32_t most, FactSet *facts) {
  const FactSet all = excerpt_all_facts(excerpt);
  uint32_t n_branches = 0;
  bool is_found = false;
  for (uint32_t size = 0; size <= most && !is_found && n_branches < MOST_BRANCHES;) {
    *facts = excerpt->wiring;
    if (!escape(excerpt, all, size, facts, &n_branches)) {
      size++;
      continue;
    }
    const Row row = excerpt_find_row(excerpt, *facts);
    is_found = row == NO_ROW;
    if (is_found)
      break;
    const FactSet held = facts_of_row(excerpt, row);
    if (held == all)
      break;
    excerpt_add_obstacle(excerpt, held);
  }
  return budget_spend(excerpt->solver->budget, 3 * (Work)n_branches) && is_found;
}

Cube *excerpt_cube(const Excerpt *excerpt, FactSet facts) {
  const Shape *shape = &excerpt->shape;
  Scope scope = {.arena = excerpt->arena};
  Atom atoms[MOST_VIEW_ATOMS];
  for (uint32_t i = 0; i < shape->n_atoms; i++)
    atoms[i] = atom_with_fresh_arguments(&scope, shape->predicates[i]);
  g_autoptr(Conjunction) constraint = conjunction_of_scope(excerpt->solver, &scope);
  for (uint32_t i = 0; i < excerpt->literals.size; i++)
    if ((facts & fact(i)) != 0 &&
        !conjunction_add(constraint, &excerpt->literals.items[i], nullptr))
      return nullptr;
  Kind absences[MOST_VIEW_ABSENCES];
  Outline outline = {{shape->counts, atoms, shape->n_counts, shape->n_atoms}, absences, 0};
  for (uint32_t i = 0; i < shape->n_absences; i++)
    if ((facts & fact(excerpt->literals.size + i)) != 0)
      absences[outline.n_absences++] = shape->absences[i];
  g_autoptr(GPtrArray) cubes = cubes_new();
  cubes_of_outline(&outline, constraint, PROJECT_SHADOW, cubes);
  if (cubes->len != 1)
    return nullptr;
  cube_prepare(cubes->pdata[0]);
  return g_ptr_array_steal_index(cubes, 0);
}

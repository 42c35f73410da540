#include "search/guess.h"

#include "search/excerpt.h"
#include "search/weakening.h"
#include "upward/entailment.h"
#include "upward/witness.h"

#define MOST_GUESS_FACTS 6
#define MOST_SELECTIONS 120
#define MOST_RETRIES 8
#define MOST_SPLIT_VARIABLES 10

struct Guesser {
  Job *job;
  Sample *sample;
  Views *views;
  Arena *scratch;
  GPtrArray *unprovable; /* cubes that no guess may cover */
};

Guesser *guesser_new(Job *job, Sample *sample) {
  Guesser *guesser = g_new(Guesser, 1);
  *guesser = (Guesser){.job = job,
                       .sample = sample,
                       .views = views_new(sample, job->budget),
                       .scratch = arena_new(),
                       .unprovable = cubes_new()};
  return guesser;
}

void guesser_free(Guesser *guesser) {
  views_free(guesser->views);
  arena_free(guesser->scratch);
  g_ptr_array_unref(guesser->unprovable);
  g_free(guesser);
}

uint32_t guesser_sample_size(const Guesser *guesser) {
  return sample_size(guesser->sample);
}

void guesser_refute(Guesser *guesser, const Cube *guess, const Trace *run) {
  if (run != NULL)
    sample_add_run(guesser->sample, run);
  else
    g_ptr_array_add(guesser->unprovable,
                    cube_with_constraint(guess, conjunction_copy(guess->constraint)));
}

Trace *guesser_find_run(Guesser *guesser, const Cube *cube) {
  if (cube->n_atoms > MOST_VIEW_ATOMS || cube->n_counts > MOST_VIEW_ATOMS)
    return NULL;
  Selection whole = {.n_counts = cube->n_counts, .n_atoms = cube->n_atoms};
  for (uint32_t i = 0; i < cube->n_counts; i++)
    whole.counts[i] = cube->counts[i];
  for (uint32_t i = 0; i < cube->n_atoms; i++)
    whole.atoms[i] = i;
  arena_reset(guesser->scratch);
  g_auto(Excerpt) excerpt =
      excerpt_new(guesser->scratch, guesser->views, cube, &whole, cube->literals);
  const Row row =
      excerpt.is_complete ? excerpt_find_row(&excerpt, excerpt_all_facts(&excerpt)) : NO_ROW;
  return row == NO_ROW ? NULL : sample_run(guesser->sample, view_state(excerpt.view, row));
}

/* The search for the cheapest guess for one cube. An atom costs two, or one if there is never a
 * second, and a fact costs one. */
typedef struct {
  Guesser *guesser;
  const Cube *cube;
  Literals weakenings;
  Selection selection;
  uint32_t n_tried;
  uint32_t best_cost;
  Cube *best;
} Attempt;

/* An initial configuration that it meets joins the sample. */
static bool is_plausible(const Attempt *attempt, const Cube *guess) {
  Guesser *guesser = attempt->guesser;
  for (guint i = 0; i < guesser->unprovable->len; i++)
    if (cube_covers(guess, guesser->unprovable->pdata[i]))
      return false;
  g_autoptr(GPtrArray) starts = g_ptr_array_new();
  cube_find_initial(guesser->job->producers, guess, 1, starts);
  if (starts->len == 0)
    return true;
  g_autoptr(Trace) run = trace_new();
  trace_append(run, NULL, starts->pdata[0], NULL, 0);
  sample_add_run(guesser->sample, run);
  return false;
}

static void try_selection(Attempt *attempt, uint32_t atom_cost) {
  Guesser *guesser = attempt->guesser;
  attempt->n_tried++;
  g_auto(Excerpt) excerpt = excerpt_new(guesser->scratch, guesser->views, attempt->cube,
                                        &attempt->selection, attempt->weakenings);
  const uint32_t most_facts = MIN(MOST_GUESS_FACTS, attempt->best_cost - atom_cost - 1);
  FactSet facts = 0;
  for (uint32_t i = 0; i < MOST_RETRIES && excerpt_separate(&excerpt, most_facts, &facts); i++) {
    g_autoptr(Cube) guess = excerpt_cube(&excerpt, facts);
    if (guess != NULL && cube_covers(attempt->cube, guess))
      return;
    if (guess != NULL && is_plausible(attempt, guess)) {
      cube_free(attempt->best);
      attempt->best = g_steal_pointer(&guess);
      attempt->best_cost = atom_cost + fact_count(facts);
      return;
    }
    excerpt_add_obstacle(&excerpt, facts);
  }
}

static uint32_t cost_of(const Attempt *attempt, PredicateId predicate) {
  return bounds_limits(attempt->guesser->job->bounds)[predicate] <= 1 ? 1 : 2;
}

/* Takes `n_wanted` more from the cube's items, which are its atoms and then its counts. */
static void select_from(Attempt *attempt, uint32_t item, uint32_t n_wanted, uint32_t cost) {
  const Cube *cube = attempt->cube;
  Selection *selection = &attempt->selection;
  if (cost + n_wanted >= attempt->best_cost || attempt->n_tried >= MOST_SELECTIONS)
    return;
  if (n_wanted == 0) {
    try_selection(attempt, cost);
    return;
  }
  for (; item < cube->n_atoms; item++) {
    const bool follows_selected =
        selection->n_atoms > 0 && selection->atoms[selection->n_atoms - 1] + 1 == item;
    if (cube->atoms[item].is_twin && !follows_selected)
      continue;
    selection->atoms[selection->n_atoms++] = item;
    select_from(attempt, item + 1, n_wanted - 1,
                cost + cost_of(attempt, cube->atoms[item].predicate->id));
    selection->n_atoms--;
  }
  for (; item < cube->n_atoms + cube->n_counts; item++) {
    const Count count = cube->counts[item - cube->n_atoms];
    for (uint32_t copies = 1; copies <= n_wanted && copies <= count.copies; copies++) {
      selection->counts[selection->n_counts++] = (Count){count.predicate, copies};
      select_from(attempt, item + 1, n_wanted - copies,
                  cost + copies * cost_of(attempt, count.predicate));
      selection->n_counts--;
    }
  }
}

/* The cheapest guess with between that many atoms, or NULL. */
static Cube *guess(Guesser *guesser, const Cube *cube, Copies fewest, Copies most) {
  arena_reset(guesser->scratch);
  Attempt attempt = {
      .guesser = guesser,
      .cube = cube,
      .weakenings = cube_weakenings(guesser->scratch, cube, sample_quantities(guesser->sample)),
      .best_cost = UINT32_MAX};
  for (Copies size = fewest; size <= MIN(most, MOST_VIEW_ATOMS); size++)
    select_from(&attempt, 0, (uint32_t)size, 0);
  return attempt.best;
}

/* Whether the case is empty, or has a guess with fewer atoms, which is appended. */
static bool guess_case(Guesser *guesser, const Cube *cube, Literal literal, GPtrArray *guesses) {
  g_autoptr(Conjunction) constraint = conjunction_copy(cube->constraint);
  if (!conjunction_add(constraint, &literal, NULL))
    return true;
  g_autoptr(Cube) part = cube_with_constraint(cube, g_steal_pointer(&constraint));
  cube_prepare(part);
  Cube *found = guess(guesser, part, 1, cube_size(cube) - 1);
  if (found != NULL)
    g_ptr_array_add(guesses, found);
  return found != NULL;
}

static bool split_on(Guesser *guesser, const Cube *cube, Variable x, Variable y,
                     GPtrArray *guesses) {
  const bool is_integral = sort_is_integral(conjunction_sort(cube->constraint, x));
  const Literal equal = literal_difference(x, y, RELATION_EQUAL, NUMBER_ZERO, is_integral);
  const Literal unequal = literal_negate(NULL, &equal);
  if (conjunction_test(cube->constraint, &equal, NULL) != TRUTH_OPEN)
    return false;
  if (guess_case(guesser, cube, equal, guesses) &&
      (guess_case(guesser, cube, unequal, guesses) ||
       (guess_case(guesser, cube, literal_side(NULL, &equal, true), guesses) &&
        guess_case(guesser, cube, literal_side(NULL, &equal, false), guesses))))
    return true;
  g_ptr_array_set_size(guesses, 0);
  return false;
}

static bool split(Guesser *guesser, const Cube *cube, GPtrArray *guesses) {
  g_autoptr(Arena) arena = arena_new();
  const Quantity **quantities = cube_quantities(arena, cube, sample_quantities(guesser->sample));
  Variable numeric[MOST_SPLIT_VARIABLES];
  uint32_t n_numeric = 0;
  for (Variable v = 0; v < cube->n_arguments; v++) {
    if (sort_is_finite(conjunction_sort(cube->constraint, v)))
      continue;
    if (n_numeric == MOST_SPLIT_VARIABLES)
      return false;
    numeric[n_numeric++] = v;
  }
  for (uint32_t i = 0; i < n_numeric; i++)
    for (uint32_t j = 0; j < i; j++)
      if (cube_atom_of(cube, numeric[i]) != cube_atom_of(cube, numeric[j]) &&
          quantities[numeric[i]] == quantities[numeric[j]] &&
          conjunction_sort(cube->constraint, numeric[i]) ==
              conjunction_sort(cube->constraint, numeric[j]) &&
          split_on(guesser, cube, numeric[i], numeric[j], guesses))
        return true;
  return false;
}

bool guesser_generalise(Guesser *guesser, const Cube *cube, GPtrArray *guesses) {
  const Copies size = cube_size(cube);
  Cube *found = guess(guesser, cube, 0, size);
  const bool has_fewer_atoms = found != NULL && cube_size(found) < size;
  if (!has_fewer_atoms && size > 2 && split(guesser, cube, guesses)) {
    guesser->job->statistics->splits++;
    cube_free(found);
    return true;
  }
  if (found != NULL)
    g_ptr_array_add(guesses, found);
  return found != NULL;
}

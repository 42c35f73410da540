#include "search/guess/guess.h"

#include "search/guess/excerpt.h"
#include "search/guess/weakening.h"
#include "upward/entailment.h"
#include "upward/witness.h"

constexpr uint32_t MOST_GUESS_FACTS = 6;
constexpr uint32_t PENALTY = 2;
constexpr uint32_t PATIENCE = 3;
constexpr int MOST_SELECTIONS = 120;
constexpr int MOST_RETRIES = 8;
constexpr int FIRST_WIDTH = 2;
constexpr uint32_t HOPELESS = UINT32_MAX / 2;

/* A guess that could not be proved. No later guess may cover it. */
typedef struct {
  Cube *cube;
  uint32_t n_strikes; /* how many parts of it have failed since */
} Failure;

struct Guesser {
  Job *job;
  Sample *sample;
  Views *views;
  Arena *scratch;
  uint32_t width;    /* the most plural atoms in a guess */
  uint32_t patience; /* after so many strikes, no more parts of a failure are tried */
  bool has_lost_patience;
  GArray *failures;
};

static void failure_clear(gpointer data) {
  cube_free(((Failure *)data)->cube);
}

static Failure *failure_at(const Guesser *guesser, guint index) {
  return &g_array_index(guesser->failures, Failure, index);
}

Guesser *guesser_new(Job *job, Sample *sample) {
  Guesser *guesser = g_new(Guesser, 1);
  *guesser = (Guesser){.job = job,
                       .sample = sample,
                       .views = views_new(sample, job->budget),
                       .scratch = arena_new(),
                       .width = FIRST_WIDTH,
                       .failures = g_array_new(false, false, sizeof(Failure))};
  g_array_set_clear_func(guesser->failures, failure_clear);
  return guesser;
}

void guesser_free(Guesser *guesser) {
  views_free(guesser->views);
  arena_free(guesser->scratch);
  g_array_unref(guesser->failures);
  g_free(guesser);
}

uint32_t guesser_sample_size(const Guesser *guesser) {
  return sample_size(guesser->sample);
}

void guesser_refute(Guesser *guesser, const Cube *guess, const Trace *run) {
  if (run != nullptr) {
    sample_add_run(guesser->sample, run);
    return;
  }
  for (guint i = 0; i < guesser->failures->len; i++)
    failure_at(guesser, i)->n_strikes += cube_covers(failure_at(guesser, i)->cube, guess);
  const Failure failure = {cube_copy(guess), 0};
  g_array_append_val(guesser->failures, failure);
}

/* Whether there may be a second atom of the predicate. */
static bool is_plural(const Guesser *guesser, PredicateId predicate) {
  return bounds_limits(guesser->job->bounds)[predicate] > 1;
}

bool guesser_is_too_narrow(const Guesser *guesser, const Cube *cube) {
  Copies width = 0;
  for (uint32_t i = 0; i < cube->n_atoms; i++)
    width += is_plural(guesser, cube->atoms[i].predicate->id);
  for (uint32_t i = 0; i < cube->n_counts; i++)
    width += is_plural(guesser, cube->counts[i].predicate) ? cube->counts[i].copies : 0;
  return width > guesser->width && guesser->width <= MOST_VIEW_ATOMS;
}

void guesser_relax(Guesser *guesser) {
  if (guesser->patience == 0 && guesser->has_lost_patience)
    guesser->patience = PATIENCE;
  else
    guesser->width++;
  g_array_set_size(guesser->failures, 0);
}

Trace *guesser_find_run(Guesser *guesser, const Cube *cube) {
  if (cube->n_atoms > MOST_VIEW_ATOMS || cube->n_counts > MOST_VIEW_ATOMS)
    return nullptr;
  Selection whole = {.n_counts = cube->n_counts, .n_atoms = cube->n_atoms};
  for (uint32_t i = 0; i < cube->n_counts; i++)
    whole.counts[i] = cube->counts[i];
  for (uint32_t i = 0; i < cube->n_atoms; i++)
    whole.atoms[i] = i;
  arena_reset(guesser->scratch);
  g_auto(Excerpt) excerpt = excerpt_new(guesser->scratch, guesser->views, cube, &whole,
                                        (Consequences){cube->literals, 0});
  const Row row =
      excerpt.is_complete ? excerpt_find_row(&excerpt, excerpt_all_facts(&excerpt)) : NO_ROW;
  return row == NO_ROW ? nullptr : sample_run(guesser->sample, view_state(excerpt.view, row));
}

void guesser_review(Guesser *guesser) {
  for (guint i = 0; i < guesser->failures->len; i++) {
    g_autoptr(Trace) run = guesser_find_run(guesser, failure_at(guesser, i)->cube);
    if (run != nullptr)
      g_array_set_size(guesser->failures, i);
  }
}

/* The search for the cheapest guess for one cube. An atom costs two, or one if there is never a
 * second, and a fact costs one. */
typedef struct {
  Guesser *guesser;
  const Cube *cube;
  Consequences weakenings;
  Selection selection;
  uint32_t n_selected; /* once the selection is complete */
  uint32_t n_tried;
  uint32_t best_cost;
  Cube *best;
} Attempt;

/* An initial configuration that it meets joins the sample. */
static bool is_plausible(const Attempt *attempt, const Cube *guess) {
  Guesser *guesser = attempt->guesser;
  for (guint i = 0; i < guesser->failures->len; i++)
    if (cube_covers(guess, failure_at(guesser, i)->cube))
      return false;
  g_autoptr(GPtrArray) starts = g_ptr_array_new();
  cube_find_initial(guesser->job->producers, guess, 1, starts);
  if (starts->len > 0)
    sample_add_start(guesser->sample, starts->pdata[0]);
  return starts->len == 0;
}

/* A part of what could not be proved often fails for the same reason, and there is no end of parts.
 */
static uint32_t penalty_of(Guesser *guesser, const Cube *guess) {
  uint32_t penalty = 0;
  for (guint i = 0; i < guesser->failures->len; i++) {
    const Failure *failure = failure_at(guesser, i);
    if (!cube_covers(failure->cube, guess))
      continue;
    if (failure->n_strikes >= guesser->patience) {
      guesser->has_lost_patience = true;
      return HOPELESS;
    }
    penalty += PENALTY;
  }
  return penalty;
}

static void try_selection(Attempt *attempt, uint32_t atom_cost) {
  Guesser *guesser = attempt->guesser;
  attempt->n_tried++;
  g_auto(Excerpt) excerpt = excerpt_new(guesser->scratch, guesser->views, attempt->cube,
                                        &attempt->selection, attempt->weakenings);
  FactSet facts = 0;
  for (uint32_t i = 0;
       i < MOST_RETRIES &&
       excerpt_separate(&excerpt, MIN(MOST_GUESS_FACTS, attempt->best_cost - atom_cost - 1),
                        &facts);
       i++) {
    g_autoptr(Cube) guess = excerpt_cube(&excerpt, facts);
    if (guess != nullptr && cube_covers(attempt->cube, guess))
      return;
    excerpt_add_obstacle(&excerpt, facts);
    if (guess == nullptr)
      continue;
    const uint32_t penalty = penalty_of(guesser, guess);
    const uint32_t cost = atom_cost + fact_count(facts & ~excerpt.wiring) + penalty;
    if (cost >= attempt->best_cost || !is_plausible(attempt, guess))
      continue;
    cube_free(attempt->best);
    attempt->best = g_steal_pointer(&guess);
    attempt->best_cost = cost;
    if (penalty == 0)
      return;
  }
}

static uint32_t cost_of(const Attempt *attempt, PredicateId predicate) {
  return 1U + is_plural(attempt->guesser, predicate);
}

/* Takes `n_wanted` more from the cube's items, which are its atoms and then its counts. */
static void select_from(Attempt *attempt, uint32_t item, uint32_t n_wanted, uint32_t cost) {
  const Cube *cube = attempt->cube;
  Selection *selection = &attempt->selection;
  if (cost + n_wanted >= attempt->best_cost || attempt->n_tried >= MOST_SELECTIONS)
    return;
  if (cost + n_wanted - attempt->n_selected > attempt->guesser->width)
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

/* The cheapest guess below `*cost`, which it lowers; or null. */
static Cube *guess(Guesser *guesser, const Cube *cube, uint32_t *cost) {
  arena_reset(guesser->scratch);
  Attempt attempt = {
      .guesser = guesser,
      .cube = cube,
      .weakenings = cube_weakenings(guesser->scratch, cube, sample_quantities(guesser->sample)),
      .best_cost = *cost};
  for (; attempt.n_selected <= MIN(cube_size(cube), MOST_VIEW_ATOMS); attempt.n_selected++)
    select_from(&attempt, 0, attempt.n_selected, 0);
  *cost = attempt.best_cost;
  return attempt.best;
}

/* What other goals say of a cube may be wrong or beside the point, so a guess that uses it has to
 * be the cheaper by a margin. */
Guess guesser_generalise(Guesser *guesser, const Cube *cube, const Cube *part) {
  uint32_t cost = HOPELESS;
  g_autoptr(Cube) of_whole = guess(guesser, cube, &cost);
  cost -= MIN(cost, 1);
  Cube *of_part = part == nullptr ? nullptr : guess(guesser, part, &cost);
  return of_part != nullptr ? (Guess){of_part, true} : (Guess){g_steal_pointer(&of_whole), false};
}

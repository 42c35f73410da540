/* A point's *shape* is the set of conditions that hold at it. Steps go first from the points whose
 * shape was rare when they came, and among those from the small ones. */
#include "search/counting/cloud.h"

#include "base/hash.h"
#include "base/heap.h"
#include "model/initial.h"
#include "search/sample/successors.h"

constexpr int FIRST_SEEDS = 24;
constexpr int MOST_SEEDS = 240;
constexpr int STEPS_PER_SEED = 8;
constexpr int MOST_COPIES = 5;

struct Cloud {
  Collector collector;
  const Axes *axes;
  const Solver *solver;
  const Model *model;
  Budget *budget;
  Stepper *stepper;
  GArray *coordinates;       /* of Number, point after point */
  GPtrArray *configurations; /* by point: the first that had it, until its steps are taken */
  GHashTable *seen;          /* fingerprints of points */
  GHashTable *shapes;        /* from fingerprints to how many points have them */
  Heap frontier;
  uint32_t n_seeds;
  uint32_t n_steps;
  PointSet all;
  PointSet *where; /* by condition */
};

static void point_set_add(PointSet *set, uint32_t index) {
  set->words[index / 64] |= UINT64_C(1) << (index % 64);
}

/* Returns how many earlier points have its shape. */
static uint32_t record_shape(Cloud *cloud, const Number *point, uint32_t index) {
  const uint32_t n_conditions = cloud->axes->conditions->len;
  guint shape = 0;
  for (uint32_t i = 0; i < n_conditions; i += 2) {
    const uint32_t condition = i + !literal_holds(axes_condition(cloud->axes, i), point);
    point_set_add(&cloud->where[condition], index);
    shape = hash_mix(shape, condition);
  }
  budget_spend(cloud->budget, 20 + n_conditions / 2);
  const guint n_alike =
      GPOINTER_TO_UINT(g_hash_table_lookup(cloud->shapes, GUINT_TO_POINTER(shape)));
  g_hash_table_insert(cloud->shapes, GUINT_TO_POINTER(shape), GUINT_TO_POINTER(n_alike + 1));
  return n_alike;
}

void cloud_add(Cloud *cloud, const Configuration *configuration) {
  const uint32_t n_axes = cloud->axes->scope.size;
  const uint32_t index = cloud_size(cloud);
  Number point[MOST_AXES];
  axes_locate(cloud->axes, configuration, point);
  budget_spend(cloud->budget, 20 + (Work)n_axes * (4 + configuration->n_atoms) / 4);
  uint64_t fingerprint = 0;
  double norm = 0;
  for (Variable v = 0; v < n_axes; v++) {
    const double value = number_to_double(point[v]);
    fingerprint = hash_mix_wide(fingerprint, (uint64_t)point[v].word);
    norm += ABS(value);
  }
  if (index == MOST_POINTS || !g_hash_table_add(cloud->seen, GSIZE_TO_POINTER(fingerprint)))
    return;
  g_array_append_vals(cloud->coordinates, point, n_axes);
  g_ptr_array_add(cloud->configurations, configuration_copy(configuration));
  point_set_add(&cloud->all, index);
  const uint64_t n_alike = record_shape(cloud, point, index);
  heap_push(&cloud->frontier, n_alike << 32 | (uint32_t)MIN(norm, UINT32_MAX), index);
}

/* The stepper draws small numbers only, so one that may be a parameter is also tried larger. */
static void add_enlarged_start(Cloud *cloud, Image *image) {
  const uint32_t turn = cloud->n_seeds / (MOST_COPIES + 1);
  const Number small = number_from_int(1 + turn % 2);
  const Number large = number_add(small, number_from_int(1 + turn / 2 % MOST_COPIES));
  bool has_changed = false;
  for (guint i = 0; i < image->atoms->len; i++) {
    GroundAtom *atom = &g_array_index(image->atoms, GroundAtom, i);
    Number *values = ARENA_COPY(image->arena, Number, atom->values, atom->predicate->arity);
    for (uint32_t f = 0; f < atom->predicate->arity; f++) {
      if (sort_is_numeric(atom->predicate->fields[f].sort) && number_equal(values[f], small)) {
        values[f] = large;
        has_changed = true;
      }
    }
    atom->values = values;
  }
  g_autoptr(Configuration) configuration = image_configuration(image);
  if (has_changed && model_starts_in(cloud->solver, cloud->model, configuration))
    cloud_add(cloud, configuration);
}

static void collect(Collector *collector, const Rule *rule, [[maybe_unused]] const Number *values,
                    Image *image) {
  g_autoptr(Configuration) configuration = image_configuration(image);
  cloud_add((Cloud *)collector, configuration);
  if (rule == nullptr)
    add_enlarged_start((Cloud *)collector, image);
}

Cloud *cloud_new(const Solver *solver, const Model *model, const Axes *axes) {
  Cloud *cloud = g_new(Cloud, 1);
  *cloud =
      (Cloud){.collector = {collect},
              .axes = axes,
              .solver = solver,
              .model = model,
              .budget = solver->budget,
              .stepper = stepper_new(solver, model, &cloud->collector),
              .coordinates = g_array_sized_new(false, false, sizeof(Number), MOST_AXES),
              .configurations = g_ptr_array_new_with_free_func((GDestroyNotify)configuration_free),
              .seen = g_hash_table_new(nullptr, nullptr),
              .shapes = g_hash_table_new(nullptr, nullptr),
              .where = g_new0(PointSet, axes->conditions->len)};
  return cloud;
}

void cloud_free(Cloud *cloud) {
  stepper_free(cloud->stepper);
  g_array_unref(cloud->coordinates);
  g_ptr_array_unref(cloud->configurations);
  g_hash_table_unref(cloud->seen);
  g_hash_table_unref(cloud->shapes);
  heap_clear(&cloud->frontier);
  g_free(cloud->where);
  g_free(cloud);
}

void cloud_grow(Cloud *cloud, Work work) {
  const uint32_t most_grown = MOST_POINTS / 4 * 3; /* which leaves room for `cloud_add` */
  const Work until = cloud->budget->work + work;
  while (cloud_size(cloud) < most_grown && cloud->budget->work < until &&
         budget_spend(cloud->budget, 10)) {
    const bool is_idle = cloud->frontier.size == 0;
    if (cloud->n_seeds < MOST_SEEDS &&
        (is_idle || cloud->n_seeds < FIRST_SEEDS + cloud->n_steps / STEPS_PER_SEED)) {
      stepper_start(cloud->stepper, cloud->n_seeds++ % (MOST_COPIES + 1));
      continue;
    }
    if (is_idle)
      return;
    const uint32_t index = heap_pop(&cloud->frontier).index;
    g_autoptr(Configuration) configuration = g_steal_pointer(&cloud->configurations->pdata[index]);
    stepper_step(cloud->stepper, configuration);
    cloud->n_steps++;
  }
}

uint32_t cloud_size(const Cloud *cloud) {
  return cloud->configurations->len;
}

const Number *cloud_point(const Cloud *cloud, uint32_t index) {
  return &g_array_index(cloud->coordinates, Number, (size_t)index * cloud->axes->scope.size);
}

const PointSet *cloud_all(const Cloud *cloud) {
  return &cloud->all;
}

const PointSet *cloud_where(const Cloud *cloud, uint32_t condition) {
  return &cloud->where[condition];
}

uint32_t cloud_intersect(const Cloud *cloud, const PointSet *a, const PointSet *b, PointSet *both) {
  const uint32_t n_words = (cloud_size(cloud) + 63) / 64;
  uint32_t size = 0;
  for (uint32_t i = 0; i < n_words; i++) {
    both->words[i] = a->words[i] & b->words[i];
    size += (uint32_t)__builtin_popcountll(both->words[i]);
  }
  budget_spend(cloud->budget, 1 + n_words / 3);
  return size;
}

uint32_t cloud_next(const Cloud *cloud, const PointSet *set, uint32_t index) {
  for (; index < cloud_size(cloud); index = (index | 63) + 1) {
    const uint64_t rest = set->words[index / 64] >> (index % 64);
    if (rest != 0)
      return index + (uint32_t)__builtin_ctzll(rest);
  }
  return cloud_size(cloud);
}

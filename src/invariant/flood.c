#include "invariant/flood.h"

/* Merging looks at all pairs of conjunctions, so a longer union waits until it has doubled. */
constexpr int ALWAYS_MERGED_SIZE = 24;
constexpr int WORK_PER_IMAGE = 12000;
constexpr int WORK_PER_COMPARISON = 1500;

typedef struct {
  Region *bounds;
  Region *set;
  Region *fresh; /* the part of it whose steps are still to be taken; null if there is none */
  uint32_t merged_size; /* of the set, when it was last merged */
  GPtrArray *rules;     /* of const Rule: those that lead on from here */
  GPtrArray *points;    /* of Number arrays, which span the lattice */
} Station;

struct Flood {
  Regions *regions;
  const Model *model;
  FloodKind kind;
  Station *stations;  /* by predicate */
  Region **relations; /* by rule; made on demand */
  bool has_run_out;
  Work work;
};

static bool is_one_atom(const Multiset *multiset) {
  return multiset->n_atoms + multiset->n_counts == 1 &&
         (multiset->n_atoms == 1 || multiset->counts[0].copies == 1);
}

bool flood_applies(const Model *model) {
  for (uint32_t i = 0; i < model->initials->len; i++) {
    const Initial *initial = model_initial(model, i);
    if (initial->n_stars > 0 || !is_one_atom(&initial->multiset) ||
        !region_takes_scope(&initial->scope))
      return false;
  }
  for (uint32_t i = 0; i < model->rules->len; i++) {
    const Rule *rule = model_rule(model, i);
    if (rule->n_each > 0 || !is_one_atom(&rule->left) || !is_one_atom(&rule->right) ||
        !region_takes_scope(&rule->scope))
      return false;
  }
  for (PredicateId id = 0; id < model->predicates->len; id++)
    for (uint32_t i = 0; i < model_predicate(model, id)->arity; i++)
      if (model_predicate(model, id)->fields[i].sort != &sort_int)
        return false;
  return true;
}

static Atom atom_of(const Flood *flood, const Multiset *multiset) {
  static const Variable no_arguments[1];
  return multiset->n_atoms == 1
             ? multiset->atoms[0]
             : (Atom){model_predicate(flood->model, multiset->counts[0].predicate), no_arguments};
}

static Station *station_of(const Flood *flood, const Rule *rule, bool is_source) {
  const bool is_left = is_source != (flood->kind == FLOOD_BACKWARD);
  return &flood->stations[atom_of(flood, is_left ? &rule->left : &rule->right).predicate->id];
}

Flood *flood_new(Regions *regions, const Model *model, FloodKind kind) {
  Flood *flood = g_new(Flood, 1);
  *flood = (Flood){regions, model, kind, g_new(Station, model->predicates->len),
                   .relations = g_new0(Region *, model->rules->len)};
  for (PredicateId id = 0; id < model->predicates->len; id++) {
    const uint32_t arity = model_predicate(model, id)->arity;
    flood->stations[id] =
        (Station){region_box(regions, nullptr, arity), region_empty(regions, arity),
                  .rules = g_ptr_array_new(), g_ptr_array_new_with_free_func(g_free)};
  }
  for (uint32_t i = 0; i < model->rules->len; i++)
    g_ptr_array_add(station_of(flood, model_rule(model, i), true)->rules, model->rules->pdata[i]);
  return flood;
}

void flood_free(Flood *flood) {
  for (PredicateId id = 0; id < flood->model->predicates->len; id++) {
    const Station *station = &flood->stations[id];
    region_free(station->bounds);
    region_free(station->set);
    region_free(station->fresh);
    g_ptr_array_unref(station->rules);
    g_ptr_array_unref(station->points);
  }
  for (guint i = 0; i < flood->model->rules->len; i++)
    region_free(flood->relations[i]);
  g_free(flood->stations);
  g_free(flood->relations);
  g_free(flood);
}

void flood_confine(Flood *flood, PredicateId predicate, Region *bounds) {
  flood->stations[predicate].bounds = region_intersect(flood->stations[predicate].bounds, bounds);
}

/* Takes both. They are null if the quota ran out. */
static void update(Flood *flood, Station *station, Region *set, Region *fresh) {
  flood->has_run_out |= set == nullptr || fresh == nullptr;
  region_free(flood->has_run_out ? set : station->set);
  region_free(flood->has_run_out ? fresh : station->fresh);
  if (!flood->has_run_out) {
    station->set = set;
    station->fresh = fresh;
  }
}

/* Takes the region. */
static void add_exactly(Flood *flood, Station *station, Region *region) {
  g_autoptr(Region) news = region_coalesce(region_news(region, station->set));
  if (region_is_empty(news))
    return;
  Region *set = region_union(region_copy(station->set), region_copy(news));
  const uint32_t size = region_size(set);
  if (size <= ALWAYS_MERGED_SIZE || size >= 2 * station->merged_size) {
    flood->work += (Work)WORK_PER_COMPARISON * size * size;
    set = region_coalesce(set);
    station->merged_size = region_size(set);
  }
  update(flood, station, set,
         station->fresh == nullptr ? region_copy(news)
                                   : region_union(region_copy(station->fresh), region_copy(news)));
}

/* The first point plus any integer multiples of its differences from the others. */
static Region *lattice_of(Regions *regions, const GPtrArray *points, uint32_t size) {
  g_autoptr(Arena) arena = arena_new();
  Scope scope = {.arena = arena};
  while (scope.size < size + points->len - 1)
    scope_add(&scope, nullptr, &sort_int);
  const Number *first = points->pdata[0];
  const Formula *formula = &formula_true;
  for (Variable v = 0; v < size; v++) {
    Term sum = term_of_constant(first[v]);
    for (guint i = 1; i < points->len; i++)
      sum = term_add_multiple(arena, sum,
                              number_subtract(((const Number *)points->pdata[i])[v], first[v]),
                              term_of_variable(arena, size + i - 1));
    formula = formula_and(arena, formula,
                          formula_compare(&scope, term_of_variable(arena, v), RELATION_EQUAL, sum));
  }
  return region_new(regions, &scope, formula, nullptr, size);
}

/* Takes the region. Each point raises the lattice's dimension, or divides its determinant. */
static void add_to_lattice(Flood *flood, Station *station, Region *region) {
  const uint32_t size =
      model_predicate(flood->model, (PredicateId)(station - flood->stations))->arity;
  while (!flood->has_run_out && !region_includes(station->set, region)) {
    region = region_subtract(region, region_copy(station->set));
    Number *point = g_new(Number, size + 1);
    g_ptr_array_add(station->points, point);
    Region *set =
        !region_point(region, point)
            ? nullptr
            : region_intersect(region_coalesce(lattice_of(flood->regions, station->points, size)),
                               region_copy(station->bounds));
    update(flood, station, set, region_copy(set));
    flood->work += (Work)WORK_PER_IMAGE * (2 + region_size(region));
  }
  region_free(region);
}

static void arrive(Flood *flood, Station *station, Region *region) {
  region = region_intersect(region, region_copy(station->bounds));
  flood->work += (Work)WORK_PER_COMPARISON * region_size(region) * region_size(station->set);
  (flood->kind == FLOOD_LATTICE ? add_to_lattice : add_exactly)(flood, station, region);
}

void flood_pour(Flood *flood, PredicateId predicate, Region *region) {
  arrive(flood, &flood->stations[predicate], region);
}

void flood_pour_initials(Flood *flood) {
  for (uint32_t i = 0; i < flood->model->initials->len; i++) {
    const Initial *initial = model_initial(flood->model, i);
    const Atom atom = atom_of(flood, &initial->multiset);
    flood_pour(flood, atom.predicate->id,
               region_new(flood->regions, &initial->scope, initial->constraint, atom.arguments,
                          atom.predicate->arity));
  }
}

static const Region *relation_of(const Flood *flood, const Rule *rule) {
  Region **relation = &flood->relations[rule->index];
  if (*relation != nullptr)
    return *relation;
  g_autoptr(GArray) arguments = g_array_sized_new(false, false, sizeof(Variable), 1);
  const Atom sides[] = {atom_of(flood, &rule->left), atom_of(flood, &rule->right)};
  for (int i = 0; i < 2; i++)
    g_array_append_vals(arguments, sides[i].arguments, sides[i].predicate->arity);
  return *relation = region_new(flood->regions, &rule->scope, rule->guard,
                                (const Variable *)arguments->data, arguments->len);
}

static void depart(Flood *flood, Station *station) {
  g_autoptr(Region) fresh = g_steal_pointer(&station->fresh);
  for (guint i = 0; i < station->rules->len && !flood->has_run_out; i++) {
    const Rule *rule = station->rules->pdata[i];
    Station *target = station_of(flood, rule, false);
    if (region_size(target->bounds) == 0 && target->bounds != nullptr)
      continue;
    flood->work += (Work)WORK_PER_IMAGE * region_size(fresh);
    arrive(flood, target,
           (flood->kind == FLOOD_BACKWARD ? region_preimage : region_image)(
               region_copy(fresh), relation_of(flood, rule)));
  }
}

FloodState flood_advance(Flood *flood) {
  const uint32_t n_stations = flood->model->predicates->len;
  bool has_moved = false;
  for (uint32_t i = 0; i < n_stations && !flood->has_run_out; i++) {
    Station *station = &flood->stations[flood->kind == FLOOD_BACKWARD ? n_stations - 1 - i : i];
    has_moved |= station->fresh != nullptr;
    if (station->fresh != nullptr)
      depart(flood, station);
  }
  return flood->has_run_out ? FLOOD_RAN_OUT : has_moved ? FLOOD_GROWS : FLOOD_IS_CLOSED;
}

const Region *flood_set(const Flood *flood, PredicateId predicate) {
  return flood->stations[predicate].set;
}

const Region *flood_bounds(const Flood *flood, PredicateId predicate) {
  return flood->stations[predicate].bounds;
}

Work flood_work(const Flood *flood) {
  return flood->work;
}

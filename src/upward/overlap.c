#include "upward/overlap.h"

typedef struct {
  Overlap overlap;
  const Model *model;
  const Rule *rule;
  OverlapVisitor *visitor;
  Budget *budget;
  Provenance *provenances;
  uint32_t capacity;
  bool *is_matched;
  uint32_t *choices; /* for each cube atom, the rank of its provenance; twins have them in order */
} Enumeration;

/* A cursor over the bystanders that can end as atoms of one predicate. */
typedef struct {
  Provenance provenance;
  uint32_t next_broadcast;
  uint32_t next_outcome;
  bool has_started;
} Sources;

static bool next_source(const Enumeration *enumeration, Sources *sources) {
  const Rule *rule = enumeration->rule;
  const Predicate *predicate = sources->provenance.predicate;
  const bool is_first = !sources->has_started;
  sources->has_started = true;
  if (is_first && !enumeration->overlap.producer->is_initial &&
      rule_broadcast(rule, predicate->id) == nullptr)
    return true;
  for (; sources->next_broadcast < rule->n_broadcasts; sources->next_broadcast++) {
    const Broadcast *broadcast = &rule->broadcasts[sources->next_broadcast];
    while (sources->next_outcome < broadcast->n_outcomes) {
      const Outcome *outcome = &broadcast->outcomes[sources->next_outcome++];
      if (outcome->to.predicate == predicate) {
        sources->provenance.broadcast = broadcast;
        sources->provenance.outcome = outcome;
        return true;
      }
    }
    sources->next_outcome = 0;
  }
  return false;
}

static Sources sources_of(const Predicate *predicate, uint32_t cube_atom) {
  return (Sources){.provenance = {predicate, cube_atom, NO_ATOM, 1, nullptr, nullptr}};
}

static void push(Enumeration *enumeration, Provenance provenance) {
  const uint32_t size = enumeration->overlap.n_provenances++;
  if (size == enumeration->capacity) {
    enumeration->capacity = 2 * size + 8;
    enumeration->provenances = g_renew(Provenance, enumeration->provenances, enumeration->capacity);
    enumeration->overlap.provenances = enumeration->provenances;
  }
  enumeration->provenances[size] = provenance;
}

static bool place_counts(Enumeration *enumeration, uint32_t index);

/* Every way to take that many copies from this source and the later ones. */
static bool share_out(Enumeration *enumeration, uint32_t index, Sources sources, Copies copies) {
  if (copies <= 0)
    return place_counts(enumeration, index + 1);
  if (!next_source(enumeration, &sources))
    return true;
  Sources later = sources;
  const Copies fewest = next_source(enumeration, &later) ? 0 : copies;
  for (Copies taken = copies; taken >= fewest; taken--) {
    const uint32_t size = enumeration->overlap.n_provenances;
    sources.provenance.copies = taken;
    if (taken > 0)
      push(enumeration, sources.provenance);
    if (!share_out(enumeration, index, sources, copies - taken))
      return false;
    enumeration->overlap.n_provenances = size;
  }
  return true;
}

static bool place_counts(Enumeration *enumeration, uint32_t index) {
  const Cube *cube = enumeration->overlap.cube;
  if (!budget_spend(enumeration->budget, 1))
    return false;
  if (index == cube->n_counts)
    return enumeration->visitor->visit(enumeration->visitor, &enumeration->overlap);
  const Count count = cube->counts[index];
  const Multiset *right = &enumeration->rule->right;
  return share_out(enumeration, index,
                   sources_of(model_predicate(enumeration->model, count.predicate), NO_ATOM),
                   count.copies - counts_find(right->counts, right->n_counts, count.predicate));
}

static bool are_alike(const Atom *a, const Atom *b) {
  for (uint32_t i = 0; a->predicate == b->predicate && i < a->predicate->arity; i++)
    if (a->arguments[i] != b->arguments[i])
      return false;
  return a->predicate == b->predicate;
}

/* A quick test by value sets. Of equal atoms on the right, the first free one stands for all. */
static bool may_match(const Enumeration *enumeration, const CubeAtom *atom, uint32_t index) {
  const Atom *right = &enumeration->rule->right.atoms[index];
  if (right->predicate != atom->predicate || enumeration->is_matched[index] ||
      (index > 0 && !enumeration->is_matched[index - 1] && are_alike(right - 1, right)))
    return false;
  for (uint32_t i = 0; i < atom->predicate->arity; i++)
    if (sort_is_finite(atom->predicate->fields[i].sort) &&
        (conjunction_values(enumeration->overlap.producer->base, right->arguments[i]) &
         conjunction_values(enumeration->overlap.cube->constraint, atom->first + i)) == 0)
      return false;
  return true;
}

static bool place_atoms(Enumeration *enumeration, uint32_t index);

static bool place_atom(Enumeration *enumeration, Provenance provenance, uint32_t rank) {
  const uint32_t index = provenance.cube_atom;
  if (index > 0 && enumeration->overlap.cube->atoms[index].is_twin &&
      rank < enumeration->choices[index - 1])
    return true;
  enumeration->choices[index] = rank;
  enumeration->overlap.n_provenances = index;
  push(enumeration, provenance);
  return place_atoms(enumeration, index + 1);
}

static bool place_atoms(Enumeration *enumeration, uint32_t index) {
  const Cube *cube = enumeration->overlap.cube;
  if (index == cube->n_atoms)
    return place_counts(enumeration, 0);
  const CubeAtom *atom = &cube->atoms[index];
  uint32_t rank = 0;
  for (; rank < enumeration->rule->right.n_atoms; rank++) {
    if (!may_match(enumeration, atom, rank))
      continue;
    enumeration->is_matched[rank] = true;
    if (!place_atom(enumeration, (Provenance){atom->predicate, index, rank, 1, nullptr, nullptr},
                    rank))
      return false;
    enumeration->is_matched[rank] = false;
  }
  for (Sources sources = sources_of(atom->predicate, index); next_source(enumeration, &sources);)
    if (!place_atom(enumeration, sources.provenance, rank++))
      return false;
  return budget_spend(enumeration->budget, 1);
}

/* The right side must not give more than an exact count. */
static bool exceeds_absence(const Rule *rule, const Cube *cube) {
  for (uint32_t i = 0; i < cube->n_absences; i++) {
    const PredicateId id = cube->absences[i].predicate->id;
    if (counts_find(rule->right.counts, rule->right.n_counts, id) >
        counts_find(cube->counts, cube->n_counts, id))
      return true;
  }
  return false;
}

bool overlaps_visit(const Producer *producer, const Model *model, const Cube *cube,
                    OverlapVisitor *visitor) {
  const Rule *rule = producer->rule;
  if (producer->base == nullptr || exceeds_absence(rule, cube))
    return true;
  Enumeration enumeration = {.overlap = {.producer = producer, .cube = cube},
                             .model = model,
                             .rule = rule,
                             .visitor = visitor,
                             .budget = conjunction_solver(cube->constraint)->budget,
                             .is_matched = g_newa(bool, rule->right.n_atoms + 1),
                             .choices = g_newa(uint32_t, cube->n_atoms + 1)};
  enumeration.overlap.is_matched = enumeration.is_matched;
  for (uint32_t i = 0; i < rule->right.n_atoms; i++)
    enumeration.is_matched[i] = false;
  const bool is_complete = place_atoms(&enumeration, 0);
  g_free(enumeration.provenances);
  return is_complete;
}

static bool constrains(const Cube *cube, Variable variable) {
  for (uint32_t i = 0; i < cube->literals.size; i++)
    for (uint32_t j = 0; j < literal_size(&cube->literals.items[i]); j++)
      if (literal_variable(&cube->literals.items[i], j) == variable)
        return true;
  return false;
}

static bool keeps_atom(const Cube *cube, const CubeAtom *atom, const Atom *from, const Atom *to) {
  if (from->predicate != to->predicate)
    return false;
  for (uint32_t i = 0; i < to->predicate->arity; i++)
    if (from->arguments[i] != to->arguments[i] && constrains(cube, atom->first + i))
      return false;
  return true;
}

static bool touches(const Rule *rule, const Predicate *predicate) {
  for (uint32_t i = 0; i < rule->left.n_atoms; i++)
    if (rule->left.atoms[i].predicate == predicate)
      return true;
  return counts_find(rule->effect, rule->n_effects, predicate->id) != 0 ||
         rule_broadcast(rule, predicate->id) != nullptr;
}

bool overlap_is_idle(const Overlap *overlap, const Count *before, uint32_t n_before) {
  const Cube *cube = overlap->cube;
  const Rule *rule = overlap->producer->rule;
  for (uint32_t i = 0; i < cube->n_atoms; i++) {
    const Provenance *provenance = &overlap->provenances[i];
    if (provenance->right_atom != NO_ATOM) {
      const uint32_t origin = overlap->producer->origins[provenance->right_atom];
      if (origin == NO_ATOM || !keeps_atom(cube, &cube->atoms[i], &rule->left.atoms[origin],
                                           &rule->right.atoms[provenance->right_atom]))
        return false;
    } else if (provenance->broadcast != nullptr &&
               !keeps_atom(cube, &cube->atoms[i], &provenance->broadcast->from,
                           &provenance->outcome->to)) {
      return false;
    }
  }
  for (uint32_t i = 0; i < cube->n_absences; i++)
    if (touches(rule, cube->absences[i].predicate))
      return false;
  return counts_include(before, n_before, cube->counts, cube->n_counts);
}

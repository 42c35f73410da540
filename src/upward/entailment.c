#include "upward/entailment.h"

#include "base/hash.h"

/* From so many atoms on, a search for an injection can take longer than a count of candidates. */
constexpr int MANY_ATOMS = 8;

/* The one literal that an injection may leave open. */
typedef struct {
  const Literal *literal; /* null so far */
  uint32_t stage;
  Literal renamed; /* set once the injection is complete */
} Miss;

typedef struct {
  const Cube *general;
  const Cube *specific;
  Variable *renaming;
  uint32_t *images; /* of the general atoms */
  bool *is_image;   /* of the specific ones */
  Budget *budget;
  Miss *miss; /* null if none is allowed */
} Injection;

static bool excuse(const Injection *injection, const Literal *literal, uint32_t stage) {
  Miss *miss = injection->miss;
  if (miss == nullptr || miss->literal != nullptr || literal->kind == LITERAL_LINEAR ||
      conjunction_test(injection->specific->constraint, literal, injection->renaming) != TRUTH_OPEN)
    return false;
  *miss = (Miss){.literal = literal, .stage = stage};
  return true;
}

static bool literals_hold(const Injection *injection, uint32_t stage) {
  const Cube *general = injection->general;
  const uint32_t end = general->stages[stage].literals_end;
  if (injection->miss != nullptr && injection->miss->stage >= stage)
    injection->miss->literal = nullptr;
  for (uint32_t i = stage == 0 ? 0 : general->stages[stage - 1].literals_end; i < end; i++)
    if (!conjunction_entails(injection->specific->constraint, &general->literals.items[i],
                             injection->renaming) &&
        !excuse(injection, &general->literals.items[i], stage))
      return false;
  return true;
}

/* Any integer variable of the specific cube may be the witness for a hidden one. */
static bool place_hidden(const Injection *injection, Variable hidden) {
  const Conjunction *general = injection->general->constraint;
  const Conjunction *specific = injection->specific->constraint;
  if (hidden == conjunction_size(general))
    return literals_hold(injection, injection->general->n_atoms);
  const Literal natural =
      literal_difference(NO_VARIABLE, hidden, RELATION_AT_MOST, NUMBER_ZERO, true);
  for (Variable v = conjunction_size(specific); v-- > 0 && budget_spend(injection->budget, 1);) {
    injection->renaming[hidden] = v;
    if (sort_is_integral(conjunction_sort(specific, v)) &&
        (conjunction_sort(general, hidden)->kind != SORT_NAT ||
         conjunction_entails(specific, &natural, injection->renaming)) &&
        place_hidden(injection, hidden + 1))
      return true;
  }
  return false;
}

static bool rest_is_allowed(const Injection *injection) {
  const Cube *specific = injection->specific;
  for (uint32_t i = 0; i < injection->general->n_absences; i++)
    for (uint32_t j = 0; j < specific->n_atoms; j++)
      if (!injection->is_image[j] &&
          cube_atom_may_be(specific, &specific->atoms[j], injection->general->absences[i]))
        return false;
  return true;
}

static bool extend(const Injection *injection, uint32_t stage) {
  const Cube *general = injection->general;
  const Cube *specific = injection->specific;
  if (stage == general->n_atoms)
    return rest_is_allowed(injection) &&
           (stage == 0 || place_hidden(injection, general->n_arguments));
  const uint32_t index = general->stages[stage].atom;
  const CubeAtom *atom = &general->atoms[index];
  for (uint32_t i = atom->is_twin ? injection->images[index - 1] + 1 : 0; i < specific->n_atoms;
       i++) {
    const CubeAtom *image = &specific->atoms[i];
    if (image->predicate != atom->predicate || injection->is_image[i])
      continue;
    if (!budget_spend(injection->budget, 1))
      return false;
    for (uint32_t j = 0; j < atom->predicate->arity; j++)
      injection->renaming[atom->first + j] = image->first + j;
    if (!literals_hold(injection, stage))
      continue;
    injection->images[index] = i;
    injection->is_image[i] = true;
    if (extend(injection, stage + 1))
      return true;
    injection->is_image[i] = false;
  }
  return false;
}

/* Whether the image passes those literals of the stage that speak of its atom alone. */
static bool is_candidate(const Injection *injection, uint32_t stage, const CubeAtom *image) {
  const Cube *general = injection->general;
  const CubeAtom *atom = &general->atoms[general->stages[stage].atom];
  if (image->predicate != atom->predicate)
    return false;
  for (uint32_t j = 0; j < atom->predicate->arity; j++)
    injection->renaming[atom->first + j] = image->first + j;
  for (uint32_t i = stage == 0 ? 0 : general->stages[stage - 1].literals_end;
       i < general->stages[stage].literals_end; i++) {
    const Literal *literal = &general->literals.items[i];
    bool is_own = true;
    for (uint32_t j = 0; j < literal_size(literal); j++)
      is_own &= literal_variable(literal, j) - atom->first < atom->predicate->arity;
    const Truth truth =
        is_own ? conjunction_test(injection->specific->constraint, literal, injection->renaming)
               : TRUTH_TRUE;
    if (truth == TRUTH_FALSE || (truth == TRUTH_OPEN && injection->miss == nullptr))
      return false;
  }
  return true;
}

/* Each run of twins needs as many candidates. If one lacks, the search would try all subsets of
 * the others. */
static bool twins_have_candidates(const Injection *injection) {
  const Cube *general = injection->general;
  const Cube *specific = injection->specific;
  for (uint32_t stage = 0; stage < general->n_atoms; stage++) {
    const uint32_t first = general->stages[stage].atom;
    if (general->atoms[first].is_twin)
      continue;
    uint32_t n_lacking = 1;
    while (first + n_lacking < general->n_atoms && general->atoms[first + n_lacking].is_twin)
      n_lacking++;
    for (uint32_t i = 0; n_lacking > 0 && i < specific->n_atoms; i++)
      n_lacking -= is_candidate(injection, stage, &specific->atoms[i]);
    budget_spend(injection->budget, specific->n_atoms);
    if (n_lacking > 0)
      return false;
  }
  return true;
}

static bool has_absences(const Cube *general, const Cube *specific) {
  for (uint32_t i = 0; i < general->n_absences; i++) {
    const PredicateId id = general->absences[i].predicate->id;
    if (!cube_lacks(specific, general->absences[i]) ||
        counts_find(general->counts, general->n_counts, id) !=
            counts_find(specific->counts, specific->n_counts, id))
      return false;
  }
  return true;
}

static bool inject(const Cube *general, const Cube *specific, Miss *miss) {
  if (general->n_atoms > specific->n_atoms ||
      !counts_include(specific->counts, specific->n_counts, general->counts, general->n_counts) ||
      !has_absences(general, specific))
    return false;
  const Injection injection = {general,
                               specific,
                               g_newa(Variable, conjunction_size(general->constraint) + 1),
                               g_newa(uint32_t, general->n_atoms + 1),
                               g_newa(bool, specific->n_atoms + 1),
                               conjunction_solver(specific->constraint)->budget,
                               miss};
  for (uint32_t i = 0; i < specific->n_atoms; i++)
    injection.is_image[i] = false;
  if ((general->n_atoms >= MANY_ATOMS && !twins_have_candidates(&injection)) ||
      !extend(&injection, 0))
    return false;
  if (miss != nullptr && miss->literal != nullptr)
    miss->renamed = literal_rename(nullptr, miss->literal, injection.renaming);
  return true;
}

bool cube_covers(const Cube *general, const Cube *specific) {
  return inject(general, specific, nullptr);
}

Remainder cube_subtract(Cube *cube, const Cube *general) {
  Remainder remainder = REMAINDER_ALL;
  for (Miss miss = {}; inject(general, cube, &miss); miss = (Miss){}) {
    const Literal rest =
        miss.literal == nullptr ? miss.renamed : literal_negate(nullptr, &miss.renamed);
    if (miss.literal == nullptr || !conjunction_add(cube->constraint, &rest, nullptr))
      return REMAINDER_NONE;
    remainder = REMAINDER_PART;
  }
  return remainder;
}

Signature cube_signature(const Cube *cube) {
  Signature signature = {};
  for (uint32_t i = 0; i < cube->n_atoms; i++) {
    const CubeAtom *atom = &cube->atoms[i];
    guint place = hash_mix(0, atom->predicate->id);
    for (uint32_t j = 0; j < atom->predicate->arity; j++) {
      const Sort *sort = atom->predicate->fields[j].sort;
      if (!sort_is_finite(sort))
        continue;
      const ValueSet lacking =
          sort_all_values(sort) & ~conjunction_values(cube->constraint, atom->first + j);
      const guint shift = place % 64;
      signature.words[place / 64 % 2] |= lacking << shift | lacking >> ((64 - shift) % 64);
      place += sort->n_values;
    }
  }
  return signature;
}

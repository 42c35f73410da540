#include "proof/overlap.h"

/* The right side gives all the copies it can, which names the fewest bystanders. The first way to
 * draw the rest takes them from the first source. */
static bool prepare_draws(Overlap *overlap, Count wanted) {
  const Transition *transition = overlap->transition;
  Copies made = counts_find(transition->right.counts, transition->right.n_counts, wanted.predicate);
  made = MIN(made, wanted.copies);
  if (made > 0 &&
      made > counts_find(transition->left.counts, transition->left.n_counts, wanted.predicate))
    overlap->is_always_new = true;
  if (made == wanted.copies)
    return true;
  uint32_t first = overlap->n_draws;
  if (transition_keeps(transition, wanted.predicate))
    overlap->draws[overlap->n_draws++] = (Draw){wanted.predicate, nullptr, 0};
  if (transition->n_origins > 0) {
    Origins origins = transition_origins(transition, wanted.predicate);
    for (uint32_t i = 0; i < origins.size; i++)
      overlap->draws[overlap->n_draws++] = (Draw){wanted.predicate, &origins.items[i], 0};
  }
  if (overlap->n_draws == first)
    return false;
  overlap->draws[first].copies = wanted.copies - made;
  return true;
}

static bool prepare_absence(Overlap *overlap, Kind kind) {
  const Transition *transition = overlap->transition;
  Multiset wanted = overlap->goal->pattern->multiset;
  PredicateId id = kind.predicate->id;
  if (transition_may_remove(transition, kind))
    overlap->is_always_new = true;
  Copies made = counts_find(transition->right.counts, transition->right.n_counts, id);
  return made == 0 || made <= counts_find(wanted.counts, wanted.n_counts, id);
}

/* Whether the transition can make the goal's atom out of one that differs in what the goal reads.
 */
static bool may_make_atom(const Transition *transition, const Lemma *goal, uint32_t index) {
  const Predicate *predicate = goal->kinds[index].predicate;
  for (uint32_t i = 0; i < transition->right.n_atoms; i++)
    if (transition->right.atoms[i].predicate == predicate &&
        (transition->changed[i] & goal->constrained[index]) != 0 &&
        lemma_atom_may_be(goal, index, transition->right.atoms[i], transition->values))
      return true;
  const Origins origins = transition_origins(transition, predicate->id);
  for (uint32_t i = 0; i < origins.size; i++)
    if ((origins.items[i].changed & goal->constrained[index]) != 0 &&
        lemma_atom_may_be(goal, index, origins.items[i].to, origins.items[i].values))
      return true;
  return false;
}

/* False only if `is_new` holds of no overlap. */
static bool may_have_new(const Overlap *overlap) {
  const Multiset wanted = overlap->goal->pattern->multiset;
  bool may = overlap->is_always_new || wanted.n_counts > 0;
  for (uint32_t i = 0; !may && i < wanted.n_atoms; i++)
    may = may_make_atom(overlap->transition, overlap->goal, i);
  return may;
}

bool overlap_prepare(Overlap *overlap, Arena *arena, Budget *budget, const Transition *transition,
                     const Lemma *goal) {
  const Pattern *pattern = goal->pattern;
  Multiset wanted = pattern->multiset;
  uint32_t most_draws = wanted.n_counts;
  for (uint32_t i = 0; transition->n_origins > 0 && i < wanted.n_counts; i++)
    most_draws += transition_origins(transition, wanted.counts[i].predicate).size;
  *overlap = (Overlap){.transition = transition,
                       .goal = goal,
                       .supplies = ARENA_NEW(arena, Supply, wanted.n_atoms),
                       .draws = ARENA_NEW(arena, Draw, most_draws),
                       .budget = budget,
                       .next_choices = ARENA_NEW(arena, uint32_t, wanted.n_atoms),
                       .is_always_new = transition->rule == nullptr};
  budget_spend(budget, 3 + wanted.n_counts + pattern->n_absences);
  for (uint32_t i = 0; i < wanted.n_counts; i++)
    if (!prepare_draws(overlap, wanted.counts[i]))
      return false;
  for (uint32_t i = 0; i < pattern->n_absences; i++)
    if (!prepare_absence(overlap, pattern->absences[i]))
      return false;
  return may_have_new(overlap);
}

/* The next way to share out the same copies. After the last it goes back to the first. */
static bool next_share(Draw *draws, uint32_t size) {
  uint32_t first = 0;
  while (draws[first].copies == 0)
    first++;
  Copies copies = draws[first].copies;
  draws[first].copies = 0;
  bool has_next = first + 1 < size;
  if (has_next)
    draws[first + 1].copies++;
  draws[0].copies = has_next ? copies - 1 : copies;
  return has_next;
}

static bool next_draws(Overlap *overlap) {
  Draw *draws = overlap->draws;
  for (uint32_t first = 0, end = 0; first < overlap->n_draws; first = end) {
    while (end < overlap->n_draws && draws[end].predicate == draws[first].predicate)
      end++;
    if (end - first > 1 && next_share(draws + first, end - first))
      return true;
  }
  return false;
}

static bool right_atom_fits(const Overlap *overlap, uint32_t index, uint32_t right) {
  const Transition *transition = overlap->transition;
  Kind kind = overlap->goal->kinds[index];
  Atom atom = transition->right.atoms[right];
  if (atom.predicate != kind.predicate)
    return false;
  for (uint32_t i = 0; i < index; i++)
    if (overlap->supplies[i].right == right)
      return false;
  return lemma_atom_may_be(overlap->goal, index, atom, transition->values);
}

/* The choices are the right atoms, then a kept bystander, then the origins. Twins choose in order.
 */
static bool next_supply(Overlap *overlap, uint32_t index) {
  const Transition *transition = overlap->transition;
  Kind kind = overlap->goal->kinds[index];
  uint32_t n_right = transition->right.n_atoms;
  uint32_t *choice = &overlap->next_choices[index];
  Supply *supply = &overlap->supplies[index];
  if (*choice == 0 && overlap->goal->is_twin[index])
    *choice = overlap->next_choices[index - 1] - 1;
  while (*choice < n_right) {
    *supply = (Supply){(*choice)++, nullptr};
    if (right_atom_fits(overlap, index, supply->right))
      return true;
  }
  *supply = (Supply){NOT_ON_RIGHT, nullptr};
  if (*choice == n_right) {
    ++*choice;
    if (transition_keeps(transition, kind.predicate->id))
      return true;
  }
  Origins origins = transition_origins(transition, kind.predicate->id);
  while (*choice - n_right - 1 < origins.size) {
    supply->origin = &origins.items[(*choice)++ - n_right - 1];
    if (lemma_atom_may_be(overlap->goal, index, supply->origin->to, supply->origin->values))
      return true;
  }
  *choice = 0;
  return false;
}

/* Backtracks until the atoms from `index` on have supplies. */
static bool complete_supplies(Overlap *overlap, uint32_t index) {
  while (index < overlap->goal->pattern->multiset.n_atoms) {
    if (!budget_spend(overlap->budget, 2))
      return false;
    if (next_supply(overlap, index))
      index++;
    else if (index-- == 0)
      return false;
  }
  return true;
}

static bool advance(Overlap *overlap) {
  uint32_t n_atoms = overlap->goal->pattern->multiset.n_atoms;
  if (!overlap->has_begun) {
    overlap->has_begun = true;
    return complete_supplies(overlap, 0);
  }
  return next_draws(overlap) || (n_atoms > 0 && complete_supplies(overlap, n_atoms - 1));
}

/* Otherwise each of the goal's atoms has its own forerunner, equal in all that the goal looks at,
 * and no atom of an absent kind went away: the predecessor was within the goal too. */
static bool is_new(const Overlap *overlap) {
  if (overlap->is_always_new)
    return true;
  for (uint32_t i = 0; i < overlap->n_draws; i++) {
    const Draw *draw = &overlap->draws[i];
    if (draw->copies > 0 && draw->origin != nullptr && draw->origin->changed != 0)
      return true;
  }
  for (uint32_t i = 0; i < overlap->goal->pattern->multiset.n_atoms; i++) {
    Supply supply = overlap->supplies[i];
    FieldSet changed = supply.origin != nullptr ? supply.origin->changed : 0;
    if (supply.right != NOT_ON_RIGHT)
      changed = overlap->transition->changed[supply.right];
    if ((changed & overlap->goal->constrained[i]) != 0)
      return true;
  }
  return false;
}

bool overlap_next(Overlap *overlap) {
  while (budget_spend(overlap->budget, 2) && advance(overlap))
    if (is_new(overlap))
      return true;
  return false;
}

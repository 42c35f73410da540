#include "proof/pattern_goal.h"

#include "model/key.h"
#include "proof/bystander.h"

static void count_source(Obligation *obligation, const Origin *origin, PredicateId predicate,
                         Copies copies) {
  if (origin == nullptr)
    obligation_count_bystanders(obligation, predicate, copies);
  else if (origin->from.predicate != nullptr)
    obligation_count_bystanders(obligation, origin->from.predicate->id, copies);
}

void pattern_goal_outline(Obligation *obligation, const Overlap *overlap) {
  Multiset wanted = overlap->goal->pattern->multiset;
  for (uint32_t i = 0; i < overlap->n_draws; i++) {
    Draw draw = overlap->draws[i];
    if (draw.copies > 0)
      count_source(obligation, draw.origin, draw.predicate, draw.copies);
  }
  for (uint32_t i = 0; i < wanted.n_atoms; i++)
    if (overlap->supplies[i].right == NOT_ON_RIGHT)
      count_source(obligation, overlap->supplies[i].origin, wanted.atoms[i].predicate->id, 1);
}

static bool comes_from_arguments(const Origin *origin) {
  return origin != nullptr && origin->from.predicate != nullptr &&
         origin->from.predicate->arity > 0;
}

/* Names where an atom of the successor comes from, and returns it. */
static Atom name_source(Obligation *obligation, const Origin *origin, const Predicate *predicate) {
  if (origin == nullptr) {
    Atom atom = obligation_new_atom(obligation, predicate);
    if (predicate->arity > 0)
      bystander_add_to_core(obligation, atom);
    return atom;
  }
  Renaming renaming = obligation_instantiate(
      obligation, origin->scope, obligation->transition->scope->size, nullptr, nullptr, 0);
  const char *reason = origin->from.predicate == nullptr ? "a copy of a star" : "each";
  obligation_add_fact(
      obligation, (Fact){"terms of each", nullptr, &formula_false, origin->definition, renaming});
  obligation_add_fact(obligation, (Fact){reason, nullptr, &formula_false, origin->when, renaming});
  if (comes_from_arguments(origin))
    bystander_add_to_core(obligation, obligation_rename_atom(obligation, origin->from, renaming));
  return obligation_rename_atom(obligation, origin->to, renaming);
}

static Atom add_image(Obligation *obligation, const Origin *origin, const Predicate *predicate,
                      Copies copies) {
  Image image = {name_source(obligation, origin, predicate),
                 term_of_constant(number_from_int(copies))};
  for (guint i = 0; obligation->transition->initial != nullptr && i < obligation->images->len; i++)
    obligation_assert(obligation, "keys differ",
                      keys_differ(&obligation->scope,
                                  g_array_index(obligation->images, Image, i).atom, image.atom));
  g_array_append_val(obligation->images, image);
  return image.atom;
}

static void state_draw(Obligation *obligation, Draw draw) {
  const Predicate *predicate = model_predicate(obligation->model, draw.predicate);
  Copies at_a_time = comes_from_arguments(draw.origin) ? 1 : draw.copies;
  for (Copies n = 0; n < draw.copies && budget_spend(obligation->budget, 1); n += at_a_time)
    add_image(obligation, draw.origin, predicate, at_a_time);
}

void pattern_goal_state(Obligation *obligation, const Overlap *overlap) {
  const Pattern *goal = overlap->goal->pattern;
  Multiset right = obligation->transition->right;
  for (uint32_t i = 0; i < overlap->n_draws; i++)
    state_draw(obligation, overlap->draws[i]);

  Atom *atoms = ARENA_NEW(obligation->arena, Atom, goal->multiset.n_atoms);
  bool *is_matched = ARENA_NEW(obligation->arena, bool, right.n_atoms);
  for (uint32_t i = 0; i < goal->multiset.n_atoms; i++) {
    Supply supply = overlap->supplies[i];
    if (supply.right == NOT_ON_RIGHT) {
      atoms[i] = add_image(obligation, supply.origin, goal->multiset.atoms[i].predicate, 1);
    } else {
      atoms[i] = right.atoms[supply.right];
      is_matched[supply.right] = true;
    }
  }
  Renaming renaming = obligation_instantiate(obligation, &goal->scope, 0, goal->multiset.atoms,
                                             atoms, goal->multiset.n_atoms);
  obligation_add_fact(obligation,
                      (Fact){"the breach", nullptr, &formula_false, goal->constraint, renaming});
  for (uint32_t i = 0; i < right.n_atoms; i++)
    if (!is_matched[i])
      state_not_absent(obligation, &formula_false, right.atoms[i]);
}

#include "proof/counterexample.h"

#include <string.h>

/* Of one atom with arguments. */
constexpr int MOST_COPIES_SHOWN = 1000;

typedef struct {
  GArray *counts;
  GArray *atoms;
} Heap;

typedef struct {
  const Obligation *obligation;
  const Number *point;
  Heap before;
  Heap after;
} Drawing;

static Heap heap_new() {
  return (Heap){g_array_new(FALSE, FALSE, sizeof(Count)),
                g_array_new(FALSE, FALSE, sizeof(GroundAtom))};
}

static Configuration *heap_finish(Heap heap) {
  Configuration *configuration =
      configuration_new((const Count *)heap.counts->data, heap.counts->len,
                        (const GroundAtom *)heap.atoms->data, heap.atoms->len);
  g_array_unref(heap.counts);
  g_array_unref(heap.atoms);
  return configuration;
}

static void heap_add(Heap heap, GroundAtom atom, Number copies) {
  Number most = number_from_int(atom.predicate->arity == 0 ? 1000 * MAX_COPIES : MOST_COPIES_SHOWN);
  Count count = {atom.predicate->id,
                 number_small_value(number_compare(copies, most) < 0 ? copies : most)};
  if (atom.predicate->arity == 0)
    g_array_append_val(heap.counts, count);
  for (Copies i = 0; atom.predicate->arity > 0 && i < count.copies; i++)
    g_array_append_val(heap.atoms, atom);
}

static GroundAtom ground(Arena *arena, Atom atom, const Number *point) {
  Number *values = ARENA_NEW(arena, Number, atom.predicate->arity);
  for (uint32_t f = 0; f < atom.predicate->arity; f++)
    values[f] = point[atom.arguments[f]];
  return (GroundAtom){atom.predicate, values};
}

/* Adds bystanders to the predecessor, and what they become to the successor. */
static void add_bystanders(Drawing *drawing, GroundAtom atom, Number copies) {
  const Transition *transition = drawing->obligation->transition;
  Arena *arena = drawing->obligation->arena;
  heap_add(drawing->before, atom, copies);
  const Broadcast *broadcast = transition_broadcast(transition, atom.predicate->id);
  if (broadcast == nullptr) {
    heap_add(drawing->after, atom, copies);
    return;
  }
  Number *values = ARENA_NEW(arena, Number, broadcast->scope.size);
  memcpy(values, drawing->point, transition->scope->size * sizeof(Number));
  for (uint32_t f = 0; f < atom.predicate->arity; f++)
    values[broadcast->from.arguments[f]] = atom.values[f];
  clause_complete(&broadcast->scope, transition->scope->size + atom.predicate->arity, values);
  for (uint32_t i = 0; i < broadcast->n_outcomes; i++) {
    const Outcome *outcome = &broadcast->outcomes[i];
    if (outcome->to.predicate != nullptr && formula_holds(outcome->when, values))
      heap_add(drawing->after, ground(arena, outcome->to, values), copies);
  }
}

static Number copies_named(Named named, const Number *point) {
  if (!formula_holds(named.exists, point))
    return NUMBER_ZERO;
  return named.copies == NO_VARIABLE ? NUMBER_ONE : point[named.copies];
}

static void draw_named(Drawing *drawing) {
  const Obligation *obligation = drawing->obligation;
  const Number *point = drawing->point;
  Multiset right = obligation->transition->right;
  for (uint32_t i = 0; i < obligation->n_tally; i++)
    if (model_predicate(obligation->model, obligation->tally[i].predicate)->arity == 0)
      g_array_append_val(drawing->before.counts, obligation->tally[i]);
  for (uint32_t i = 0; i < obligation->atoms->len; i++) {
    Named named = obligation_atom(obligation, i);
    GroundAtom atom = ground(obligation->arena, named.atom, point);
    if (i < obligation->n_core || named.has_image)
      heap_add(drawing->before, atom, copies_named(named, point));
    else
      add_bystanders(drawing, atom, copies_named(named, point));
  }
  g_array_append_vals(drawing->after.counts, right.counts, right.n_counts);
  for (uint32_t i = 0; i < right.n_atoms; i++)
    heap_add(drawing->after, ground(obligation->arena, right.atoms[i], point), NUMBER_ONE);
  for (uint32_t i = 0; i < obligation->images->len; i++) {
    Image image = g_array_index(obligation->images, Image, i);
    heap_add(drawing->after, ground(obligation->arena, image.atom, point),
             term_value(image.copies, point));
  }
}

/* The atoms that a cell counts beyond those named. Numeric arguments are zero where `remainders`
 * has a sum to make up; the first atom then takes the remainder. */
static void draw_unnamed(Drawing *drawing, const Census *census, Cell cell, Number *remainders) {
  const Obligation *obligation = drawing->obligation;
  const Predicate *predicate = cell.kind.predicate;
  Number copies = term_value(cell.count, drawing->point);
  GroundAtom like = {};
  for (uint32_t i = obligation->n_core; i < obligation->atoms->len; i++) {
    Named named = obligation_atom(obligation, i);
    if (named_is_of_kind(named, cell.kind, drawing->point)) {
      copies = number_subtract(copies, copies_named(named, drawing->point));
      like = ground(obligation->arena, named.atom, drawing->point);
    }
  }
  if (number_sign(copies) <= 0 || like.values == nullptr)
    return;
  Number *first = ARENA_COPY(obligation->arena, Number, like.values, predicate->arity);
  Number *others = ARENA_COPY(obligation->arena, Number, like.values, predicate->arity);
  for (uint32_t i = 0; i < census->sums->len; i++) {
    Sum sum = g_array_index(census->sums, Sum, i);
    if (sum.predicate != predicate ||
        !sort_contains(predicate->fields[sum.field].sort, remainders[i]))
      continue;
    first[sum.field] = remainders[i];
    others[sum.field] = remainders[i] = NUMBER_ZERO;
  }
  add_bystanders(drawing, (GroundAtom){predicate, first}, NUMBER_ONE);
  add_bystanders(drawing, (GroundAtom){predicate, others}, number_subtract(copies, NUMBER_ONE));
}

/* What the named atoms leave of each sum. */
static Number *remainders_of_sums(const Census *census, const Number *point) {
  const Obligation *obligation = census->obligation;
  Number *remainders = ARENA_NEW(obligation->arena, Number, census->sums->len);
  for (uint32_t i = 0; i < census->sums->len; i++) {
    Sum sum = g_array_index(census->sums, Sum, i);
    remainders[i] = point[sum.variable];
    for (uint32_t k = obligation->n_core; k < obligation->atoms->len; k++) {
      Named named = obligation_atom(obligation, k);
      if (named.atom.predicate == sum.predicate)
        remainders[i] =
            number_subtract(remainders[i], number_multiply(copies_named(named, point),
                                                           point[named.atom.arguments[sum.field]]));
    }
  }
  return remainders;
}

Counterexample counterexample_at(const Census *census, const Number *point) {
  const Obligation *obligation = census->obligation;
  Drawing drawing = {obligation, point, heap_new(), heap_new()};
  draw_named(&drawing);
  for (uint32_t i = 0; i < obligation->counted->len; i++) {
    PredicateId id = g_array_index(obligation->counted, PredicateId, i);
    add_bystanders(&drawing, (GroundAtom){model_predicate(obligation->model, id), point},
                   point[obligation->notes[id].unnamed]);
  }
  Number *remainders = remainders_of_sums(census, point);
  for (uint32_t i = 0; i < census->cells->len; i++)
    if (g_array_index(census->cells, Cell, i).view == 0)
      draw_unnamed(&drawing, census, g_array_index(census->cells, Cell, i), remainders);
  return (Counterexample){heap_finish(drawing.before), heap_finish(drawing.after)};
}

/* A place's cost is that of one more token there: one firing, plus the costs of what the cheapest
 * supplier lacks. Dijkstra's algorithm finds them, and the plan follows the suppliers back. */
#include "search/net/relaxation.h"

#include "base/heap.h"
#include "search/net/shortfall.h"

constexpr Copies MAX_COST = 1 << 24;
constexpr uint32_t SETBACK_COST = 4;

typedef struct {
  uint32_t cost; /* NO_PLAN until it has a supplier */
  const PetriTransition *supplier;
  Copies lack; /* the most that the goal or a transition of the plan finds missing */
} Supply;

typedef struct {
  uint32_t n_missing; /* of its needs, those that are neither met nor have a cost yet */
  uint32_t cost;
  Copies times; /* in the plan */
} Prospect;

struct Relaxation {
  const Petri *petri;
  const PetriGoal *goal;
  Budget *budget;
  const Board *board;
  Supply *supplies;    /* by place */
  Prospect *prospects; /* by transition */
  Copies *reads;       /* what each of the readers needs, in the order of their lists */
  Heap heap;
  Place *settled; /* in the order of their costs */
  uint32_t n_settled;
  Work work;
};

Relaxation *relaxation_new(const Petri *petri, const PetriGoal *goal, Budget *budget) {
  Relaxation *relaxation = g_new(Relaxation, 1);
  *relaxation = (Relaxation){.petri = petri,
                             .goal = goal,
                             .budget = budget,
                             .supplies = g_new0(Supply, petri->n_places),
                             .prospects = g_new(Prospect, petri->n_transitions),
                             .settled = g_new(Place, petri->n_places)};
  const PlaceLists *readers = &petri->readers;
  relaxation->reads = g_new(Copies, readers->starts[petri->n_places]);
  for (Place place = 0; place < petri->n_places; place++)
    for (uint32_t i = readers->starts[place]; i < readers->starts[place + 1]; i++)
      relaxation->reads[i] = tokens_find(petri->transitions[readers->items[i]].needs, place);
  budget_spend(budget, readers->starts[petri->n_places]);
  return relaxation;
}

void relaxation_free(Relaxation *relaxation) {
  g_free(relaxation->supplies);
  g_free(relaxation->prospects);
  g_free(relaxation->settled);
  g_free(relaxation->reads);
  heap_clear(&relaxation->heap);
  g_free(relaxation);
}

static Copies lack_of(const Board *board, Count need) {
  const Copies lack = need.copies - board->by_place[need.predicate];
  return lack <= 0 || marking_is_omega(&board->marking, need.predicate) ? 0 : MIN(lack, MAX_COST);
}

static void offer(Relaxation *self, Place place, const PetriTransition *supplier, uint32_t cost) {
  Supply *supply = &self->supplies[place];
  if (cost >= supply->cost)
    return;
  *supply = (Supply){cost, supplier, supply->lack};
  heap_push(&self->heap, cost, place);
  self->work += 4;
}

static void enable(Relaxation *self, uint32_t index) {
  const PetriTransition *transition = &self->petri->transitions[index];
  const uint32_t cost = self->prospects[index].cost;
  for (uint32_t i = 0; i < transition->effect.size; i++)
    if (transition->effect.items[i].copies > 0)
      offer(self, transition->effect.items[i].predicate, transition, cost);
  for (uint32_t i = 0; i < transition->n_transfers; i++)
    if (transition->transfers[i].to != NO_PLACE)
      offer(self, transition->transfers[i].to, transition, cost);
  self->work += 1 + transition->effect.size / 2;
}

static void meet_needs(Relaxation *self, Place place, Copies tokens) {
  const PlaceLists *readers = &self->petri->readers;
  for (uint32_t i = readers->starts[place]; i < readers->starts[place + 1]; i++)
    self->prospects[readers->items[i]].n_missing -= self->reads[i] <= tokens;
  self->work += (readers->starts[place + 1] - readers->starts[place]) / 4;
}

static void mark_setbacks(Relaxation *self, Place place) {
  const PlaceLists *readers = &self->petri->readers;
  if (self->board->by_place[place] == 0)
    return;
  for (uint32_t i = readers->starts[place]; i < readers->starts[place + 1]; i++)
    if (goal_is_set_back(self->goal, self->board, &self->petri->transitions[readers->items[i]]))
      self->prospects[readers->items[i]].cost = SETBACK_COST;
  self->work += 2 * (Work)(readers->starts[place + 1] - readers->starts[place]);
}

static void begin(Relaxation *self) {
  const Petri *petri = self->petri;
  const Board *board = self->board;
  self->heap.size = self->n_settled = 0;
  self->work = 20 + (petri->n_places + petri->n_transitions) / 4;
  for (uint32_t i = 0; i < petri->n_transitions; i++)
    self->prospects[i] = (Prospect){.n_missing = petri->transitions[i].needs.size, .cost = 1};
  for (Place place = 0; place < petri->n_places; place++) {
    self->supplies[place] = (Supply){.cost = NO_PLAN};
    const Copies tokens = marking_is_omega(&board->marking, place) ? OMEGA : board->by_place[place];
    if (tokens > 0)
      meet_needs(self, place, tokens);
  }
  for (uint32_t i = 0; i < self->goal->needs.size; i++)
    mark_setbacks(self, self->goal->needs.items[i].predicate);
  for (uint32_t i = 0; i < petri->n_transitions; i++)
    if (self->prospects[i].n_missing == 0)
      enable(self, i);
}

static void settle(Relaxation *self, Place place) {
  const PlaceLists *readers = &self->petri->readers;
  self->settled[self->n_settled++] = place;
  for (uint32_t i = readers->starts[place]; i < readers->starts[place + 1]; i++) {
    const uint32_t index = readers->items[i];
    Prospect *prospect = &self->prospects[index];
    if (prospect->n_missing == 0)
      continue;
    const Copies lack = lack_of(self->board, (Count){place, self->reads[i]});
    prospect->cost = (uint32_t)MIN(prospect->cost + lack * self->supplies[place].cost, MAX_COST);
    if (lack > 0 && --prospect->n_missing == 0)
      enable(self, index);
  }
  self->work += 2 + (readers->starts[place + 1] - readers->starts[place]) / 2;
}

/* Returns the number of places that lack a token. */
static uint32_t ask_for(Relaxation *self, Tokens needs) {
  uint32_t n_lacking = 0;
  for (uint32_t i = 0; i < needs.size; i++) {
    Supply *supply = &self->supplies[needs.items[i].predicate];
    supply->lack = MAX(supply->lack, lack_of(self->board, needs.items[i]));
    n_lacking += supply->lack > 0;
  }
  return n_lacking;
}

/* Stops once it has those of the goal. False if it cannot. */
static bool find_costs(Relaxation *self) {
  uint32_t n_open = ask_for(self, self->goal->needs);
  while (n_open > 0 && self->heap.size > 0) {
    const HeapEntry entry = heap_pop(&self->heap);
    if (entry.key != self->supplies[entry.index].cost)
      continue;
    settle(self, entry.index);
    n_open -= self->supplies[entry.index].lack > 0;
  }
  return n_open == 0;
}

static Copies count_firings(Relaxation *self) {
  Copies total = 0;
  for (uint32_t i = self->n_settled; i-- > 0;) {
    const Supply *supply = &self->supplies[self->settled[i]];
    if (supply->lack == 0)
      continue;
    const Copies gain = MAX(1, tokens_find(supply->supplier->effect, self->settled[i]));
    Prospect *prospect = &self->prospects[supply->supplier - self->petri->transitions];
    const Copies more = MAX(0, (supply->lack + gain - 1) / gain - prospect->times);
    prospect->times += more;
    total += more;
    ask_for(self, supply->supplier->needs);
    self->work += 3;
  }
  return total;
}

uint32_t relaxation_plan(Relaxation *relaxation, const Board *board) {
  relaxation->board = board;
  if (relaxation->goal->needs.size == 0)
    return 0;
  begin(relaxation);
  const bool has_plan = find_costs(relaxation);
  const Copies length = has_plan ? count_firings(relaxation) : 0;
  budget_spend(relaxation->budget, relaxation->work);
  return has_plan ? (uint32_t)MIN(length, MAX_COST) : NO_PLAN;
}

bool relaxation_favours(const Relaxation *relaxation, const PetriTransition *transition) {
  for (uint32_t i = 0; i < transition->effect.size; i++)
    if (transition->effect.items[i].copies > 0 &&
        relaxation->supplies[transition->effect.items[i].predicate].lack > 0)
      return true;
  return false;
}

void relaxation_take_plan(Relaxation *relaxation, GArray *plan) {
  g_array_set_size(plan, 0);
  for (uint32_t i = 0; i < relaxation->n_settled; i++) {
    const Supply *supply = &relaxation->supplies[relaxation->settled[i]];
    Prospect *prospect = &relaxation->prospects[supply->supplier - relaxation->petri->transitions];
    const Errand errand = {supply->supplier, (double)prospect->times};
    if (supply->lack == 0 || prospect->times == 0)
      continue;
    g_array_append_val(plan, errand);
    prospect->times = 0;
  }
}

#include "search/net/agenda.h"

typedef struct {
  Errand errand;
  uint32_t n_made;
  uint32_t enabled_since;  /* zero while it is not */
  uint32_t disabled_since; /* when that last began */
} Item;

struct Agenda {
  Budget *budget;
  GArray *items;
  Pace pace;
  uint32_t clock;
  uint32_t turn; /* the item after the last one fired */
};

Agenda *agenda_new(Budget *budget) {
  Agenda *agenda = g_new(Agenda, 1);
  *agenda = (Agenda){.budget = budget, .items = g_array_new(FALSE, FALSE, sizeof(Item))};
  return agenda;
}

void agenda_free(Agenda *agenda) {
  g_array_unref(agenda->items);
  g_free(agenda);
}

static Item *item_at(const Agenda *agenda, uint32_t index) {
  return &g_array_index(agenda->items, Item, index);
}

void agenda_load(Agenda *agenda, const GArray *plan, Pace pace, GRand *random) {
  *agenda = (Agenda){.budget = agenda->budget, .items = agenda->items, .pace = pace};
  g_array_set_size(agenda->items, plan->len);
  for (uint32_t i = 0; i < plan->len; i++) {
    Item *other = item_at(agenda, (uint32_t)g_rand_int_range(random, 0, (gint32)i + 1));
    *item_at(agenda, i) = *other;
    *other = (Item){.errand = g_array_index(plan, Errand, i)};
  }
}

static double times_left(const Item *item) {
  return item->errand.times - item->n_made;
}

static double share_left(const Item *item) {
  return (times_left(item) - 0.5) / item->errand.times;
}

/* Of two that were enabled at once, one that has waited little has only got a resource back. */
static bool precedes(Pace pace, const Item *a, const Item *b) {
  if (pace != PACE_NEWEST)
    return share_left(a) > share_left(b);
  if (a->enabled_since != b->enabled_since)
    return a->enabled_since > b->enabled_since;
  return a->disabled_since < b->disabled_since;
}

const PetriTransition *agenda_next(Agenda *agenda, const Board *board) {
  const uint32_t size = agenda->items->len;
  Item *best = nullptr;
  uint32_t n_seen = 0;
  agenda->clock++;
  while (n_seen < size && (best == nullptr || agenda->pace != PACE_IN_TURN)) {
    Item *item = item_at(agenda, (agenda->turn + n_seen++) % size);
    if (times_left(item) < 1 - PLAN_TOLERANCE || !board_enables(board, item->errand.transition)) {
      if (item->enabled_since != 0)
        item->disabled_since = agenda->clock;
      item->enabled_since = 0;
      continue;
    }
    if (item->enabled_since == 0)
      item->enabled_since = agenda->clock;
    if (best == nullptr || precedes(agenda->pace, item, best))
      best = item;
  }
  budget_spend(agenda->budget, 1 + n_seen / 2);
  if (best == nullptr)
    return nullptr;
  agenda->turn = (uint32_t)(best - item_at(agenda, 0)) + 1;
  best->n_made++;
  return best->errand.transition;
}

const PetriTransition *agenda_round_up(const Agenda *agenda, const Board *board) {
  Errand best = {nullptr, PLAN_TOLERANCE};
  for (uint32_t i = 0; i < agenda->items->len; i++) {
    const Item *item = item_at(agenda, i);
    if (times_left(item) > best.times && board_enables(board, item->errand.transition))
      best = (Errand){item->errand.transition, times_left(item)};
  }
  return best.transition;
}

/* The lower, the likelier it is that the transition holds up the others: it lacks few tokens, and
 * those are ones that it only reads. */
static uint32_t hindrance(const Board *board, const PetriTransition *transition) {
  uint32_t total = 0;
  for (uint32_t i = 0; i < transition->needs.size; i++) {
    const Count *need = &transition->needs.items[i];
    if (!board_includes(board, (Tokens){need, 1}))
      total += tokens_find(transition->effect, need->predicate) < 0 ? 4 : 1;
  }
  return total;
}

const PetriTransition *agenda_obstacle(const Agenda *agenda, const Board *board) {
  const PetriTransition *obstacle = nullptr;
  uint32_t least = UINT32_MAX;
  for (uint32_t i = 0; i < agenda->items->len; i++) {
    const PetriTransition *transition = item_at(agenda, i)->errand.transition;
    const uint32_t amount = hindrance(board, transition);
    if (amount > 0 && amount < least) {
      least = amount;
      obstacle = transition;
    }
  }
  return obstacle;
}

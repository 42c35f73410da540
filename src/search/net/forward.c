/* Properties that more atoms can only help to violate make one front, and the rest another, whose
 * exact places would spoil the first one's omegas. On each, the tree and each pursuit get equal
 * work. */
#include "search/net/forward.h"

#include "search/net/cover_lemma.h"
#include "search/net/greedy.h"
#include "search/net/pursuit.h"
#include "search/net/steering.h"

/* The tree goes first, for so much work and so much more for each transition. */
constexpr int HEAD_START = 50000;
constexpr int HEAD_START_PER_TRANSITION = 100;
/* In comparisons. */
constexpr int MAX_LEMMA_SIZE = 20'000'000;

static PursuerNew *const pursuers[] = {steering_new, greedy_new};
constexpr size_t N_PURSUITS = G_N_ELEMENTS(pursuers);

typedef struct {
  GPtrArray *properties;
  GPtrArray *open; /* of const PetriGoal, once the net is made */
  Petri *petri;
  CoverTree *tree;    /* null once it is complete or full */
  const Path *newest; /* of the tree, until it meets no open goal */
  Work tree_work;
  Pursuit pursuits[N_PURSUITS];
  Work work;
} Front;

enum { N_FRONTS = 2 };

struct Forward {
  const Model *model;
  Arena *arena;
  Budget *budget;
  Statistics *statistics;
  Liveness liveness; /* all zeros until it is needed */
  Front fronts[N_FRONTS];
};

static bool is_upward_closed(const Property *property) {
  return property->kind != PROPERTY_BOUND && property->pattern.n_absences == 0;
}

Forward *forward_new(const Model *model, const Property *const *properties, uint32_t n_properties,
                     Arena *arena, Budget *budget, Statistics *statistics) {
  Forward *forward = g_new(Forward, 1);
  *forward = (Forward){.model = model, .arena = arena, .budget = budget, .statistics = statistics};
  for (Front *front = forward->fronts; front < forward->fronts + N_FRONTS; front++)
    *front = (Front){.properties = g_ptr_array_new(), .open = g_ptr_array_new()};
  const uint32_t n_taken = model_is_net(model) ? n_properties : 0;
  for (uint32_t i = 0; i < n_taken; i++)
    g_ptr_array_add(forward->fronts[is_upward_closed(properties[i]) ? 0 : 1].properties,
                    (gpointer)properties[i]);
  return forward;
}

static void end_pursuits(Front *front) {
  for (size_t i = 0; i < N_PURSUITS; i++)
    pursuit_clear(&front->pursuits[i]);
}

void forward_free(Forward *forward) {
  if (forward == nullptr)
    return;
  for (Front *front = forward->fronts; front < forward->fronts + N_FRONTS; front++) {
    end_pursuits(front);
    cover_tree_free(front->tree);
    petri_free(front->petri);
    g_ptr_array_unref(front->properties);
    g_ptr_array_unref(front->open);
  }
  g_free(forward);
}

static void open_front(Forward *forward, Front *front) {
  if (forward->liveness.predicates == nullptr) {
    Work work = 0;
    forward->liveness = liveness_find(forward->arena, forward->model, &work);
    budget_spend(forward->budget, work);
  }
  front->petri = petri_new(forward->model, &forward->liveness,
                           (const Property *const *)front->properties->pdata,
                           front->properties->len, forward->budget);
  front->tree = cover_tree_new(front->petri, forward->budget);
  for (uint32_t i = 0; i < front->petri->n_goals; i++)
    g_ptr_array_add(front->open, (gpointer)&front->petri->goals[i]);
  const Work stint = HEAD_START + HEAD_START_PER_TRANSITION * (Work)front->petri->n_transitions;
  for (size_t i = 0; i < N_PURSUITS; i++)
    front->pursuits[i] =
        pursuit_new(pursuers[i], front->petri, stint, forward->budget, forward->statistics);
}

static void stop_pursuing(Front *front, const PetriGoal *goal) {
  for (size_t i = 0; i < N_PURSUITS; i++)
    pursuit_drop(&front->pursuits[i], goal);
}

void forward_drop(Forward *forward, const Property *property) {
  for (Front *front = forward->fronts; front < forward->fronts + N_FRONTS; front++) {
    g_ptr_array_remove(front->properties, (gpointer)property);
    for (uint32_t i = front->open->len; i-- > 0;)
      if (((const PetriGoal *)g_ptr_array_index(front->open, i))->property == property)
        stop_pursuing(front, g_ptr_array_remove_index(front->open, i));
  }
}

/* A goal whose trace is too long to hold is given up too. */
static Finding report_trace(Forward *forward, const Front *front, const PetriGoal *goal,
                            const Path *path) {
  Trace *trace = path_trace(front->petri, path, goal->needs, forward->budget);
  forward_drop(forward, goal->property);
  return trace == nullptr ? (Finding){} : (Finding){.violated = goal->property, .trace = trace};
}

static Finding close_tree(Forward *forward, Front *front) {
  Finding finding = {};
  if (cover_tree_is_complete(front->tree)) {
    end_pursuits(front);
    if (cover_lemma_size(front->petri, front->tree) <= MAX_LEMMA_SIZE)
      finding = (Finding){
          .lemma = cover_lemma(front->petri, front->tree, forward->arena, forward->budget),
          .excluded = front->properties};
  }
  g_clear_pointer(&front->tree, cover_tree_free);
  return finding;
}

static Finding grow_tree(Forward *forward, Front *front) {
  if (front->newest == nullptr) {
    if (cover_tree_is_complete(front->tree) || cover_tree_is_full(front->tree))
      return close_tree(forward, front);
    front->newest = cover_tree_step(front->tree);
    forward->statistics->markings += front->newest != nullptr;
  }
  for (uint32_t i = 0; front->newest != nullptr && i < front->open->len; i++) {
    const PetriGoal *goal = g_ptr_array_index(front->open, i);
    budget_spend(forward->budget, 1 + 3 * (Work)goal->property->bound.scope.size);
    if (marking_meets(front->petri, &front->newest->marking, goal))
      return report_trace(forward, front, goal, front->newest);
  }
  front->newest = nullptr;
  return (Finding){};
}

static Finding pursue(Forward *forward, const Front *front, Pursuit *pursuit, Work work) {
  const Atlas *atlas = pursuit_step(pursuit, work);
  return atlas == nullptr ? (Finding){} : report_trace(forward, front, atlas->goal, atlas->found);
}

static bool front_is_over(const Front *front) {
  bool is_spent = front->petri != nullptr && front->tree == nullptr;
  for (size_t i = 0; i < N_PURSUITS; i++)
    is_spent &= pursuit_is_over(&front->pursuits[i]);
  return is_spent || front->properties->len == 0;
}

/* The one that has had least work; null if that is the tree. */
static Pursuit *next_pursuit(Front *front) {
  Pursuit *next = nullptr;
  Work least = front->tree == nullptr ? UINT64_MAX : front->tree_work;
  for (Pursuit *pursuit = front->pursuits; pursuit < front->pursuits + N_PURSUITS; pursuit++) {
    if (!pursuit_is_over(pursuit) && pursuit->work < least) {
      next = pursuit;
      least = pursuit->work;
    }
  }
  return next;
}

static Finding advance(Forward *forward, Front *front, Work work) {
  const Work start = forward->budget->work;
  if (front->petri == nullptr)
    open_front(forward, front);
  Pursuit *pursuit = next_pursuit(front);
  const Finding finding =
      pursuit != nullptr ? pursue(forward, front, pursuit, work) : grow_tree(forward, front);
  budget_spend(forward->budget, 1);
  front->work += forward->budget->work - start;
  if (pursuit == nullptr)
    front->tree_work += forward->budget->work - start;
  return finding;
}

/* The one that has had less work; null if both are over. */
static Front *next_front(Forward *forward) {
  Front *next = nullptr;
  for (Front *front = forward->fronts; front < forward->fronts + N_FRONTS; front++)
    if (!front_is_over(front) && (next == nullptr || front->work < next->work))
      next = front;
  return next;
}

Finding forward_search(Forward *forward, Work work) {
  const Work end = forward->budget->work + work;
  Finding finding = {};
  while (finding.trace == nullptr && finding.lemma == nullptr && forward->budget->work < end &&
         !budget_stopped(forward->budget) && !forward_is_over(forward))
    finding = advance(forward, next_front(forward), work);
  return finding;
}

bool forward_is_over(const Forward *forward) {
  return front_is_over(&forward->fronts[0]) && front_is_over(&forward->fronts[1]);
}

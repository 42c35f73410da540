#include "search/net/cover_tree.h"

#include "search/net/columns.h"

/* Markings with the most omegas go first, but so often it is the oldest one's turn. */
constexpr int TURNS_PER_OLDEST = 8;
/* The search for a cover gives up after so many markings that mark the right places. */
constexpr int MAX_COVER_TESTS = 128;
#define MAX_BYTES (UINT64_C(256) << 20)

typedef struct Vertex Vertex;
struct Vertex {
  Path path;
  uint32_t index;
  uint32_t n_moves_left;
  const PetriTransition **moves; /* null until its first turn, and after its last */
  bool is_done;
  bool is_initial; /* no rule has fired */
  Vertex *next;    /* in the queue of those with as many omegas */
};

typedef struct {
  Vertex *first;
  Vertex *last;
} VertexQueue;

struct CoverTree {
  const Petri *petri;
  Budget *budget;
  Arena *arena;
  Board board;
  GPtrArray *vertices;
  GHashTable *known;
  Columns columns;
  VertexQueue *queues; /* by number of omegas */
  uint32_t most_omegas;
  uint32_t oldest; /* all before it are done */
  uint32_t n_started;
  uint64_t n_turns;
  uint64_t n_bytes;
  GArray *pumps;   /* of the marking on the board */
  GArray *risen;   /* of Place: those whose readers may have become pumps */
  GArray *indices; /* of uint32_t */
};

CoverTree *cover_tree_new(const Petri *petri, Budget *budget) {
  CoverTree *tree = g_new(CoverTree, 1);
  Arena *arena = arena_new();
  *tree = (CoverTree){.petri = petri,
                      .budget = budget,
                      .arena = arena,
                      .board = board_new(petri, arena),
                      .vertices = g_ptr_array_new(),
                      .known = path_set_new(),
                      .columns = columns_new(petri),
                      .queues = ARENA_NEW(arena, VertexQueue, petri->n_places + 1),
                      .pumps = g_array_new(FALSE, FALSE, sizeof(Pump)),
                      .risen = g_array_new(FALSE, FALSE, sizeof(Place)),
                      .indices = g_array_new(FALSE, FALSE, sizeof(uint32_t))};
  return tree;
}

static Vertex *vertex_at(const CoverTree *tree, uint32_t index) {
  return g_ptr_array_index(tree->vertices, index);
}

static void finish(Vertex *vertex) {
  g_clear_pointer(&vertex->moves, g_free);
  vertex->is_done = true;
}

void cover_tree_free(CoverTree *tree) {
  if (tree == nullptr)
    return;
  for (uint32_t i = tree->oldest; i < tree->vertices->len; i++)
    finish(vertex_at(tree, i));
  g_ptr_array_unref(tree->vertices);
  g_hash_table_unref(tree->known);
  columns_clear(&tree->columns);
  g_array_unref(tree->pumps);
  g_array_unref(tree->risen);
  g_array_unref(tree->indices);
  arena_free(tree->arena);
  g_free(tree);
}

static bool is_all_exact(const CoverTree *tree) {
  return tree->petri->n_exact == tree->petri->n_places;
}

/* The newest vertex, among the first so many that mark its places, that includes the tokens and
 * covers the marking, if there is one. */
static const Vertex *find_above(CoverTree *tree, Tokens tokens, const Marking *marking,
                                uint32_t most_tests) {
  const Columns *columns = &tree->columns;
  const Vertex *found = nullptr;
  uint32_t n_tests = 0;
  uint32_t word = columns->active.size;
  while (found == nullptr && n_tests < most_tests && word-- > 0) {
    for (uint64_t bits = columns_select(columns, word, tokens); found == nullptr && bits != 0;) {
      const uint32_t bit = 63 - (uint32_t)__builtin_clzll(bits);
      const Vertex *vertex = vertex_at(tree, 64 * word + bit);
      bits ^= UINT64_C(1) << bit;
      n_tests++;
      if (marking != nullptr ? marking_covers(tree->petri, &vertex->path.marking, marking)
                             : marking_includes(&vertex->path.marking, tokens))
        found = vertex;
    }
  }
  budget_spend(tree->budget, 2 + (columns->active.size - word) / 2 + 3 * (Work)n_tests);
  return found;
}

const Path *cover_tree_find(CoverTree *tree, Tokens tokens) {
  const Vertex *vertex = find_above(tree, tokens, nullptr, UINT32_MAX);
  return vertex == nullptr ? nullptr : &vertex->path;
}

/* The vertex with the marking on the board, or null. */
static const Vertex *find_equal(const CoverTree *tree) {
  const Path path = {.marking = tree->board.marking, .hash = marking_hash(&tree->board.marking)};
  return g_hash_table_lookup(tree->known, &path);
}

static void pump(CoverTree *tree, Pump item) {
  g_array_append_val(tree->pumps, item);
  g_array_append_val(tree->risen, item.place);
  board_make_omega(&tree->board, item.place);
}

static void pump_since(CoverTree *tree, const Path *earlier, bool has_transfer) {
  const Board *board = &tree->board;
  for (uint32_t i = board->marking.finite.size; i-- > 0;) {
    const Count now = board->finite[i];
    if (now.copies > tokens_find(earlier->marking.finite, now.predicate) &&
        !(has_transfer && tree->petri->is_source[now.predicate]))
      pump(tree, (Pump){nullptr, earlier, now.predicate, now.copies, has_transfer});
  }
}

/* Compares the board with the markings on the way to it. Those that it covers are retired, and the
 * firings since are a loop, unless the copy of a star is among them. */
static void accelerate(CoverTree *tree, Vertex *parent, const PetriTransition *transition) {
  bool is_loop = true;
  bool has_transfer = transition->n_transfers > 0;
  Work work = 0;
  for (Vertex *vertex = parent; vertex != nullptr; vertex = (Vertex *)vertex->path.parent, work++) {
    const Marking *earlier = &vertex->path.marking;
    if (board_includes(&tree->board, earlier->finite) &&
        marking_covers(tree->petri, &tree->board.marking, earlier)) {
      if (is_loop)
        pump_since(tree, &vertex->path, has_transfer);
      if (!vertex->is_initial) {
        columns_retire(&tree->columns, vertex->index);
        finish(vertex);
      }
    }
    is_loop &= !vertex->is_initial;
    has_transfer |= is_loop && vertex->path.transition->n_transfers > 0;
  }
  budget_spend(tree->budget, work);
}

static void try_as_pump(CoverTree *tree, const PetriTransition *transition) {
  const Board *board = &tree->board;
  const Tokens effect = transition->effect;
  for (uint32_t i = 0; i < effect.size; i++)
    if (effect.items[i].copies < 0 && !marking_is_omega(&board->marking, effect.items[i].predicate))
      return;
  if (!transition->keeps_exact || !board_enables(board, transition))
    return;
  for (uint32_t i = 0; i < effect.size; i++) {
    const Place place = effect.items[i].predicate;
    if (!marking_is_omega(&board->marking, place))
      pump(tree, (Pump){transition, nullptr, place, board->by_place[place], false});
  }
}

/* Fires the transitions that are loops by themselves, which spares the tree all their orders. */
static void saturate(CoverTree *tree) {
  const PlaceLists *readers = &tree->petri->readers;
  for (uint32_t next = 0; next < tree->risen->len; next++) {
    const Place place = g_array_index(tree->risen, Place, next);
    for (uint32_t i = readers->starts[place]; i < readers->starts[place + 1]; i++)
      try_as_pump(tree, &tree->petri->transitions[readers->items[i]]);
    budget_spend(tree->budget, 3 + (readers->starts[place + 1] - readers->starts[place]) / 2);
  }
}

/* Keeps the marking on the board. */
static const Path *add_vertex(CoverTree *tree, Path path, bool is_initial) {
  Vertex *vertex = ARENA_NEW(tree->arena, Vertex, 1);
  path.marking = board_keep(&tree->board, tree->arena);
  path.hash = marking_hash(&path.marking);
  path.pumps = ARENA_COPY(tree->arena, Pump, tree->pumps->data, tree->pumps->len);
  path.n_pumps = tree->pumps->len;
  *vertex = (Vertex){.path = path, .index = tree->vertices->len, .is_initial = is_initial};
  g_ptr_array_add(tree->vertices, vertex);
  g_hash_table_add(tree->known, &vertex->path);
  columns_add(&tree->columns, &path.marking);
  VertexQueue *queue = &tree->queues[path.marking.n_omegas];
  *(queue->first == nullptr ? &queue->first : &queue->last->next) = vertex;
  queue->last = vertex;
  tree->n_bytes += sizeof(Vertex) + 64 + path.marking.finite.size * sizeof(Count) +
                   path.n_pumps * sizeof(Pump) + tree->petri->n_places / 4;
  tree->most_omegas = MAX(tree->most_omegas, path.marking.n_omegas);
  budget_spend(tree->budget, 20 + path.marking.finite.size + path.marking.n_omegas / 2);
  return &vertex->path;
}

static const Path *add_start(CoverTree *tree, const PetriStart *start) {
  board_start(&tree->board, start);
  for (uint32_t i = 0; i < tree->petri->n_transitions; i++)
    try_as_pump(tree, &tree->petri->transitions[i]);
  budget_spend(tree->budget, tree->petri->n_transitions / 2);
  saturate(tree);
  return add_vertex(tree, (Path){.start = start}, true);
}

static bool adds_to_exact(const CoverTree *tree, const PetriTransition *star) {
  return tree->petri->is_exact[star->effect.items[0].predicate];
}

static const Path *add_successor(CoverTree *tree, Vertex *parent,
                                 const PetriTransition *transition) {
  Board *board = &tree->board;
  board_load(board, &parent->path.marking);
  board_fire(board, transition);
  budget_spend(tree->budget, 8 + board->marking.finite.size);
  const Path path = {
      .parent = &parent->path, .transition = transition, .start = parent->path.start};
  const Vertex *equal = find_equal(tree);
  if (transition->rule == nullptr &&
      (equal == nullptr || !equal->is_initial || equal->path.start != path.start))
    return add_vertex(tree, path, true);
  if (equal != nullptr)
    return nullptr;
  if (!is_all_exact(tree)) {
    if (find_above(tree, board->marking.finite, &board->marking, MAX_COVER_TESTS) != nullptr)
      return nullptr;
    accelerate(tree, parent, transition);
    for (uint32_t i = 0; i < transition->effect.size; i++)
      if (transition->effect.items[i].copies > 0 &&
          !marking_is_omega(&parent->path.marking, transition->effect.items[i].predicate))
        g_array_append_val(tree->risen, transition->effect.items[i].predicate);
    saturate(tree);
    if (tree->pumps->len > 0 && find_equal(tree) != nullptr)
      return nullptr;
  }
  return add_vertex(tree, path, false);
}

static void list_moves(CoverTree *tree, Vertex *vertex) {
  const PetriStart *start = vertex->path.start;
  board_load(&tree->board, &vertex->path.marking);
  g_array_set_size(tree->indices, 0);
  budget_spend(tree->budget, 10 + board_find_moves(&tree->board, tree->indices));
  const uint32_t n_stars = vertex->is_initial ? start->n_stars : 0;
  vertex->moves = g_new(const PetriTransition *, tree->indices->len + n_stars + 1);
  for (uint32_t i = 0; i < n_stars; i++)
    if (adds_to_exact(tree, &start->stars[i]))
      vertex->moves[vertex->n_moves_left++] = &start->stars[i];
  for (uint32_t i = tree->indices->len; i-- > 0;)
    vertex->moves[vertex->n_moves_left++] =
        &tree->petri->transitions[g_array_index(tree->indices, uint32_t, i)];
}

/* null if all are done. */
static Vertex *next_vertex(CoverTree *tree) {
  while (tree->oldest < tree->vertices->len && vertex_at(tree, tree->oldest)->is_done)
    tree->oldest++;
  if (tree->oldest == tree->vertices->len)
    return nullptr;
  if (++tree->n_turns % TURNS_PER_OLDEST == 0)
    return vertex_at(tree, tree->oldest);
  for (;; tree->most_omegas--) {
    VertexQueue *queue = &tree->queues[tree->most_omegas];
    while (queue->first != nullptr && queue->first->is_done)
      queue->first = queue->first->next;
    if (queue->first != nullptr)
      return queue->first;
  }
}

const Path *cover_tree_step(CoverTree *tree) {
  g_array_set_size(tree->pumps, 0);
  g_array_set_size(tree->risen, 0);
  if (tree->n_started < tree->petri->n_starts)
    return add_start(tree, &tree->petri->starts[tree->n_started++]);
  Vertex *vertex = next_vertex(tree);
  if (vertex == nullptr)
    return nullptr;
  if (vertex->moves == nullptr)
    list_moves(tree, vertex);
  if (vertex->n_moves_left > 0)
    return add_successor(tree, vertex, vertex->moves[--vertex->n_moves_left]);
  finish(vertex);
  return nullptr;
}

bool cover_tree_is_complete(const CoverTree *tree) {
  return tree->n_started == tree->petri->n_starts && tree->oldest == tree->vertices->len;
}

bool cover_tree_is_full(const CoverTree *tree) {
  return tree->n_bytes > MAX_BYTES;
}

uint32_t cover_tree_size(const CoverTree *tree) {
  return tree->vertices->len;
}

const Marking *cover_tree_marking(const CoverTree *tree, uint32_t index) {
  return columns_is_active(&tree->columns, index) ? &vertex_at(tree, index)->path.marking : nullptr;
}

#include "read/c/graph.h"

#include <string.h>

static const struct {
  const char *name, *claim, *failure;
} site_texts[] = {
#define SITE_TEXTS(kind, name, claim, failure) [kind] = {name, claim, failure},
    SITE_KINDS(SITE_TEXTS)
#undef SITE_TEXTS
};

const char *site_kind_name(SiteKind kind) {
  return site_texts[kind].name;
}

const char *site_claim(const Site *site) {
  return site_texts[site->kind].claim;
}

const char *site_failure(const Site *site) {
  return site_texts[site->kind].failure;
}

/* During the depth-first search, a node's order is its state. */
enum { UNSEEN, SEES_OTHER, SEES_NEXT, SEEN_BOTH, FINISHED };

/* Reverse postorder. An edge to a node that is still on the stack closes a cycle. */
static void order_nodes(Routine *routine, Arena *arena) {
  g_autoptr(GPtrArray) stack = g_ptr_array_new();
  g_autoptr(GPtrArray) finished = g_ptr_array_new();
  routine->entry->order = SEES_OTHER;
  g_ptr_array_add(stack, routine->entry);
  while (stack->len > 0) {
    Node *node = g_ptr_array_index(stack, stack->len - 1);
    const uint32_t state = node->order++;
    Node *successor = state == SEES_NEXT ? node->next : node->other;
    if (state == SEEN_BOTH) {
      g_ptr_array_add(finished, g_ptr_array_steal_index(stack, stack->len - 1));
    } else if (successor != nullptr && successor->order == UNSEEN) {
      successor->order = SEES_OTHER;
      g_ptr_array_add(stack, successor);
    } else if (successor != nullptr && successor->order != FINISHED) {
      successor->is_cut = true;
    }
  }
  routine->n_nodes = finished->len;
  routine->nodes = ARENA_NEW(arena, Node *, finished->len);
  for (uint32_t i = 0; i < finished->len; i++) {
    routine->nodes[i] = g_ptr_array_index(finished, finished->len - 1 - i);
    routine->nodes[i]->order = i;
  }
}

static void need(uint64_t *live, Variable variable) {
  live[variable / 64] |= UINT64_C(1) << (variable % 64);
}

static void need_term(uint64_t *live, Term term) {
  for (uint32_t i = 0; i < term.size; i++)
    need(live, term.monomials[i].variable);
}

static void need_formula(uint64_t *live, const Formula *formula) {
  for (uint32_t i = 0; formula->kind == FORMULA_LITERAL && i < literal_size(&formula->literal); i++)
    need(live, literal_variable(&formula->literal, i));
  for (uint32_t i = 0; i < formula->n_children; i++)
    need_formula(live, formula->children[i]);
}

/* What only feeds a variable that is not needed is not needed either. */
static void find_live(const Routine *routine, const Node *node, uint64_t *live, uint32_t n_words) {
  for (uint32_t i = 0; i < n_words; i++)
    live[i] = (node->next != nullptr ? node->next->live[i] : 0) |
              (node->other != nullptr ? node->other->live[i] : 0);
  const bool writes =
      node->kind == NODE_ASSIGN || node->kind == NODE_CHOOSE || node->kind == NODE_DIVIDE;
  if (writes && node->next != nullptr && node_needs(node->next, node->target)) {
    live[node->target / 64] &= ~(UINT64_C(1) << (node->target % 64));
    need_term(live, node->kind == NODE_DIVIDE ? node->division.dividend : node->term);
  }
  if (node->formula != nullptr)
    need_formula(live, node->formula);
  for (uint32_t i = 0; node->kind == NODE_CALL && i < node->function->n_parameters; i++)
    need_term(live, node->arguments[i]);
  for (uint32_t i = 0; node->kind == NODE_END && i < routine->outputs.size; i++)
    need(live, routine->outputs.items[i].variable);
}

void routine_analyse(Routine *routine, Arena *arena) {
  order_nodes(routine, arena);
  routine->entry->is_cut = routine->end->is_cut = true;
  const uint32_t n_words = routine->scope.size / 64 + 1;
  for (uint32_t i = 0; i < routine->n_nodes; i++)
    routine->nodes[i]->live = ARENA_NEW(arena, uint64_t, n_words);
  uint64_t *live = ARENA_NEW(arena, uint64_t, n_words);
  for (bool changed = true; changed;) {
    changed = false;
    for (uint32_t i = routine->n_nodes; i-- > 0;) {
      find_live(routine, routine->nodes[i], live, n_words);
      changed |= memcmp(routine->nodes[i]->live, live, n_words * sizeof *live) != 0;
      memcpy(routine->nodes[i]->live, live, n_words * sizeof *live);
    }
  }
}

NamedList routine_state(const Routine *routine, const Node *node, Arena *arena) {
  if (node == routine->entry || node == routine->end)
    return node == routine->entry ? routine->inputs : routine->outputs;
  g_autoptr(GArray) state = g_array_new(false, false, sizeof(Named));
  for (Variable v = 0; v < routine->scope.size; v++) {
    const Named named = {routine->scope.variables[v].name, v, .range = routine->ranges[v]};
    if (node_needs(node, v))
      g_array_append_val(state, named);
  }
  return (NamedList){ARENA_COPY(arena, Named, state->data, state->len), state->len};
}

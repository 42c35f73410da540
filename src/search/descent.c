#include "search/descent.h"

#include "upward/witness.h"

/* Without `unless` and absences the first witness of each step always serves. */
constexpr int WITNESSES_ON_RETRY = 6;
constexpr int RETRIES = 200;

typedef struct {
  const Node *node;
  Trace *options; /* steps into the node's parent */
  guint next;
} Choice;

static void choice_clear(gpointer data) {
  trace_free(((Choice *)data)->options);
}

static bool descend(Producers *producers, const Node *node, Trace *trace, guint n_witnesses,
                    bool *is_blocked) {
  const guint start = trace->steps->len;
  g_autoptr(GArray) choices = g_array_new(false, false, sizeof(Choice));
  g_array_set_clear_func(choices, choice_clear);
  for (uint32_t n_retries = 0; node->parent != nullptr;) {
    const Choice fresh = {node, trace_new(), 0};
    cube_find_steps(producers, node->parent->member.cube, node->rule,
                    trace_step(trace, trace->steps->len - 1)->configuration, n_witnesses,
                    fresh.options, &is_blocked[node->rule->index]);
    g_array_append_val(choices, fresh);
    Choice *choice = &g_array_index(choices, Choice, choices->len - 1);
    for (; choice->next == choice->options->steps->len; choice--) {
      if (choices->len == 1 || ++n_retries > RETRIES) {
        g_array_set_size(trace->steps, start);
        return false;
      }
      g_array_set_size(choices, choices->len - 1);
    }
    g_array_set_size(trace->steps, start + choices->len - 1);
    const Step *step = trace_step(choice->options, choice->next++);
    trace_append(trace, step->rule, configuration_copy(step->configuration), step->bindings,
                 step->n_bindings);
    node = choice->node->parent;
  }
  return true;
}

bool descend_to_root(Producers *producers, const Node *node, Trace *trace, bool *is_blocked) {
  return descend(producers, node, trace, 1, is_blocked) ||
         descend(producers, node, trace, WITNESSES_ON_RETRY, is_blocked);
}

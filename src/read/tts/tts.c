#include "read/tts/tts.h"

#include "base/hash.h"
#include "read/net/side_input.h"
#include "read/tts/threads.h"

#include <string.h>

#define DEFAULT_INITIAL "0/0"

/* The arrow and states by which Bfc tells its transitions apart. */
static ThreadTransition key_of(gconstpointer transition) {
  ThreadTransition key = *(const ThreadTransition *)transition;
  if (key.arrow == ARROW_BROADCAST)
    key.before.local = key.after.local = 0;
  return key;
}

static uint64_t pack(ThreadState state) {
  return (uint64_t)state.shared << 32 | state.local;
}

static guint hash_transition(gconstpointer transition) {
  ThreadTransition key = key_of(transition);
  return hash_mix(hash_mix(key.arrow, pack(key.before)), pack(key.after));
}

static gboolean equal_transitions(gconstpointer a, gconstpointer b) {
  ThreadTransition x = key_of(a);
  ThreadTransition y = key_of(b);
  return x.arrow == y.arrow && pack(x.before) == pack(y.before) && pack(x.after) == pack(y.after);
}

static bool have_same_transfers(const ThreadSystem *system, const ThreadTransition *a,
                                const ThreadTransition *b) {
  const Transfer *transfers = (const Transfer *)system->transfers->data;
  return a->n_transfers == b->n_transfers &&
         (a->n_transfers == 0 ||
          memcmp(transfers + a->first_transfer, transfers + b->first_transfer,
                 a->n_transfers * sizeof *transfers) == 0);
}

/* Returns whether the later one is still a transition of its own. */
static bool meet(const ThreadSystem *system, ThreadTransition *earlier,
                 const ThreadTransition *later, Diagnostics *diagnostics) {
  if (pack(earlier->before) != pack(later->before) || pack(earlier->after) != pack(later->after)) {
    diagnostics_warning(diagnostics, later->span,
                        "this broadcast is a transition of its own, as written; Bfc would do it "
                        "in one step with that on line %u, which has the same shared states",
                        earlier->line);
    return true;
  }
  if (!have_same_transfers(system, earlier, later)) {
    diagnostics_warning(diagnostics, later->span, "this replaces the step on line %u, as in Bfc",
                        earlier->line);
    *earlier = *later;
  }
  return false;
}

static void resolve_repetitions(ThreadSystem *system, Diagnostics *diagnostics) {
  g_autoptr(GHashTable) seen = g_hash_table_new(hash_transition, equal_transitions);
  ThreadTransition *transitions = (ThreadTransition *)system->transitions->data;
  uint32_t n_kept = 0;
  for (uint32_t i = 0; i < system->transitions->len; i++) {
    ThreadTransition *transition = &transitions[n_kept];
    *transition = transitions[i];
    /* Without transfers, a repeated step is harmless. */
    bool matters = transition->arrow == ARROW_BROADCAST || system->transfers->len > 0;
    ThreadTransition *earlier = matters ? g_hash_table_lookup(seen, transition) : nullptr;
    if (matters && earlier == nullptr)
      g_hash_table_add(seen, transition);
    n_kept += earlier == nullptr || meet(system, earlier, transition, diagnostics);
  }
  g_array_set_size(system->transitions, n_kept);
}

/* Where a state comes from: an option, which is the state or a path, or else a file beside. */
typedef struct {
  const char *option;
  const char *value; /* may be null */
  const char *extension;
} Origin;

/* No path is likely to pass for a state, and a slip in a state should not pass for a path. */
static bool is_path(const char *value) {
  return value[strspn(value, "0123456789|B/U, ")] != '\0' &&
         (strchr(value, '|') == nullptr || g_file_test(value, G_FILE_TEST_EXISTS));
}

/* Leaves the state alone if there is neither. False after an error. */
static bool read_state(Model *model, const Source *source, Origin origin, ThreadSystem *system,
                       GlobalState *state, Diagnostics *diagnostics) {
  g_autofree char *beside = origin.value ? nullptr : find_file_beside(source, origin.extension);
  if (origin.value == nullptr && beside == nullptr)
    return true;
  if (origin.value != nullptr && !is_path(origin.value))
    return tts_parse_state(system, state, side_input_of_option(model, origin.option, origin.value),
                           false, diagnostics);
  const Source *file = side_input_of_file(model, beside ? beside : origin.value, diagnostics);
  /* Bfc does not check a target, and its users have saved some that are beyond the system. */
  return file != nullptr &&
         tts_parse_state(system, state, file, state == &system->target, diagnostics);
}

void tts_read_model(Model *model, const Source *source, const ReadOptions *options,
                    Diagnostics *diagnostics) {
  g_auto(ThreadSystem) system = thread_system_new();
  Origin initial = {"--initial", options->inputs[INPUT_INITIAL], "init"};
  Origin target = {"--target", options->inputs[INPUT_TARGET], "prop"};
  if (!has_no_definitions(source, options, diagnostics) ||
      !tts_parse_system(&system, source, options->budget, diagnostics) ||
      !read_state(model, source, initial, &system, &system.initial, diagnostics) ||
      !read_state(model, source, target, &system, &system.target, diagnostics))
    return;
  if (system.target.span.source == nullptr) {
    diagnostics_error(diagnostics, (Span){.source = source},
                      "there is no target; give one such as --target '1|2,2', or put it in a "
                      ".prop file beside this one");
    return;
  }
  if (system.initial.span.source == nullptr)
    tts_parse_state(&system, &system.initial,
                    side_input_of_option(model, initial.option, DEFAULT_INITIAL), false,
                    diagnostics);
  resolve_repetitions(&system, diagnostics);
  tts_build_net(model, &system, options->budget);
}

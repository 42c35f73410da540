#include "api/watch.h"

#include "search/growth.h"
#include "search/monitor.h"
#include "transform/trials.h"
#include "write/dot.h"

#include <inttypes.h>

#define REPORT_INTERVAL (100 * G_TIME_SPAN_MILLISECOND)

struct Watch {
  Monitor monitor; /* first, so that it leads back to the watch */
  Watcher watcher;
  const MsrcCheck *check;
  const Model *model;
  Budget *budget;
  MsrcProgress progress; /* may be null */
  void *data;
  int64_t next_report;
  Growth growth;   /* of the largest search that had not ended, at the last report or at a stop */
  Drawing drawing; /* empty unless one is wanted */
  bool is_cancelled;
  bool is_over; /* the budget has stopped, and every search is accounted for */
};

static const Graph *larger_unfinished(const Graph *best, const Graph *graph) {
  return (best == nullptr || graph->nodes->len > best->nodes->len) && graph_is_unfinished(graph)
             ? graph
             : best;
}

/* `closing` may be null. */
static void measure_growth(Watch *watch, const Graph *closing) {
  const Graph *largest = closing != nullptr ? larger_unfinished(nullptr, closing) : nullptr;
  for (guint i = 0; i < watch->monitor.graphs->len; i++)
    largest = larger_unfinished(largest, watch->monitor.graphs->pdata[i]);
  watch->growth = largest != nullptr ? graph_growth(largest, watch->model) : (Growth){};
}

static bool report(Watcher *watcher, int64_t now) {
  Watch *watch = (Watch *)((char *)watcher - offsetof(Watch, watcher));
  if (now >= watch->next_report && !watch->is_cancelled) {
    watch->next_report = now + REPORT_INTERVAL;
    measure_growth(watch, nullptr);
    watch->is_cancelled = !watch->progress(watch->check, watch->data);
  }
  return !watch->is_cancelled;
}

/* Freeing large searches takes long, so after a stop all is reported before the first one goes. */
static void on_closing(Monitor *monitor, const Graph *graph) {
  Watch *watch = (Watch *)monitor;
  if (watch->is_over)
    return;
  watch->is_over = budget_stopped(watch->budget);
  if (monitor->wants_dead_cubes) {
    drawing_add(&watch->drawing, graph, watch->model);
    for (guint i = 0; watch->is_over && i < monitor->graphs->len; i++)
      drawing_add(&watch->drawing, monitor->graphs->pdata[i], watch->model);
  }
  if (!watch->is_over) {
    watch->growth = (Growth){};
    return;
  }
  measure_growth(watch, graph);
  if (watch->progress != nullptr)
    watch->progress(watch->check, watch->data);
}

Watch *watch_new(const MsrcCheck *check, const Model *model, bool draws) {
  Watch *watch = g_new(Watch, 1);
  *watch = (Watch){.monitor = {on_closing, draws, g_ptr_array_new(), nullptr},
                   .watcher = {report},
                   .check = check,
                   .model = model,
                   .drawing.clusters = g_string_new(nullptr)};
  return watch;
}

void watch_free(Watch *watch) {
  g_ptr_array_unref(watch->monitor.graphs);
  g_string_free(watch->drawing.clusters, TRUE);
  g_free(watch);
}

void watch_set_progress(Watch *watch, MsrcProgress progress, void *data) {
  watch->progress = progress;
  watch->data = data;
}

Result *watch_run(Watch *watch, CheckOptions options, Budget *budget) {
  watch->budget = budget;
  watch->next_report = g_get_monotonic_time() + REPORT_INTERVAL;
  watch->is_over = watch->is_cancelled = false;
  watch->growth = (Growth){};
  watch->drawing = (Drawing){g_string_truncate(watch->drawing.clusters, 0), 0};
  options.monitor = &watch->monitor;
  budget->watcher = watch->progress != nullptr ? &watch->watcher : nullptr;
  Result *result = check_with_trials(watch->model, &options, budget);
  budget->watcher = nullptr;
  watch->monitor.result = nullptr;
  return result;
}

const Result *watch_result(const Watch *watch) {
  return watch->monitor.result;
}

uint64_t watch_basis(const Watch *watch) {
  return monitor_basis(&watch->monitor);
}

char *watch_graph(const Watch *watch) {
  return drawing_render(&watch->drawing);
}

static void append_constrained(GString *text, const Growth *growth) {
  g_string_append_printf(text, "'%s'", growth->constrained[0]->name);
  if (growth->constrained[1] != nullptr)
    g_string_append_printf(text, " and '%s'", growth->constrained[1]->name);
}

char *watch_growth(const Watch *watch) {
  const Growth *growth = &watch->growth;
  if (growth->n_cubes == 0)
    return nullptr;
  GString *text = g_string_new(nullptr);
  g_string_printf(text, "the backward search had grown to %u cube%s", growth->n_cubes,
                  growth->n_cubes == 1 ? "" : "s");
  if (growth->crowded != nullptr)
    g_string_append_printf(text, ", their '%s' atoms to %" PRId64, growth->crowded->name,
                           growth->copies);
  if (growth->constrained[0] != nullptr) {
    g_string_append(text, ", their constants ");
    if (watch->model->program == nullptr) {
      append_constrained(g_string_append(text, "on "), growth);
      g_string_append_c(text, ' ');
    }
    number_append(g_string_append(text, "to "), growth->constant);
  }
  return g_string_free(text, FALSE);
}

static void append_remedy(GString *text, const Growth *growth, const Model *model) {
  if (model->program != nullptr) {
    g_string_append(text, "an invariant for each loop, or fewer bits per integer");
  } else if (growth->constrained[0] != nullptr) {
    append_constrained(g_string_append(text, "a 'never' lemma on the arguments of "), growth);
  } else if (growth->crowded != nullptr) {
    g_string_append_printf(text, "a 'bound' or 'never' lemma that limits the '%s' atoms",
                           growth->crowded->name);
  } else {
    g_string_append(text, "'never' lemmas that rule out unreachable configurations");
    if (growth->n_cubes > 0)
      g_string_append(text, ", one property at a time, or higher limits");
  }
}

char *watch_advice(const Watch *watch, Engine engine) {
  GString *text = g_string_new(nullptr);
  if (engine == ENGINE_PLAIN)
    g_string_append(text, "the default engine, which guesses lemmas and prunes");
  else
    append_remedy(text, &watch->growth, watch->model);
  return g_string_free(text, FALSE);
}

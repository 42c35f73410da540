#include "search/schedule.h"

constexpr int SHORTEST_SLICE = 3000;

typedef struct {
  Strategy *strategy; /* null once it has ended */
  Share share;
  Work spent;
} Entry;

struct Schedule {
  Strategy strategy;
  Job *job;
  GArray *entries;
};

static void entry_clear(gpointer data) {
  Strategy *strategy = g_steal_pointer(&((Entry *)data)->strategy);
  if (strategy != nullptr)
    strategy->free(strategy);
}

Schedule *schedule_new(Job *job) {
  Schedule *schedule = g_new(Schedule, 1);
  *schedule = (Schedule){.job = job, .entries = g_array_new(false, false, sizeof(Entry))};
  g_array_set_clear_func(schedule->entries, entry_clear);
  return schedule;
}

void schedule_free(Schedule *schedule) {
  g_array_unref(schedule->entries);
  g_free(schedule);
}

void schedule_add(Schedule *schedule, Strategy *strategy, Share share) {
  const Entry entry = {strategy, share, 0};
  if (strategy != nullptr)
    g_array_append_val(schedule->entries, entry);
}

static double progress(const Entry *entry) {
  return (double)entry->share.delay +
         (double)entry->spent * (1 + entry->strategy->backlog) / entry->share.weight;
}

static Entry *furthest_behind(const Schedule *schedule) {
  Entry *best = nullptr;
  for (guint i = 0; i < schedule->entries->len; i++) {
    Entry *entry = &g_array_index(schedule->entries, Entry, i);
    if (entry->strategy != nullptr && (best == nullptr || progress(entry) < progress(best)))
      best = entry;
  }
  return best;
}

/* Slices grow with the work done, so that what each one costs to begin and end stays small. */
void schedule_run(Schedule *schedule, Work until) {
  Budget *budget = schedule->job->budget;
  Entry *entry = nullptr;
  while (job_has_time(schedule->job, until) && (entry = furthest_behind(schedule)) != nullptr) {
    const Work start = budget->work;
    const bool goes_on =
        entry->strategy->advance(entry->strategy, start + MAX(SHORTEST_SLICE, entry->spent / 8));
    entry->spent += MAX(budget->work - start, SHORTEST_SLICE);
    if (!goes_on)
      entry_clear(entry);
  }
}

bool schedule_is_over(const Schedule *schedule) {
  return furthest_behind(schedule) == nullptr;
}

static bool advance(Strategy *strategy, Work until) {
  Schedule *schedule = (Schedule *)strategy;
  schedule_run(schedule, until);
  return !schedule_is_over(schedule);
}

static void free_as_strategy(Strategy *strategy) {
  schedule_free((Schedule *)strategy);
}

Strategy *schedule_as_strategy(Schedule *schedule) {
  schedule->strategy = (Strategy){.advance = advance, .free = free_as_strategy};
  return &schedule->strategy;
}

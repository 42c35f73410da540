#include "base/budget.h"

#include <glib.h>
#include <unistd.h>

constexpr int WORK_BETWEEN_POLLS = 20000;
constexpr int MICROSECONDS_BETWEEN_MEMORY_POLLS = 5000;

static uint64_t resident_bytes() {
  g_autofree char *pages = nullptr;
  if (!g_file_get_contents("/proc/self/statm", &pages, nullptr, nullptr))
    return 0;
  char *resident = nullptr;
  g_ascii_strtoull(pages, &resident, 10);
  return g_ascii_strtoull(resident, nullptr, 10) * (uint64_t)sysconf(_SC_PAGESIZE);
}

static bool is_out_of_memory(Budget *budget, int64_t now) {
  if (budget->memory_limit == 0 || now < budget->next_memory_poll)
    return false;
  const bool is_first = budget->next_memory_poll == 0;
  budget->next_memory_poll = now + MICROSECONDS_BETWEEN_MEMORY_POLLS;
  return !is_first && resident_bytes() > budget->memory_limit;
}

static StopReason reason_to_stop(Budget *budget) {
  if (budget->interrupt != nullptr && *budget->interrupt != 0)
    return STOP_INTERRUPT;
  const int64_t now = g_get_monotonic_time();
  if (budget->deadline != 0 && now >= budget->deadline)
    return STOP_TIME;
  if (is_out_of_memory(budget, now))
    return STOP_MEMORY;
  if (budget->watcher != nullptr && !budget->watcher->carries_on(budget->watcher, now))
    return STOP_INTERRUPT;
  return budget->work_limit != 0 && budget->work >= budget->work_limit ? STOP_WORK : STOP_NONE;
}

bool budget_poll(Budget *budget) {
  budget->next_poll = budget->work + WORK_BETWEEN_POLLS;
  if (budget->work_limit != 0)
    budget->next_poll = MIN(budget->next_poll, budget->work_limit);
  if (!budget_stopped(budget))
    budget->stop = reason_to_stop(budget);
  if (budget_stopped(budget))
    budget->next_poll = 0;
  return !budget_stopped(budget);
}

void budget_stop(Budget *budget, StopReason reason) {
  if (budget->stop == STOP_NONE || budget->stop == STOP_WORK)
    budget->stop = reason;
  budget->next_poll = 0;
}

Allowance allowance_begin(Budget *budget, Work work) {
  const Allowance allowance = {budget, budget->work_limit};
  if (budget->work_limit == 0 || budget->work + work < budget->work_limit)
    budget->work_limit = budget->work + work;
  budget->next_poll = MIN(budget->next_poll, budget->work_limit);
  return allowance;
}

bool allowance_end(Allowance allowance) {
  Budget *budget = allowance.budget;
  const bool sufficed = !budget_stopped(budget);
  budget->work_limit = allowance.outer_limit;
  if (budget->stop == STOP_WORK) {
    budget->stop = STOP_NONE;
    budget_poll(budget);
  }
  return sufficed;
}

const char *stop_reason_text(StopReason reason) {
  static const char *const texts[] = {
      [STOP_NONE] = "the search was not stopped",
      [STOP_TIME] = "the time limit was reached",
      [STOP_MEMORY] = "the memory limit was reached",
      [STOP_INTERRUPT] = "the run was interrupted",
      [STOP_WORK] = "the limit on work was reached",
      [STOP_LIBRARY_FAULT] = "a constraint library failed",
  };
  return texts[reason];
}

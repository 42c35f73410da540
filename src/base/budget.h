/* Counted work, and the limits on time and memory.
 *
 * Schedules read only `work`, so the same input takes the same path. Once the budget is stopped,
 * any computation that holds it may return early with a meaningless result: a caller looks at
 * `budget_stopped` before it trusts one. */
#pragma once

#include <signal.h>
#include <stdint.h>

typedef enum {
  STOP_NONE,
  STOP_TIME,
  STOP_MEMORY,
  STOP_INTERRUPT,
  STOP_WORK,
  STOP_LIBRARY_FAULT,
} StopReason;

/* A unit is about ten nanoseconds. */
typedef uint64_t Work;

/* Embed it in a larger structure to be called at each poll. False asks for a stop. */
typedef struct Watcher Watcher;
struct Watcher {
  bool (*carries_on)(Watcher *watcher, int64_t now);
};

/* All zeros is a budget without limits. */
typedef struct Budget {
  Work work;
  Work work_limit;
  int64_t deadline;                       /* on the clock of g_get_monotonic_time */
  uint64_t memory_limit;                  /* resident bytes of the process */
  const volatile sig_atomic_t *interrupt; /* non-zero asks for a stop */
  Watcher *watcher;                       /* may be null */
  StopReason stop;
  Work next_poll;
  int64_t next_memory_poll;
} Budget;

/* Looks at the clock, the memory and the interrupt. False once stopped. */
bool budget_poll(Budget *budget);
/* The first reason stays, unless it is STOP_WORK. */
void budget_stop(Budget *budget, StopReason reason);
/* For the user: "the time limit was reached". */
const char *stop_reason_text(StopReason reason);

/* A limit on the work of one attempt, after which the budget goes on. */
typedef struct {
  Budget *budget;
  Work outer_limit;
} Allowance;

Allowance allowance_begin(Budget *budget, Work work);
/* Whether the attempt ran to its end, so that its results can be trusted. */
bool allowance_end(Allowance allowance);

static inline bool budget_stopped(const Budget *budget) {
  return budget->stop != STOP_NONE;
}

/* False once stopped. */
static inline bool budget_spend(Budget *budget, Work work) {
  budget->work += work;
  return budget->work < budget->next_poll || budget_poll(budget);
}

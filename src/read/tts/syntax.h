/* A thread transition system as it is written, and its grammar. */
#pragma once

#include "base/budget.h"
#include "base/diagnostics.h"

/* The number of a shared or a local state. */
typedef uint32_t StateNumber;

typedef struct {
  StateNumber shared;
  StateNumber local;
} ThreadState;

/* `from ~> to` after a step. */
typedef struct {
  StateNumber from;
  StateNumber to;
} Transfer;

typedef enum { ARROW_STEP, ARROW_SPAWN, ARROW_BROADCAST } Arrow;

typedef struct {
  ThreadState before;
  ThreadState after;
  Arrow arrow;
  uint32_t line;
  uint32_t first_transfer; /* in the system's; those of a line are sorted and distinct */
  uint32_t n_transfers;
  Span span;
} ThreadTransition;

/* `shared|threads/pools`. It was not given unless its span has a source. */
typedef struct {
  StateNumber shared;
  GArray *threads; /* of StateNumber, one for each thread */
  GArray *pools;   /* of StateNumber, each with any number of threads */
  Span span;
} GlobalState;

typedef struct {
  ThreadState size;    /* the numbers of shared and of local states */
  GArray *transitions; /* of ThreadTransition */
  GArray *transfers;   /* of Transfer */
  GlobalState initial;
  GlobalState target;
} ThreadSystem;

ThreadSystem thread_system_new();
void thread_system_clear(ThreadSystem *system);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ThreadSystem, thread_system_clear)

/* These return false after the first error, or if the budget stopped. */
bool tts_parse_system(ThreadSystem *system, const Source *source, Budget *budget,
                      Diagnostics *diagnostics);
/* Replaces the system's initial state or its target by the one with which the source starts. If
 * lenient, a number beyond the system's size draws only a warning. */
bool tts_parse_state(ThreadSystem *system, GlobalState *state, const Source *source,
                     bool is_lenient, Diagnostics *diagnostics);

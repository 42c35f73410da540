/* How a C file is to be read. */
#pragma once

typedef enum {
  PURPOSE_CHECK,      /* a property for each place at which a run can fail */
  PURPOSE_CONDITIONS, /* the same graphs, cut only at loops, and no rules */
  PURPOSE_PLOT,       /* one function's rules, to its failures */
  PURPOSE_RUN,        /* one function's graph, to be interpreted, and no rules */
  PURPOSE_SYMBOLIC,   /* the same, to be executed symbolically */
  /* One function's rules, without the file's contracts and invariants. */
  PURPOSE_BACKWARD, /* even `main` starts with any globals */
  PURPOSE_FORWARD,  /* the last atom has what a postcondition can speak of */
} Purpose;

/* All zeros gives the defaults. */
typedef struct {
  Purpose purpose;
  bool prefers_contracts; /* to the bodies of the functions that are called */
} ProgramOptions;

/* A specification that is read for these needs neither a property nor a start. */
static inline bool purpose_is_transformer(Purpose purpose) {
  return purpose == PURPOSE_BACKWARD || purpose == PURPOSE_FORWARD;
}

/* Deciding a model's properties. */
#pragma once

#include "search/result.h"

typedef enum { ENGINE_AUTO, ENGINE_PLAIN } Engine;

/* Embed it in a larger structure to hear of each answer as soon as it is final. */
typedef struct Listener Listener;
struct Listener {
  void (*answered)(Listener *listener, const Result *result, uint32_t index);
};

typedef struct Job Job;
typedef struct Schedule Schedule;

typedef struct {
  Engine engine;
  ConstraintForm form;
  /* Those to answer. The model's other lemmas still help. */
  const Property *const *properties;
  uint32_t n_properties;
  /* For several processes on one model: after a short start on all properties together, go on only
   * with those whose index is `share` modulo `n_shares`. Zero shares is one. */
  uint32_t share;
  uint32_t n_shares;
  /* Spend time on making the certificate small and readable. */
  bool polish_certificate;
  /* Do not look for dead rules and atoms after a proof. */
  bool skips_doubts;
  /* Only the verdicts are wanted, so traces stay as they are found. */
  bool keeps_traces;
  /* For the default engine: those of a higher layer, which knows what the model stands for. */
  void (*add_strategies)(Schedule *schedule, Job *job); /* may be null */
  Listener *listener;                                   /* may be null */
  struct Monitor *monitor;                              /* may be null */
} CheckOptions;

/* Returns when every answer is final or the budget stops. */
Result *check_model(const Model *model, const CheckOptions *options, Budget *budget);

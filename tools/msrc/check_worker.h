/* The worker's side of `msrc check`. */
#pragma once

#include "channel.h"
#include "command.h"

typedef enum {
  CHECK_ERROR,       /* there will be no answers; the value is a Status */
  CHECK_WARNINGS,    /* of the reader */
  CHECK_PROPERTY,    /* the name of the next one */
  CHECK_SEARCHING,   /* all properties are named */
  CHECK_CERTIFICATE, /* it covers the next answer and all earlier ones */
  CHECK_ANSWER,      /* for the property `index`: the value is its verdict, and the text its trace
                        or the reason */
  CHECK_ORIGIN,      /* of the trace of the property `index` */
  CHECK_INVARIANTS,  /* of a C program's loops */
  CHECK_STATISTIC,   /* the latest value of the counter `index` */
  CHECK_GROWTH,      /* the latest account of why the search goes on, or nothing */
  CHECK_ADVICE,      /* the latest */
  CHECK_DEAD_RULE,   /* its name; the value is its line */
  CHECK_DEAD_ATOM,   /* of the property `index` */
  CHECK_GRAPH,       /* the latest */
  CHECK_SOURCE,      /* for the page */
  CHECK_CHART,       /* for the page, of the property `index` */
  CHECK_ANNOTATIONS, /* for the page: a C program's invariants as text */
} CheckMessage;

/* A file, or with several shares those of its properties whose index is `index` modulo `count`. */
typedef struct {
  const char *path;
  char *const *instance; /* the swept constants' definitions; ends in null */
  unsigned index;
  unsigned count;
} Share;

/* Sends each answer as soon as it is final. */
void check_share(Share share, const Settings *settings, Channel *channel);

static inline bool verdict_is_proved(MsrcVerdict verdict) {
  return verdict == MSRC_SAFE || verdict == MSRC_UNREACHABLE;
}

static inline bool verdict_is_open(MsrcVerdict verdict) {
  return verdict == MSRC_UNKNOWN || verdict == MSRC_FAULT;
}

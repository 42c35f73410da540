/* How a forward search came to a marking, and the run of the model that this stands for. */
#pragma once

#include "model/trace.h"
#include "search/net/marking.h"

constexpr int MAX_FIRINGS = 1'000'000;

typedef struct Path Path;

/* A place became an omega, since a loop that leaves no finite place poorer adds to it. */
typedef struct {
  const PetriTransition *transition; /* the loop; or if null, the firings since `since` */
  const Path *since;
  Place place;
  Copies before;
  bool has_transfer; /* in the loop; the place is then the source of none at all */
} Pump;

/* The parent's marking, then the firing, and then the pumps in order. */
struct Path {
  Marking marking;
  const Path *parent;                /* null at a start */
  const PetriTransition *transition; /* null at a start */
  const PetriStart *start;
  const Pump *pumps;
  uint32_t n_pumps;
  guint hash; /* of the marking */
};

/* A set of paths, with one for each marking. */
GHashTable *path_set_new();

/* A run to a configuration that has the path's tokens in the exact places, and at least the wanted
 * ones, which the marking includes. null if it is too long to hold, or the budget stops. */
Trace *path_trace(const Petri *petri, const Path *path, Tokens wanted, Budget *budget);
/* Takes the configuration, and fires an array of const Rule from it. null as above. */
Trace *trace_of_rules(Configuration *configuration, const GPtrArray *rules, Budget *budget);

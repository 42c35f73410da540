/* A forward search that heads for one goal, for traces that are too long, among too many others, to
 * be met by chance. It only ever finds traces. */
#pragma once

#include "search/net/atlas.h"
#include "search/statistics.h"

/* Embed it at the start of a larger structure. */
typedef struct Pursuer Pursuer;
struct Pursuer {
  /* Does at most about that much work, and says whether there is more. */
  bool (*step)(Pursuer *pursuer, Work work);
  void (*free)(Pursuer *pursuer); /* all but the atlas */
};

/* The atlas has only its starts, and outlives the result. */
typedef Pursuer *PursuerNew(Atlas *atlas, Statistics *statistics);

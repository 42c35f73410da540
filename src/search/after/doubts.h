/* After a proof: the rules that can never fire, and the properties' atoms that can never appear. */
#pragma once

#include "search/ledger.h"

/* Decides further properties of the model. */
typedef Result *Decide(const Model *model, const CheckOptions *options, Budget *budget);

/* Fills in the doubts of the ledger's result, for a bounded share of the work done so far. */
void doubts_find(Ledger *ledger, Decide *decide);

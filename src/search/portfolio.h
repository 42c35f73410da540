/* Which strategies each engine runs, and with what shares of the work. */
#pragma once

#include "search/strategy.h"

/* Until the claims are answered, the budget stops or no strategy has anything left to do. */
void portfolio_run(Job *job);

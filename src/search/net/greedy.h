/* The pursuer that follows relaxed plans. It is best where rules test more than they take. */
#pragma once

#include "search/net/pursuer.h"

PursuerNew greedy_new;

/* The pursuer that the state equation steers. It is best where there are many tokens. */
#pragma once

#include "search/net/pursuer.h"

PursuerNew steering_new;

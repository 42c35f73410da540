/* What `run` does for a specification. */
#pragma once

#include "command.h"

/* Makes a random run, or lets the user steer one. */
Status simulation_run(const Settings *settings);

/* Obeys commands from standard input until it ends. False on a limit or a fault. */
bool simulation_converse(MsrcSimulation *simulation, const Settings *settings, GError **error);

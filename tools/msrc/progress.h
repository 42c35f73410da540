/* One line on standard error that says how a long run goes. */
#pragma once

/* Whether it is a terminal that understands control sequences. */
bool is_capable_terminal(int descriptor);

/* Whether standard error is one, and the command is not in the background. */
bool progress_is_wanted();
/* Replaces the line. It is cut to the terminal's width. */
void progress_show(const char *line);
/* Removes the line, if there is one. Call it before anything else is printed. */
void progress_clear();

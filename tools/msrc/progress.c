#include "progress.h"

#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

constexpr int DEFAULT_WIDTH = 80;

/* The process that has a line on show, which a worker must not take for its own; or zero. */
static pid_t shower;

bool is_capable_terminal(int descriptor) {
  return isatty(descriptor) && g_strcmp0(getenv("TERM"), "dumb") != 0;
}

bool progress_is_wanted() {
  if (!is_capable_terminal(STDERR_FILENO))
    return false;
  const pid_t foreground = tcgetpgrp(STDERR_FILENO);
  return foreground <= 0 || foreground == getpgrp();
}

/* A line that wrapped, or that held a control character, could not be removed again. */
void progress_show(const char *line) {
  struct winsize size = {};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
  int room = (size.ws_col > 0 ? size.ws_col : DEFAULT_WIDTH) - 1;
  g_autofree char *valid = g_utf8_make_valid(line, -1);
  g_autoptr(GString) text = g_string_new("\r");
  for (const char *next = valid; *next != '\0'; next = g_utf8_next_char(next)) {
    const gunichar character = g_utf8_get_char(next);
    room -= g_unichar_iswide(character) ? 2 : 1;
    if (room >= 0)
      g_string_append_unichar(text, g_unichar_iscntrl(character) ? '?' : character);
  }
  fprintf(stderr, "%s\033[K", text->str);
  shower = getpid();
}

void progress_clear() {
  if (shower != 0 && shower == getpid())
    fputs("\r\033[K", stderr);
  shower = 0;
}

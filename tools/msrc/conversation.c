/* msrc run --interactive */
#include "output_file.h"
#include "simulate.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef struct {
  MsrcSimulation *simulation;
  const Settings *settings;
  GError *error; /* bad input is shown and forgotten; anything else ends the conversation */
  bool is_over;
} Conversation;

typedef struct {
  const char *name;
  const char *argument;
  const char *help;
  void (*obey)(Conversation *self, const char *argument);
} Command;

/* Takes the text, which may be null. */
static void say(char *text) {
  if (text != nullptr)
    task_print(text);
  g_free(text);
}

static size_t length_of(const Conversation *self) {
  return msrc_trace_length(msrc_simulation_trace(self->simulation));
}

static void list(Conversation *self, [[maybe_unused]] const char *argument) {
  say(msrc_simulation_list(self->simulation, nullptr, &self->error));
  if (self->error == nullptr && msrc_simulation_n_listed(self->simulation) == 0)
    task_print("no rule is enabled\n");
}

/* The steps from `first` on, where they lead, and what can follow. */
static void show(Conversation *self, size_t first) {
  say(msrc_simulation_describe(self->simulation, first));
  list(self, "");
}

static bool read_count(Conversation *self, const char *text, guint64 most, guint64 *count) {
  *count = 1;
  if (*text == '\0' || g_ascii_string_to_unsigned(text, 10, 1, most, count, nullptr))
    return true;
  g_set_error(&self->error, MSRC_ERROR, MSRC_ERROR_INPUT,
              "'%s' is not a number from 1 to %" G_GUINT64_FORMAT, text, most);
  return false;
}

static void take(Conversation *self, const char *argument) {
  const size_t n_listed = msrc_simulation_n_listed(self->simulation);
  guint64 number;
  if (n_listed == 0) {
    task_print("no step is listed\n");
  } else if (read_count(self, argument, n_listed, &number)) {
    msrc_simulation_take(self->simulation, number);
    show(self, length_of(self));
  }
}

static void fire(Conversation *self, const char *argument) {
  g_autofree char *lines = msrc_simulation_list(self->simulation, argument, &self->error);
  if (lines == nullptr)
    return;
  if (msrc_simulation_n_listed(self->simulation) == 1) {
    take(self, "1");
  } else if (*lines != '\0') {
    task_print(lines);
  } else {
    task_print("no such step is enabled; these are:\n");
    list(self, "");
  }
}

static void wander(Conversation *self, const char *argument) {
  const size_t next = length_of(self) + 1;
  guint64 count;
  if (read_count(self, argument, G_MAXINT32, &count) &&
      msrc_simulation_wander(self->simulation, (uint32_t)count, &self->error))
    show(self, next);
}

static void go_back(Conversation *self, const char *argument) {
  guint64 count;
  if (!read_count(self, argument, G_MAXINT32, &count))
    return;
  msrc_simulation_back(self->simulation, count);
  show(self, length_of(self) > 0 ? length_of(self) : 1);
}

static void show_trace(Conversation *self, [[maybe_unused]] const char *argument) {
  show(self, 0);
}

static void save(Conversation *self, const char *path) {
  if (*path == '\0') {
    g_set_error(&self->error, MSRC_ERROR, MSRC_ERROR_INPUT, "save needs a file name");
    return;
  }
  g_autofree char *json = msrc_simulation_render(self->simulation, MSRC_STYLE_JSON, &self->error);
  if (json != nullptr && output_file_check(path, self->settings) && output_file_write(path, json))
    say(g_strdup_printf("saved in %s\n", path));
}

static void quit(Conversation *self, [[maybe_unused]] const char *argument) {
  self->is_over = true;
}

static void help(Conversation *self, const char *argument);

static const Command commands[] = {
    {"fire", "RULE [x = V]...", "take its step with those values, or list them", fire},
    {"random", "[N]", "take N random steps", wander},
    {"back", "[N]", "take back N steps", go_back},
    {"list", "", "list the enabled steps again", list},
    {"trace", "", "show the whole run", show_trace},
    {"save", "FILE", "write the run, for --from", save},
    {"help", "", "show this", help},
    {"quit", "", "end, as Ctrl-D does", quit},
};

static void help([[maybe_unused]] Conversation *self, [[maybe_unused]] const char *argument) {
  GString *text = g_string_new("  NUMBER                 take that step\n");
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
    g_string_append_printf(text, "  %s %-*s %s\n", commands[i].name,
                           21 - (int)strlen(commands[i].name), commands[i].argument,
                           commands[i].help);
  say(g_string_free(g_string_append(text, "A command's first letters are enough.\n"), FALSE));
}

static void obey(Conversation *self, const char *line) {
  const size_t length = strcspn(line, " \t");
  if (g_ascii_isdigit(*line)) {
    take(self, line);
    return;
  }
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
    if (strncmp(commands[i].name, line, length) == 0) {
      commands[i].obey(self, line + length + strspn(line + length, " \t"));
      return;
    }
  }
  g_set_error(&self->error, MSRC_ERROR, MSRC_ERROR_INPUT,
              "'%.*s' is not a command; 'help' lists them", (int)length, line);
}

/* Commands that nobody types are echoed, so that the output reads the same. */
bool simulation_converse(MsrcSimulation *simulation, const Settings *settings, GError **error) {
  Conversation self = {.simulation = simulation, .settings = settings};
  task_print("Type a step's number, 'back' or 'help'.\n");
  show(&self, 0);
  g_autofree char *line = nullptr;
  for (size_t capacity = 0; !self.is_over && self.error == nullptr;) {
    task_print("> ");
    if (getline(&line, &capacity, stdin) < 0) {
      task_print("\n");
      break;
    }
    g_strstrip(line);
    if (!isatty(STDIN_FILENO))
      say(g_strconcat(line, "\n", nullptr));
    if (*line != '\0')
      obey(&self, line);
    if (self.error != nullptr && self.error->code == MSRC_ERROR_INPUT) {
      say(g_strdup_printf("error: %s\n", self.error->message));
      g_clear_error(&self.error);
    }
  }
  if (self.error != nullptr)
    g_propagate_error(error, self.error);
  return self.error == nullptr;
}

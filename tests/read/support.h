/* Reading and writing from strings. */
#pragma once

#include "read/read.h"
#include "write/msr.h"

#include <string.h>

typedef struct {
  Model *model;
  char *messages;
} Reading;

/* The file is called `t.msr`. The options may be null. */
Reading reading_of_bytes(const char *text, size_t length, const ReadOptions *options);
Reading reading_of(const char *text);
void reading_clear(Reading *reading);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reading, reading_clear)

/* Fails the test on an error. */
Model *model_of(const char *text);

/* Also checks that the text reads back, without a warning, and is then written the same. */
char *text_of(const Model *model);

#define assert_contains(text, part)                                                                \
  do {                                                                                             \
    if (strstr(text, part) == nullptr)                                                             \
      g_error("expected \"%s\" in:\n%s", part, text);                                              \
  } while (0)

/* Errors and warnings about an input. They are collected, never printed. */
#pragma once

#include "base/source.h"

typedef struct Diagnostics Diagnostics;

/* Of each severity, so many are kept and the rest only counted. */
constexpr int MAX_DIAGNOSTICS = 20;

Diagnostics *diagnostics_new();
void diagnostics_free(Diagnostics *diagnostics);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Diagnostics, diagnostics_free)

/* These copy what they show of the source, which may then be freed. A span without a source gives
 * a message without a place. */
void diagnostics_error(Diagnostics *diagnostics, Span span, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
void diagnostics_warning(Diagnostics *diagnostics, Span span, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
void diagnostics_verror(Diagnostics *diagnostics, Span span, const char *format, va_list arguments)
    G_GNUC_PRINTF(3, 0);
/* Adds advice to the last message, after a semicolon. */
void diagnostics_hint(Diagnostics *diagnostics, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Adds "did you mean 'name'?" likewise, unless the name is null. */
void diagnostics_suggest(Diagnostics *diagnostics, const char *name);

uint32_t diagnostics_error_count(const Diagnostics *diagnostics);
uint32_t diagnostics_warning_count(const Diagnostics *diagnostics);
/* Whether the last message was only counted, so that advice on it would be wasted work. */
bool diagnostics_dropped_last(const Diagnostics *diagnostics);

/* All messages, in the order of their places in each file; empty if there are none:
 *
 *     lock.msr:3:18: error: no rule produces 'wiat'; did you mean 'wait'?
 *         3 | rule [enter] wiat(a) -> use(a);
 *           |              ^~~~
 */
void diagnostics_append(GString *text, const Diagnostics *diagnostics);
/* The same as a string that the caller frees. */
char *diagnostics_render(const Diagnostics *diagnostics);

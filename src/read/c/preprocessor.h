/* `#include` of standard headers, `#define` and `#if`. */
#pragma once

#include "read/c/lexer.h"

typedef struct Preprocessor Preprocessor;

Preprocessor *preprocessor_new(Arena *arena, Diagnostics *diagnostics);
void preprocessor_free(Preprocessor *preprocessor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Preprocessor, preprocessor_free)

/* Defines a macro from the text `NAME=VALUE`, which no `#define` changes. False after an error. */
bool preprocessor_override(Preprocessor *preprocessor, const Source *definition);
/* Reports each such macro that no source has mentioned. */
void preprocessor_report_unused(const Preprocessor *preprocessor);

/* The source's tokens without directives and macros, in the arena; null after an error. Macros
 * stay for the next source. */
const CToken *preprocess(Preprocessor *preprocessor, const Source *source, bool is_condition);

/* Obligations in SMT-LIB. */
#pragma once

#include "proof/obligation.h"

typedef struct Script Script;

/* Starts a script at the end of `text`. A lemma without a name is called by its place. */
Script *script_new(GString *text, const Certificate *certificate);
void script_free(Script *script);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Script, script_free)

/* Appends the facts that have been stated, as one query. */
void script_add(Script *script, Obligation *obligation, const Property *goal);

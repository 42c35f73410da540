/* Models and their parts as `.msr` text, which is for people and reads back to the same meaning.
 * Each function appends to `text`. */
#pragma once

#include "model/configuration.h"
#include "model/model.h"

/* Whole files: every line ends in a newline. */
void msr_append_model(GString *text, const Model *model);
void msr_append_certificate(GString *text, const Certificate *certificate, const Model *model);

/* One statement, with its `;` and no newline. */
void msr_append_property(GString *text, const Property *property, const Model *model);
void msr_append_rule(GString *text, const Rule *rule, const Model *model);

/* Variables go by their names in the scope, made distinct, and defined ones by their terms. */
void msr_append_formula(GString *text, const Formula *formula, const Scope *scope);

/* `wait`, `wait(true, _)` or `sum(wait, 2)`. */
void msr_append_measure(GString *text, Measure measure);

/* `wait(-3, Shared, 1/3)`, or `idle`. In these two, a name is as its file has it, never quoted. */
void msr_append_ground_atom(GString *text, GroundAtom atom);
/* `a | b(1)^2`, or `empty`. A predicate whose fields all have names shows them: `c(ack: true)`. */
void msr_append_configuration(GString *text, const Configuration *configuration,
                              const Model *model);
/* What a step removes or adds, where `other` is the opposite. The two share no atom. An atom with
 * named fields that is updated shows only its key and the fields that change. */
void msr_append_difference(GString *text, const Configuration *side, const Configuration *other,
                           const Model *model);

/* Keys. The normal forms of rules and of `initial` keep them unique, so that every reachable
 * configuration has no two atoms of a predicate that agree on all its key fields. */
#pragma once

#include "model/configuration.h"
#include "model/rule.h"

/* That two atoms over the scope do not clash, given its definitions: true unless both are of one
 * predicate with a key. */
const Formula *keys_differ(const Scope *scope, Atom a, Atom b);
/* That an atom clashes with none of the others. */
const Formula *key_is_new(const Scope *scope, Atom atom, const Atom *others, uint32_t n_others);
/* That no two of the atoms clash. */
const Formula *keys_are_unique(const Scope *scope, const Atom *atoms, uint32_t n_atoms);

/* Whether they are of one predicate, and agree on its key fields, if it has any. */
bool ground_keys_are_equal(const GroundAtom *a, const GroundAtom *b);
bool configuration_has_unique_keys(const Configuration *configuration);

/* Completes a normal form: adds to the guard that the right side does not clash with itself, and
 * a blocker for each way in which a bystander may come to clash. A key that is carried over from a
 * consumed atom needs neither. No `each` may leave a key free. */
void rule_keep_keys(Rule *rule);

/* From written atoms to atoms over the variables of a scope. */
#pragma once

#include "read/msr/reader.h"

/* All atoms but the starred ones. The atoms must have been surveyed without a failure.
 *
 * On a right side, `left` gives the fields that are left out. Otherwise it is null, and they are
 * any value. */
Multiset build_multiset(Reader *reader, Scope *scope, const AtomSyntax *atoms,
                        const Multiset *left);

/* The one atom of a star or of a side of `each`, likewise. It may be without arguments. */
Atom build_atom(Reader *reader, Scope *scope, const AtomSyntax *atom, const Atom *left);

/* Fails if the scope has too many variables. Returns whether all is well with the statement. */
bool check_scope_size(Reader *reader, const Scope *scope, Span span);

/* The atom of the left side whose fields are kept by an atom of the predicate that follows the
 * `earlier` ones on the right side: first with first, second with second. It may have no predicate.
 */
Atom find_partner(const Multiset *left, const Atom *earlier, uint32_t n_earlier,
                  const Predicate *predicate);

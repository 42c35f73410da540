#include "read/msr/multisets.h"

#include "read/msr/atoms.h"
#include "read/msr/maxima.h"

#include <inttypes.h>

bool check_scope_size(Reader *reader, const Scope *scope, Span span) {
  if (scope->size > MAX_VARIABLES && !reader->has_failed)
    reader_fail(reader, span, "this statement is past the limit of %d variables and terms",
                MAX_VARIABLES);
  return !reader->has_failed;
}

static Variable build_argument(Reader *reader, Scope *scope, ResolvedAtom atom, uint32_t field) {
  const Sort *sort = atom.predicate->fields[field].sort;
  if (atom.values[field] == nullptr || atom.values[field]->kind == EXPRESSION_ANY)
    return scope_add(scope, nullptr, sort);
  Operand operand = evaluate_argument(reader, (Context){.scope = scope}, atom, field);
  if (operand.sort == nullptr)
    return NO_VARIABLE;
  Variable lone = term_as_variable(operand.term);
  if (lone == NO_VARIABLE || sort != &sort_nat || scope_sort(scope, lone) != &sort_int)
    return scope_argument(scope, operand.term, sort);
  /* The position did not narrow this integer, so a variable of its own keeps it natural. */
  Variable natural = scope_add(scope, nullptr, sort);
  scope->variables[natural].definition = ARENA_COPY(scope->arena, Term, &operand.term, 1);
  return natural;
}

/* `partner` is null off a right side. On one, it is an atom of the left side, or has no predicate.
 */
static Atom build_copy(Reader *reader, Scope *scope, ResolvedAtom atom, Span span,
                       const Atom *partner) {
  const Predicate *predicate = atom.predicate;
  Variable *arguments = ARENA_NEW(reader->arena, Variable, predicate->arity);
  for (uint32_t i = 0; i < predicate->arity; i++) {
    if (atom.values[i] != nullptr || partner == nullptr) {
      arguments[i] = build_argument(reader, scope, atom, i);
    } else if (partner->predicate == predicate) {
      arguments[i] = partner->arguments[i];
    } else {
      reader_fail(reader, span,
                  "%s is left out, but the left side has no atom to keep it from; give it a "
                  "value, or '_' for any",
                  describe_field(reader, predicate, i));
      break;
    }
  }
  return (Atom){.predicate = predicate, .arguments = arguments};
}

Atom build_atom(Reader *reader, Scope *scope, const AtomSyntax *atom, const Atom *left) {
  return build_copy(reader, scope, resolve_atom(reader, atom), atom->predicate.span, left);
}

static bool leaves_out_fields(const AtomSyntax *atom, const Predicate *predicate) {
  return atom->n_arguments < predicate->arity;
}

typedef struct {
  Count *counts;
  Atom *atoms;
  uint32_t n_counts;
  uint32_t n_atoms;
} Draft;

/* Has room for the atoms, unless they are too many. */
static Draft draft_new(Reader *reader, const AtomSyntax *atoms) {
  size_t n_counts = 0;
  size_t n_atoms = 0;
  for (const AtomSyntax *atom = atoms; atom != nullptr; atom = atom->next) {
    if (atom->n_arguments == 0)
      n_counts++;
    else
      n_atoms += (size_t)resolve_atom(reader, atom).copies;
    if (n_atoms > MAX_ATOMS) {
      reader_fail(reader, atom->predicate.span,
                  "this multiset is past the limit of %d atoms with arguments", MAX_ATOMS);
      return (Draft){};
    }
  }
  return (Draft){.counts = ARENA_NEW(reader->scratch, Count, n_counts),
                 .atoms = ARENA_NEW(reader->scratch, Atom, n_atoms)};
}

static void add_atom(Reader *reader, Scope *scope, Draft *draft, const AtomSyntax *atom,
                     const Multiset *left) {
  ResolvedAtom resolved = resolve_atom(reader, atom);
  const Predicate *predicate = resolved.predicate;
  if (predicate->arity == 0) {
    draft->counts[draft->n_counts++] = (Count){predicate->id, resolved.copies};
    return;
  }
  for (Copies i = 0; i < resolved.copies && scope->size <= MAX_VARIABLES; i++) {
    Atom partner = {};
    if (left != nullptr && leaves_out_fields(atom, predicate))
      partner = find_partner(left, draft->atoms, draft->n_atoms, predicate);
    draft->atoms[draft->n_atoms++] = build_copy(reader, scope, resolved, atom->predicate.span,
                                                left == nullptr ? nullptr : &partner);
    if (reader->has_failed)
      return;
  }
}

Multiset build_multiset(Reader *reader, Scope *scope, const AtomSyntax *atoms,
                        const Multiset *left) {
  Draft draft = draft_new(reader, atoms);
  if (atoms == nullptr || draft.atoms == nullptr)
    return (Multiset){};
  for (const AtomSyntax *atom = atoms; atom != nullptr; atom = atom->next) {
    if (!atom->is_starred)
      add_atom(reader, scope, &draft, atom, left);
  }
  Multiset multiset =
      multiset_new(reader->arena, draft.counts, draft.n_counts, draft.atoms, draft.n_atoms);
  for (uint32_t i = 0; i < multiset.n_counts; i++) {
    if (multiset.counts[i].copies > MAX_COPIES)
      reader_fail(reader, atoms->predicate.span,
                  "this multiset is past the limit of %" PRId64 " copies of '%s'", MAX_COPIES,
                  model_predicate(reader->model, multiset.counts[i].predicate)->name);
  }
  return multiset;
}

Atom find_partner(const Multiset *left, const Atom *earlier, uint32_t n_earlier,
                  const Predicate *predicate) {
  uint32_t rank = 0;
  for (uint32_t i = 0; i < n_earlier; i++)
    rank += earlier[i].predicate == predicate;
  for (uint32_t i = 0; i < left->n_atoms; i++) {
    if (left->atoms[i].predicate == predicate && rank-- == 0)
      return left->atoms[i];
  }
  return (Atom){};
}

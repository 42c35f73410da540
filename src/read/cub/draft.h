/* One statement while it is read. Its terms and formulas are over one scope, which holds the fields
 * of `globals`, and then a run of `proc`'s fields for each process variable and for each slot.
 *
 * A slot is one `proc` atom of the result. Two process variables may stand for the same process,
 * but two atoms never do, so a statement is built once for each way to place its variables. */
#pragma once

#include "read/cub/maxima.h"
#include "read/cub/system.h"

typedef uint32_t CubProcess;
#define CUB_NO_PROCESS UINT32_MAX
/* Bit p stands for process variable p. */
typedef uint64_t CubProcessSet;

typedef struct {
  const char *name; /* may be null */
  Variable first;
  CubProcessSet apart; /* the variables that never stand for the same process */
} CubProcessInfo;

typedef struct {
  CubSystem *system;
  const CubStatement *statement;
  Arena *arena;
  Scope scope;
  CubProcessInfo processes[MAX_PROCESS_VARIABLES];
  uint32_t n_processes;
  CubProcessSet parameters;
  CubProcessSet mentioned;
  CubProcessSet numbered;                    /* the variables that stand for some `#k` */
  CubProcessSet by_number[MAX_NUMBER_PROCS]; /* each of them alone, or none */
  const Formula *numbering;                  /* that they are the processes that `globals` names */
  Variable slots[MAX_PROCESS_VARIABLES + 1];
  uint32_t n_slots;
  bool uses_globals;
  uint32_t size; /* of what has been expanded */
  uint32_t depth;
  bool has_failed;
} CubDraft;

typedef struct {
  CubProcessSet placed;
  uint32_t n_slots;
  uint8_t slots[MAX_PROCESS_VARIABLES]; /* by variable */
} CubPlacement;

typedef struct {
  const CubPlacement *items;
  uint32_t size;
} CubPlacements;

CubDraft cub_draft_new(CubSystem *system, const CubStatement *statement);
void cub_draft_clear(CubDraft *draft);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CubDraft, cub_draft_clear)

/* Reports the statement's first error, and says whether this was it. Results mean nothing after. */
bool cub_draft_fail(CubDraft *draft, Span span, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Whether to go on with so many cases; fails past the limit, and when the budget stops. */
bool cub_draft_allows(CubDraft *draft, size_t n_cases);

CubProcess cub_add_process(CubDraft *draft, const char *name, CubProcessSet apart);
/* The variable that stands for `#number`. */
CubProcess cub_numbered_process(CubDraft *draft, uint32_t number);
Term cub_cell(const CubDraft *draft, CubProcess process, uint32_t field);
/* The process variables whose fields a formula reads. */
CubProcessSet cub_processes_in(const CubDraft *draft, const Formula *formula);

/* The ways to place further variables, each in a slot in use or in the next one. */
CubPlacements cub_placements(CubDraft *draft, const CubPlacement *start, CubProcessSet variables);
/* What to substitute for each variable of the draft. It also names the slots' identities. */
const Term *cub_placed_terms(CubDraft *draft, const CubPlacement *placement);
/* Substitutes them, and decides the equalities between the identities of slots. */
const Formula *cub_place(const CubDraft *draft, const Formula *formula, const Term *terms);

/* Replaces each literal, and each comparison of two enum variables. */
typedef const Formula *CubRewrite(const CubDraft *draft, const Formula *leaf);
const Formula *cub_rewrite(const CubDraft *draft, const Formula *formula, CubRewrite *rewrite);
bool cub_is_satisfiable(const CubDraft *draft, const Formula *formula);

static inline CubProcessSet cub_only(CubProcess process) {
  return (CubProcessSet)1 << process;
}

/* The set must not be empty. */
static inline CubProcess cub_first(CubProcessSet processes) {
  return (CubProcess)__builtin_ctzll(processes);
}

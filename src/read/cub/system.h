/* The declarations of a Cubicle file, and the two predicates that hold its state: one `globals`
 * atom for the variables and constants, and a `proc` atom per process for its cells. */
#pragma once

#include "base/budget.h"
#include "base/diagnostics.h"
#include "model/model.h"
#include "read/cub/syntax.h"

/* Types are compared by address. `proc` and the abstract types all have the sort `id`. */
typedef struct {
  const char *name;
  const Sort *sort;
} CubType;

extern const CubType cub_type_proc;
extern const CubType cub_type_int;
extern const CubType cub_type_real;

/* What a name in upper case stands for. */
typedef struct {
  CubStatementKind kind; /* CUB_TYPE for a constructor */
  const CubType *type;
  uint32_t index; /* of its field, or of its value */
} CubSymbol;

/* The field of `proc` that is its key. */
constexpr int CUB_IDENTITY = 0;

typedef struct {
  Model *model;
  const CubFile *file;
  Arena *arena;
  Diagnostics *diagnostics;
  Budget *budget;
  GHashTable *types;
  GHashTable *symbols;
  GHashTable *definitions;  /* the predicates that have been read so far, each a CubStatement */
  GHashTable *labels;       /* of transitions and properties, with the last number appended */
  const Predicate *globals; /* null if it would have no field */
  const Predicate *proc;
  uint32_t n_globals;
  uint32_t first_numbered; /* the field of `globals` that holds the identity of `#1` */
} CubSystem;

/* Reports what is wrong with the declarations, and then returns false. */
bool cub_system_declare(CubSystem *system);
void cub_system_clear(CubSystem *system);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CubSystem, cub_system_clear)

/* The key of a table that a misspelt name most likely stands for, or null. */
const char *cub_nearest(GHashTable *table, const char *name);

/* The name itself the first time, and then `name_2`, `name_3`, ... in the model's arena. */
const char *cub_label(CubSystem *system, const char *name);

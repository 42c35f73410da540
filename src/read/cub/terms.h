/* The meaning of Cubicle's terms. */
#pragma once

#include "read/cub/draft.h"

typedef struct {
  const CubType *type; /* null for an integer numeral, which is an `int` or a `real` */
  Term term;
} CubValue;

/* What the names in lower case stand for, innermost first. */
typedef struct CubEnvironment CubEnvironment;
struct CubEnvironment {
  const char *name;
  CubValue value;
  const CubEnvironment *outer;
};

const CubEnvironment *cub_bind(CubDraft *draft, const CubEnvironment *outer, const char *name,
                               CubValue value);
const CubEnvironment *cub_bind_process(CubDraft *draft, const CubEnvironment *outer,
                                       const char *name, CubProcess process);
/* Binds new process variables and returns them. They differ from those of `apart`, and, if they
 * are `distinct`, from each other. */
CubProcessSet cub_bind_processes(CubDraft *draft, const CubEnvironment **environment,
                                 const CubName *names, bool are_distinct, CubProcessSet apart);

/* Counts one more expression towards the statement's limit; false once the draft has failed. */
bool cub_visit(CubDraft *draft, const CubExpression *expression);

CubValue cub_value(CubDraft *draft, const CubEnvironment *environment,
                   const CubExpression *expression);
/* The same for a term that must have the type. */
Term cub_term(CubDraft *draft, const CubEnvironment *environment, const CubExpression *expression,
              const CubType *type);
/* Of `=`, `<>`, `<` or `<=`. */
const Formula *cub_comparison(CubDraft *draft, const CubEnvironment *environment,
                              const CubExpression *comparison);

/* What a name in upper case or a cell refers to. null after an error. */
const CubSymbol *cub_symbol(CubDraft *draft, const CubExpression *expression);
/* The process variable that is a cell's index; CUB_NO_PROCESS after an error. */
CubProcess cub_index(CubDraft *draft, const CubEnvironment *environment, const CubExpression *cell);

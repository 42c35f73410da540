/* A Cubicle file as it was written. Lists are linked through `next`, in the file's order. */
#pragma once

#include "base/number.h"
#include "base/source.h"

typedef struct CubName CubName;
struct CubName {
  const char *text;
  Span span;
  const CubName *next;
};

typedef enum {
  /* Terms. */
  CUB_NAME,
  CUB_NUMBERED_PROCESS, /* `#1` */
  CUB_INTEGER,
  CUB_DECIMAL,
  CUB_CELL, /* the operands are its indices */
  CUB_SUM,
  CUB_PRODUCT,
  CUB_NEGATIVE,
  /* Formulas. `a > b` is kept as `b < a`. */
  CUB_TRUE,
  CUB_FALSE,
  CUB_EQUAL,
  CUB_UNEQUAL,
  CUB_BELOW,
  CUB_AT_MOST,
  CUB_CALL,
  CUB_NOT,
  CUB_AND,
  CUB_OR,
  CUB_IMPLIES,
  CUB_EQUIVALENT,
  CUB_IF,
  CUB_FORALL,
  CUB_EXISTS,
} CubExpressionKind;

typedef struct CubExpression CubExpression;
struct CubExpression {
  CubExpressionKind kind;
  Span span;
  const char *name;
  Number number;
  const CubExpression *const *operands;
  uint32_t n_operands;
  const CubName *variables; /* of a quantifier */
  bool skips_parameters;    /* it is `forall_other` or `exists_other` */
};

typedef struct CubBranch CubBranch;
struct CubBranch {
  const CubExpression *condition; /* null for `_` */
  const CubExpression *value;     /* null for `.` */
  const CubBranch *next;
};

/* An assignment or a `let`. Without `case` there is one branch. */
typedef struct CubAction CubAction;
struct CubAction {
  const CubExpression *target;
  bool is_let;
  bool is_case;
  const CubBranch *branches;
  const CubAction *next;
};

typedef enum {
  CUB_TYPE,
  CUB_VAR,
  CUB_CONST,
  CUB_ARRAY,
  CUB_PREDICATE,
  CUB_INIT,
  CUB_INVARIANT,
  CUB_UNSAFE,
  CUB_TRANSITION,
} CubStatementKind;

typedef struct CubStatement CubStatement;
struct CubStatement {
  CubStatementKind kind;
  CubName name;              /* its keyword if it has no name */
  const CubName *members;    /* constructors, types of indices, or parameters */
  CubName type;              /* of a variable, a constant or a cell */
  const CubExpression *body; /* null for a transition without `requires` */
  const CubAction *actions;
  const CubStatement *next;
};

typedef struct {
  const CubStatement *statements;
  uint32_t n_processes; /* from `number_procs`; zero for any number */
  uint32_t n_numbered;  /* the greatest k for which `#k` occurs */
} CubFile;

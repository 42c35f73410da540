/* A C file as a tree, with its names resolved and its expressions typed. All is in one arena. */
#pragma once

#include "base/source.h"
#include "read/c/types.h"

typedef struct CExpression CExpression;
typedef struct CStatement CStatement;
typedef struct CFunction CFunction;

typedef enum { ROLE_VARIABLE, ROLE_TYPE, ROLE_ENUMERATOR } CRole;

/* A variable, or another declared name. Each is also a scope: itself and those outside it. */
typedef struct CVariable {
  const char *name;
  Span span;
  CRole role;
  CType type;
  uint32_t slot; /* among the globals, or among its function's variables, parameters first */
  bool is_global;
  bool is_const;
  bool is_written;          /* apart from its initialiser */
  const CExpression *value; /* its initialiser; may be null */
  const struct CVariable *outer;
} CVariable;

typedef enum {
  C_CONSTANT,
  C_VARIABLE,
  C_RESULT,
  C_OLD,
  C_CAST,
  C_CHOICE, /* `unknown()`; any operands are the constants that bound it */
  C_CALL,
  C_OUTPUT, /* `printf` and its like, which only evaluate their operands */
  C_ASSUME,
  C_EXIT, /* an assumption that is false */
  C_ASSERT,
  C_ASSIGN,      /* `variable` becomes the first operand; `x += 1` is `x = x + 1` */
  C_ASSIGN_LATE, /* the same, but its value is the variable's old one */
  C_SEQUENCE,
  C_CONDITIONAL,
  C_NEGATE,
  C_COMPLEMENT,
  C_ADD,
  C_SUBTRACT,
  C_MULTIPLY,
  C_DIVIDE,
  C_REMAINDER,
  C_SHIFT_LEFT,
  C_SHIFT_RIGHT,
  C_BIT_AND,
  C_BIT_OR,
  C_BIT_XOR,
  C_ABSOLUTE,
  C_MINIMUM,
  C_MAXIMUM,
  /* From here on the value is 0 or 1. */
  C_NOT,
  C_AND,
  C_OR,
  C_LESS,
  C_AT_MOST,
  C_GREATER,
  C_AT_LEAST,
  C_EQUAL,
  C_UNEQUAL,
} COperator;

struct CExpression {
  COperator kind;
  CType type;
  Span span;
  bool has_effects; /* it assigns, calls, chooses, assumes or asserts */
  uint32_t height;
  const CExpression *const *operands;
  uint32_t n_operands;
  Number value;
  const CVariable *variable;
  const CFunction *function;
};

/* The conjunction of the clauses of one kind. The span is that of the first keyword. */
typedef struct {
  const CExpression *condition; /* null if there is none */
  Span span;
} CClause;

typedef enum {
  C_BLOCK,
  C_EVALUATE,
  C_DECLARE,
  C_CLAIM, /* an annotation's assertion */
  C_IF,
  C_WHILE, /* also the loop of a `for` */
  C_DO,
  C_SWITCH,
  C_LABEL, /* also `case`, with its expression, and `default` */
  C_GOTO,
  C_BREAK,
  C_CONTINUE,
  C_RETURN,
} CStatementKind;

struct CStatement {
  CStatementKind kind;
  Span span;              /* its first token */
  const CVariable *scope; /* for a declaration, the variable */
  const CExpression *expression;
  const CStatement *body;
  const CStatement *other; /* the `else`, the step of a `for`, or the target of a `goto` */
  CClause invariant;
  uint32_t label;              /* its number in the function */
  const CStatement *next_case; /* from a `switch` through its labels */
  const CStatement *next;      /* in its block */
};

/* What a function does to a global, with all that it calls. */
typedef enum { ACCESS_READ = 1, ACCESS_WRITE = 2 } Access;

struct CFunction {
  const char *name;
  Span span;
  uint32_t index;
  CType type;
  const CVariable *const *parameters;
  uint32_t n_parameters;
  uint32_t n_variables;
  uint32_t n_labels;
  const CStatement *body; /* null if it is only declared */
  CClause precondition;
  CClause postcondition;
  CClause assigns; /* a sequence of variables and constants */
  uint8_t *access; /* by global, a set of Access */
  bool *reaches;   /* by function: whether it calls that one, perhaps through others */
};

typedef struct {
  Integers integers;
  const CVariable *const *globals;
  CFunction *const *functions;
  uint32_t n_globals;
  uint32_t n_functions;
} CUnit;

static inline bool c_has_contract(const CFunction *function) {
  return function->precondition.condition != nullptr ||
         function->postcondition.condition != nullptr;
}

static inline bool c_is_main(const CFunction *function) {
  return g_str_equal(function->name, "main");
}

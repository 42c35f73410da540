/* The syntax tree of `.msr` text. Lists are linked through `next`. */
#pragma once

#include "read/msr/lexer.h"

/* A name where it stands. */
typedef struct {
  const Name *name; /* null if an optional one is left out */
  Span span;
} Word;

/* Terms and formulas share one grammar, since a parenthesis may open either. */
typedef enum {
  EXPRESSION_NUMBER,
  EXPRESSION_TRUTH, /* `number` is 0 or 1 */
  EXPRESSION_ANY,   /* `_` */
  EXPRESSION_CONSTANT,
  EXPRESSION_NAME, /* a variable; in a bound, a predicate */
  EXPRESSION_ATOM, /* with arguments or quotes; only in a bound */
  EXPRESSION_CALL, /* of a definition, with arguments; `atom` holds both */
  /* These have operands, and bind ever more loosely. */
  EXPRESSION_NEGATIVE,
  EXPRESSION_PRODUCT,
  EXPRESSION_SUM,
  EXPRESSION_CHAIN, /* of comparisons */
  EXPRESSION_NOT,
  EXPRESSION_AND,
  EXPRESSION_OR,
} ExpressionKind;

typedef struct AtomSyntax AtomSyntax;

typedef struct Expression Expression;
struct Expression {
  ExpressionKind kind;
  TokenKind joint; /* the operator before it, unless it is the first operand */
  Span span;
  const Expression *next;
  union {
    Number number;
    const Name *name;
    const AtomSyntax *atom;
    const Expression *operands;
  };
};

typedef struct Argument Argument;
struct Argument {
  Word field;
  const Expression *value;
  const Argument *next;
};

struct AtomSyntax {
  Word predicate;
  const Argument *arguments;
  const Expression *copies;  /* null for one */
  const Expression *formula; /* of a starred atom; may be null */
  const AtomSyntax *next;
  uint32_t n_arguments;
  bool is_starred;
};

/* `unless left : formula`, or `each left -> right : formula`. A multiset that is `empty` is null,
 * and so is a formula that is left out. */
typedef struct ClauseSyntax ClauseSyntax;
struct ClauseSyntax {
  bool is_each;
  const AtomSyntax *left;
  const AtomSyntax *right;
  const Expression *formula;
  const ClauseSyntax *next;
};

/* `name: sort`. A field may lack the name, and a value of an enum has no sort. */
typedef struct Member Member;
struct Member {
  Word name;
  Word sort;
  bool is_key;
  const Member *next;
};

typedef enum {
  STATEMENT_DOMAIN,
  STATEMENT_CONST,
  STATEMENT_ENUM,
  STATEMENT_PRED,   /* of one predicate */
  STATEMENT_SHARED, /* of one variable; its sort is the one member */
  STATEMENT_DEFINE,
  STATEMENT_INITIAL,
  STATEMENT_RULE,
  STATEMENT_UNSAFE,
  STATEMENT_REACHABLE,
  STATEMENT_NEVER,
  STATEMENT_BOUND,
  N_STATEMENT_KINDS,
} StatementKind;

typedef struct Statement Statement;
struct Statement {
  StatementKind kind;
  uint32_t n_members; /* or parameters */
  Span span;
  Word name;                 /* what it declares, or its label */
  const Member *members;     /* fields, values, or the variables after `with` */
  const Member *parameters;  /* of a definition */
  const Member *fresh;       /* of a rule */
  const AtomSyntax *left;    /* or the pattern */
  const AtomSyntax *right;   /* of a rule */
  const Expression *formula; /* or the term of a declaration */
  const ClauseSyntax *clauses;
  const Statement *next;
};

const char *statement_keyword(StatementKind kind);

static inline bool span_contains(Span outer, Span inner) {
  return outer.source == inner.source && outer.offset <= inner.offset &&
         inner.offset + inner.length <= outer.offset + outer.length;
}

/* The first with that name, or null. */
static inline const Member *member_find(const Member *members, const Name *name) {
  while (members != nullptr && members->name.name != name)
    members = members->next;
  return members;
}

/* Whether it can be no term. */
static inline bool expression_is_formula(const Expression *expression) {
  return expression->kind >= EXPRESSION_CHAIN;
}

static inline bool expression_has_operands(const Expression *expression) {
  return expression->kind >= EXPRESSION_NEGATIVE;
}

/* The part of <msrc/msrc.h> on models and evidence as data. Include that header.
 *
 * Terms, formulas, sorts and values are texts in the .msr language: "x + 1", "0 < x, x != y",
 * "nat", "-1/3", "Idle". The name of a predicate and a label may be any text, and take no quotes.
 */
#pragma once

typedef struct {
  const char *name; /* may be NULL */
  const char *sort;
  bool is_key;
} MsrcField;

/* In an initial configuration, as many copies as `*` stands for. */
#define MSRC_ANY_COPIES UINT64_MAX

typedef struct {
  const char *predicate;
  const char *const *arguments; /* terms or "_", up to a NULL; may be NULL for none */
  uint64_t copies;              /* zero is one, so that an initialiser may leave it out */
} MsrcAtom;

typedef enum {
  /* Statements */
  MSRC_PART_INITIAL,
  MSRC_PART_RULE,
  MSRC_PART_UNSAFE,
  MSRC_PART_REACHABLE,
  MSRC_PART_NEVER,
  MSRC_PART_BOUND,
  /* Clauses of the last statement */
  MSRC_PART_UNLESS,
  MSRC_PART_EACH,
} MsrcPart;

/* Building a model. A mistake in any call is reported by msrc_builder_finish. */

typedef struct MsrcBuilder MsrcBuilder;

/* Messages show the name. */
MsrcBuilder *msrc_builder_new(const char *name);
void msrc_builder_free(MsrcBuilder *builder);

/* These three end the current statement. The values go up to a NULL. */
void msrc_builder_add_enum(MsrcBuilder *builder, const char *name, const char *const *values);
void msrc_builder_add_predicate(MsrcBuilder *builder, const char *name, const MsrcField *fields,
                                size_t arity);
/* Any whole statements, such as `const` and `shared`. */
void msrc_builder_add_text(MsrcBuilder *builder, const char *statements);

/* Starts a statement or a clause, which the calls below fill in. The label may be NULL. */
void msrc_builder_begin(MsrcBuilder *builder, MsrcPart part, const char *label);
/* Adds an atom to the pattern, or to the left side. */
void msrc_builder_match(MsrcBuilder *builder, MsrcAtom atom);
/* Adds an atom to the right side of a rule or of an `each`. */
void msrc_builder_produce(MsrcBuilder *builder, MsrcAtom atom);
/* Adds a conjunct to the formula. */
void msrc_builder_require(MsrcBuilder *builder, const char *formula);
/* The statement's `with` and `fresh`. */
void msrc_builder_set_sort(MsrcBuilder *builder, const char *variable, const char *sort);
void msrc_builder_set_fresh(MsrcBuilder *builder, const char *variable);

/* The model so far, which is checked as a file would be. Messages show each statement as a line of
 * .msr text. This ends the current statement, and the builder may then go on. */
MsrcModel *msrc_builder_finish(MsrcBuilder *builder, const MsrcOptions *options, GError **error);

/* Walking a model of any format. A name is NULL past the last. */

const char *msrc_model_rule_name(const MsrcModel *model, size_t rule);
const char *msrc_model_predicate_name(const MsrcModel *model, size_t predicate);
size_t msrc_model_arity(const MsrcModel *model, size_t predicate);
MsrcField msrc_model_field(const MsrcModel *model, size_t predicate, size_t field);

/* Walking evidence. What these return does not depend on any handle. */

/* Each atom has its `arguments`, by position, and at least one copy. */
typedef struct {
  const MsrcAtom *atoms;
  size_t n_atoms;
} MsrcMultiset;

/* The configuration after the step. Equal atoms are copies of one. */
MsrcMultiset *msrc_trace_multiset(const MsrcTrace *trace, size_t step);
void msrc_multiset_free(MsrcMultiset *multiset);
/* The variables that msrc_trace_binding knows at that step, as a vector for g_strfreev. */
char **msrc_trace_variables(const MsrcTrace *trace, size_t step);

typedef struct {
  MsrcPart part;        /* MSRC_PART_NEVER or MSRC_PART_BOUND */
  const char *text;     /* the whole statement */
  MsrcMultiset pattern; /* a bound has neither this nor absences */
  MsrcMultiset absences;
  const char *formula; /* over the pattern's variables, or over counts and sums; may be "true" */
} MsrcLemma;

typedef struct {
  const MsrcLemma *lemmas;
  size_t n_lemmas;
} MsrcInvariant;

/* The lemmas of a certificate, such as that of msrc_check_certificate. This does not check them. */
MsrcInvariant *msrc_invariant_read(MsrcModel *model, const MsrcSource *certificate, GError **error);
void msrc_invariant_free(MsrcInvariant *invariant);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsrcBuilder, msrc_builder_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsrcMultiset, msrc_multiset_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsrcInvariant, msrc_invariant_free)

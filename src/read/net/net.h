/* Nets as models: a place is a predicate without arguments, and a token is one of its atoms. */
#pragma once

#include "model/model.h"
#include "read/scanner.h"

/* The most that a file may write. One more is still a number of copies. */
#define MAX_TOKENS (MAX_COPIES - 1)
#define UNBOUNDED INT64_MAX

/* Both ends are included. */
typedef struct {
  PredicateId place;
  Copies least;
  Copies most; /* may be UNBOUNDED */
} Range;

/* A conjunction of ranges, on distinct places. */
typedef struct {
  const Range *ranges;
  uint32_t n_ranges;
  Span span;
} Box;

/* The parts of the next rule. */
typedef struct {
  Model *model;
  GArray *left;   /* of Count */
  GArray *right;  /* of Count */
  GArray *unless; /* of UnlessClause */
  GArray *each;   /* of EachClause */
} NetBuilder;

NetBuilder net_builder_new(Model *model);
void net_builder_clear(NetBuilder *builder);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NetBuilder, net_builder_clear)

/* Names must be distinct, and in the model's arena. */
PredicateId net_add_place(Model *model, const char *name, Span span);
/* `rule12`, in the model's arena. */
const char *net_numbered_name(Model *model, const char *prefix, uint32_t number);

void net_take(NetBuilder *builder, PredicateId place, Copies copies);
void net_give(NetBuilder *builder, PredicateId place, Copies copies);
/* The rule fires only within the range, and takes its least number of tokens. */
void net_take_range(NetBuilder *builder, Range range);
/* All tokens of `from` that the rule does not take go to `to`, or vanish if it is NO_PREDICATE. */
void net_move(NetBuilder *builder, PredicateId from, PredicateId to);
/* Adds the rule whose parts were given since the last one. */
void net_finish_rule(NetBuilder *builder, const char *name, Span span);

/* That a `nat` variable lies in the range. */
const Formula *net_range_formula(const Scope *scope, Variable tokens, Range range);
/* Sorts an array of Range, and adds up those on one place. */
Box net_sum_ranges(Arena *arena, GArray *ranges, Span span);

/* The number of `initial` statements that a box takes, up to UINT32_MAX. */
uint32_t net_count_initials(Box box);
/* Places that the box leaves out start empty. */
void net_add_initials(Model *model, Box box);

/* Adds the property `target`, that nothing in the pattern is reachable. */
void net_add_target_pattern(Model *model, Pattern pattern, Span span);
/* The same for a union of boxes. Unless one pattern
 * says so, each box gets a rule `target1`, `target2`, ... that marks a new place `target`. */
void net_add_target(NetBuilder *builder, const Box *boxes, uint32_t n_boxes);

/* Skips the decimal digits that come next. Reports a number above MAX_TOKENS, and returns false. */
bool net_scan_number(Scanner *scanner, Copies *number, Diagnostics *diagnostics);

#include "read/net/net.h"

#include <inttypes.h>
#include <stdckdint.h>
#include <string.h>

#define TARGET "target"
constexpr int MAX_DIGITS_OF_INDEX = 10;

NetBuilder net_builder_new(Model *model) {
  return (NetBuilder){.model = model,
                      .left = g_array_new(FALSE, FALSE, sizeof(Count)),
                      .right = g_array_new(FALSE, FALSE, sizeof(Count)),
                      .unless = g_array_new(FALSE, FALSE, sizeof(UnlessClause)),
                      .each = g_array_new(FALSE, FALSE, sizeof(EachClause))};
}

void net_builder_clear(NetBuilder *builder) {
  g_array_unref(builder->left);
  g_array_unref(builder->right);
  g_array_unref(builder->unless);
  g_array_unref(builder->each);
}

PredicateId net_add_place(Model *model, const char *name, Span span) {
  return model_add_predicate(model, (Predicate){.name = name, .span = span})->id;
}

/* A large net has so many of these that printf would show in its time. */
const char *net_numbered_name(Model *model, const char *prefix, uint32_t number) {
  char digits[MAX_DIGITS_OF_INDEX + 1] = {};
  char *first = digits + MAX_DIGITS_OF_INDEX;
  do
    *--first = (char)('0' + number % 10);
  while ((number /= 10) != 0);
  char *name = ARENA_NEW(model->arena, char, strlen(prefix) + strlen(first) + 1);
  g_stpcpy(g_stpcpy(name, prefix), first);
  return name;
}

static void append_count(GArray *counts, PredicateId place, Copies copies) {
  Count count = {place, copies};
  if (copies != 0)
    g_array_append_val(counts, count);
}

/* Empties the array. */
static Multiset take_multiset(Model *model, GArray *counts) {
  Multiset multiset =
      multiset_new(model->arena, (const Count *)counts->data, counts->len, nullptr, 0);
  g_array_set_size(counts, 0);
  return multiset;
}

static Scope empty_scope(const Model *model) {
  return (Scope){.arena = model->arena};
}

static Atom token_of(const Model *model, PredicateId place) {
  return (Atom){.predicate = place == NO_PREDICATE ? nullptr : model_predicate(model, place)};
}

void net_take(NetBuilder *builder, PredicateId place, Copies copies) {
  append_count(builder->left, place, copies);
}

void net_give(NetBuilder *builder, PredicateId place, Copies copies) {
  append_count(builder->right, place, copies);
}

void net_take_range(NetBuilder *builder, Range range) {
  net_take(builder, range.place, range.least);
  if (range.most == UNBOUNDED)
    return;
  Count excess = {range.place, range.most - range.least + 1};
  UnlessClause clause = {.scope = empty_scope(builder->model),
                         .pattern = multiset_new(builder->model->arena, &excess, 1, nullptr, 0),
                         .formula = &formula_true};
  g_array_append_val(builder->unless, clause);
}

void net_move(NetBuilder *builder, PredicateId from, PredicateId to) {
  if (from == to)
    return;
  EachClause clause = {.scope = empty_scope(builder->model),
                       .from = token_of(builder->model, from),
                       .to = token_of(builder->model, to),
                       .formula = &formula_true};
  g_array_append_val(builder->each, clause);
}

void net_finish_rule(NetBuilder *builder, const char *name, Span span) {
  Model *model = builder->model;
  Rule rule = {.name = name,
               .span = span,
               .scope = empty_scope(model),
               .left = take_multiset(model, builder->left),
               .right = take_multiset(model, builder->right),
               .formula = &formula_true,
               .n_unless = builder->unless->len,
               .n_each = builder->each->len};
  if (rule.n_unless + rule.n_each > 0) {
    rule.unless = ARENA_COPY(model->arena, UnlessClause, builder->unless->data, rule.n_unless);
    rule.each = ARENA_COPY(model->arena, EachClause, builder->each->data, rule.n_each);
    g_array_set_size(builder->unless, 0);
    g_array_set_size(builder->each, 0);
  }
  model_add_rule(model, rule);
}

const Formula *net_range_formula(const Scope *scope, Variable tokens, Range range) {
  Term value = term_of_variable(scope->arena, tokens);
  Term least = term_of_constant(number_from_int(range.least));
  if (range.least == range.most)
    return formula_compare(scope, value, RELATION_EQUAL, least);
  const Formula *from_below =
      range.least == 0 ? &formula_true : formula_compare(scope, least, RELATION_AT_MOST, value);
  if (range.most == UNBOUNDED)
    return from_below;
  Term most = term_of_constant(number_from_int(range.most));
  return formula_and(scope->arena, from_below,
                     formula_compare(scope, value, RELATION_AT_MOST, most));
}

static int compare_places(gconstpointer a, gconstpointer b) {
  PredicateId x = ((const Range *)a)->place;
  PredicateId y = ((const Range *)b)->place;
  return (x > y) - (x < y);
}

static Copies add_limits(Copies a, Copies b) {
  Copies sum;
  return ckd_add(&sum, a, b) ? UNBOUNDED : sum;
}

Box net_sum_ranges(Arena *arena, GArray *ranges, Span span) {
  g_array_sort(ranges, compare_places);
  Range *sums = ARENA_NEW(arena, Range, ranges->len);
  uint32_t n_sums = 0;
  for (uint32_t i = 0; i < ranges->len; i++) {
    Range range = g_array_index(ranges, Range, i);
    if (n_sums == 0 || sums[n_sums - 1].place != range.place)
      n_sums++;
    Range *sum = &sums[n_sums - 1];
    *sum = (Range){range.place, add_limits(sum->least, range.least),
                   add_limits(sum->most, range.most)};
  }
  return (Box){sums, n_sums, span};
}

/* How many values an `initial` statement must be chosen for: a star covers an unbounded range. */
static uint64_t width_of(Range range) {
  return range.most == UNBOUNDED ? 1 : (uint64_t)(range.most - range.least) + 1;
}

uint32_t net_count_initials(Box box) {
  uint32_t product = 1;
  for (uint32_t i = 0; i < box.n_ranges; i++) {
    if (ckd_mul(&product, product, width_of(box.ranges[i])))
      return UINT32_MAX;
  }
  return product;
}

void net_add_initials(Model *model, Box box) {
  g_autoptr(GArray) stars = g_array_new(FALSE, FALSE, sizeof(Star));
  for (uint32_t i = 0; i < box.n_ranges; i++) {
    if (box.ranges[i].most != UNBOUNDED)
      continue;
    Star star = {.scope = empty_scope(model),
                 .atom = token_of(model, box.ranges[i].place),
                 .formula = &formula_true};
    g_array_append_val(stars, star);
  }
  g_autoptr(GArray) counts = g_array_new(FALSE, FALSE, sizeof(Count));
  for (uint32_t choice = 0, n_choices = net_count_initials(box); choice < n_choices; choice++) {
    uint64_t digits = choice;
    for (const Range *range = box.ranges; range < box.ranges + box.n_ranges; range++) {
      append_count(counts, range->place, range->least + (Copies)(digits % width_of(*range)));
      digits /= width_of(*range);
    }
    model_add_initial(model, (Initial){.span = box.span,
                                       .scope = empty_scope(model),
                                       .multiset = take_multiset(model, counts),
                                       .formula = &formula_true,
                                       .stars = (const Star *)stars->data,
                                       .n_stars = stars->len});
  }
}

static bool is_pattern(Box box) {
  return net_count_initials(box) == 1;
}

void net_add_target_pattern(Model *model, Pattern pattern, Span span) {
  model_add_property(
      model, (Property){.kind = PROPERTY_UNSAFE, .name = TARGET, .span = span, .pattern = pattern});
}

static void add_single_box(NetBuilder *builder, Box box) {
  Model *model = builder->model;
  Kind *absences = ARENA_NEW(model->arena, Kind, box.n_ranges);
  uint32_t n_absences = 0;
  for (const Range *range = box.ranges; range < box.ranges + box.n_ranges; range++) {
    net_take(builder, range->place, range->least);
    if (range->most != UNBOUNDED)
      absences[n_absences++] = (Kind){.predicate = model_predicate(model, range->place)};
  }
  Pattern pattern = pattern_new(empty_scope(model), take_multiset(model, builder->left),
                                &formula_true, absences, n_absences);
  net_add_target_pattern(model, pattern, box.span);
}

void net_add_target(NetBuilder *builder, const Box *boxes, uint32_t n_boxes) {
  if (n_boxes == 1 && is_pattern(boxes[0])) {
    add_single_box(builder, boxes[0]);
    return;
  }
  g_assert(model_find_predicate(builder->model, TARGET) == nullptr);
  Range goal = {net_add_place(builder->model, TARGET, boxes[0].span), 1, UNBOUNDED};
  /* The tokens are put back, so that a trace ends in the box and every linear invariant stays. */
  for (uint32_t i = 0; i < n_boxes; i++) {
    for (uint32_t j = 0; j < boxes[i].n_ranges; j++) {
      net_take_range(builder, boxes[i].ranges[j]);
      net_give(builder, boxes[i].ranges[j].place, boxes[i].ranges[j].least);
    }
    net_give(builder, goal.place, 1);
    net_finish_rule(builder, net_numbered_name(builder->model, TARGET, i + 1), boxes[i].span);
  }
  add_single_box(builder, (Box){&goal, 1, boxes[0].span});
}

bool net_scan_number(Scanner *scanner, Copies *number, Diagnostics *diagnostics) {
  uint32_t start = scanner->offset;
  Copies value = 0;
  for (; g_ascii_isdigit(*scanner_rest(scanner)); scanner->offset++)
    value = MIN(value, MAX_COPIES) * 10 + (*scanner_rest(scanner) - '0');
  *number = value;
  if (value > MAX_TOKENS)
    diagnostics_error(diagnostics, scanner_span(scanner, start),
                      "this number is above the limit of %" PRId64, MAX_TOKENS);
  return value <= MAX_TOKENS;
}

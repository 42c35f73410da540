/* Nodes, variables and sites. */
#include "read/c/lowering.h"

constexpr int MAX_NODES = 60000;
constexpr int MAX_DEPTH = 3000;
constexpr int MAX_TRIED_TEMPORARIES = 32;

Lowering lowering_new(const CUnit *unit, const ProgramOptions *options, Arena *arena,
                      Diagnostics *diagnostics) {
  return (Lowering){.arena = arena,
                    .diagnostics = diagnostics,
                    .unit = unit,
                    .options = options,
                    .sites = g_ptr_array_new(),
                    .sites_by_place =
                        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr),
                    .is_summarised = ARENA_NEW(arena, bool, unit->n_functions),
                    .ranges = g_array_new(false, false, sizeof(Interval)),
                    .temporaries = g_array_new(false, false, sizeof(Variable))};
}

void lowering_clear(Lowering *lowering) {
  g_ptr_array_unref(lowering->sites);
  g_hash_table_unref(lowering->sites_by_place);
  g_array_unref(lowering->ranges);
  g_array_unref(lowering->temporaries);
}

void lowering_fail(Lowering *lowering, Span span, const char *format, ...) {
  if (lowering->has_failed)
    return;
  lowering->has_failed = true;
  va_list arguments;
  va_start(arguments, format);
  diagnostics_verror(lowering->diagnostics, span, format, arguments);
  va_end(arguments);
}

bool lowering_descend(Lowering *lowering, Span span) {
  if (lowering->depth >= MAX_DEPTH)
    lowering_fail(lowering, span, "with its callers, this is nested more than %d deep", MAX_DEPTH);
  if (lowering->n_nodes > MAX_NODES)
    lowering_fail(lowering, lowering->routine->function->span,
                  "with the bodies that it calls, '%s' has more than %d steps; give them contracts",
                  lowering->routine->function->name, MAX_NODES);
  lowering->depth += !lowering->has_failed;
  return !lowering->has_failed;
}

static Variable add_variable(Lowering *lowering, const char *name, Interval range) {
  g_array_append_val(lowering->ranges, range);
  return scope_add(&lowering->routine->scope, name, &sort_int);
}

static bool same_limit(Limit a, Limit b) {
  return a.is_finite == b.is_finite && (!a.is_finite || number_equal(a.value, b.value));
}

/* Each path has a value for every variable, so a long function must not have ever more of them. */
static Variable take_temporary(Lowering *lowering, Interval range) {
  GArray *all = lowering->temporaries;
  const guint first = lowering->n_taken++;
  const guint end = MIN(all->len, first + MAX_TRIED_TEMPORARIES);
  guint index = first;
  for (; index < end; index++) {
    const Interval own =
        g_array_index(lowering->ranges, Interval, g_array_index(all, Variable, index));
    if (same_limit(own.low, range.low) && same_limit(own.high, range.high))
      break;
  }
  if (index == end) {
    index = all->len;
    g_array_append_vals(all, &(Variable){add_variable(lowering, nullptr, range)}, 1);
  }
  Variable *items = (Variable *)all->data;
  const Variable taken = items[index];
  items[index] = items[first];
  return items[first] = taken;
}

Variable lowering_variable(Lowering *lowering, const char *name, Interval range) {
  return name != nullptr ? add_variable(lowering, name, range) : take_temporary(lowering, range);
}

Term lowering_term(const Lowering *lowering, Variable variable) {
  return term_of_variable(lowering->arena, variable);
}

const Site *lowering_site(Lowering *lowering, SiteKind kind, Span span) {
  char *place =
      g_strdup_printf("%d %u", kind, kind == SITE_OVERFLOW ? span_line(span).offset : span.offset);
  Site *site = g_hash_table_lookup(lowering->sites_by_place, place);
  if (site == nullptr) {
    site = ARENA_NEW(lowering->arena, Site, 1);
    *site = (Site){.kind = kind, .span = span};
    g_ptr_array_add(lowering->sites, site);
  }
  g_hash_table_insert(lowering->sites_by_place, place, site);
  return site;
}

Node *label_node(Lowering *lowering) {
  lowering->n_nodes++;
  return ARENA_NEW(lowering->arena, Node, 1);
}

void emit(Lowering *lowering, Node node) {
  node.next = label_node(lowering);
  *lowering->cursor = node;
  lowering->cursor = node.next;
}

void emit_line(Lowering *lowering, Span span) {
  emit(lowering, (Node){NODE_LINE, .span = span});
}

void emit_assignment(Lowering *lowering, Variable target, Term term) {
  emit(lowering, (Node){NODE_ASSIGN, .target = target, .term = term});
}

void emit_choice(Lowering *lowering, Variable target, Interval range, Span span) {
  emit(lowering, (Node){NODE_CHOOSE, span, .target = target, .range = range});
}

void emit_check(Lowering *lowering, SiteKind kind, Span span, const Formula *formula) {
  emit(lowering,
       (Node){NODE_CHECK, span, .formula = formula, .site = lowering_site(lowering, kind, span)});
}

void emit_jump(Lowering *lowering, Node *label) {
  lowering->cursor->next = label;
  lowering->cursor = label_node(lowering);
}

void emit_branch(Lowering *lowering, const Formula *formula, Node *if_true, Node *if_false) {
  if (formula != &formula_true && formula != &formula_false)
    *lowering->cursor = (Node){NODE_BRANCH, .other = if_false, .formula = formula};
  emit_jump(lowering, formula == &formula_false ? if_false : if_true);
}

void emit_label(Lowering *lowering, Node *label) {
  emit_jump(lowering, label);
  label->next = lowering->cursor;
}

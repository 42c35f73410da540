#include "model/key.h"

#include "base/hash.h"

/* The one value that its definition leaves to the variable, or null. */
static const Number *constant_of(const Scope *scope, Variable variable) {
  const Term *definition = scope->variables[variable].definition;
  const bool is_fixed = definition != nullptr && definition->size == 0 &&
                        sort_contains(scope_sort(scope, variable), definition->constant);
  return is_fixed ? &definition->constant : nullptr;
}

static bool keys_plainly_differ(const Scope *scope, Atom a, Atom b) {
  for (uint32_t i = 0; i < a.predicate->arity; i++) {
    const Number *x = constant_of(scope, a.arguments[i]);
    const Number *y = constant_of(scope, b.arguments[i]);
    if (a.predicate->fields[i].is_key && x != nullptr && y != nullptr && !number_equal(*x, *y))
      return true;
  }
  return false;
}

const Formula *keys_differ(const Scope *scope, Atom a, Atom b) {
  if (a.predicate != b.predicate || !predicate_has_key(a.predicate) ||
      keys_plainly_differ(scope, a, b))
    return &formula_true;
  Arena *arena = scope->arena;
  const Formula *differ = &formula_false;
  for (uint32_t i = 0; i < a.predicate->arity; i++)
    if (a.predicate->fields[i].is_key)
      differ =
          formula_or(arena, differ,
                     formula_compare(scope, term_of_variable(arena, a.arguments[i]),
                                     RELATION_UNEQUAL, term_of_variable(arena, b.arguments[i])));
  return differ;
}

const Formula *key_is_new(const Scope *scope, Atom atom, const Atom *others, uint32_t n_others) {
  if (!predicate_has_key(atom.predicate))
    return &formula_true;
  g_autofree const Formula **parts = g_new(const Formula *, n_others);
  for (uint32_t i = 0; i < n_others; i++)
    parts[i] = keys_differ(scope, atom, others[i]);
  return formula_all(scope->arena, parts, n_others);
}

const Formula *keys_are_unique(const Scope *scope, const Atom *atoms, uint32_t n_atoms) {
  g_autofree const Formula **parts = g_new(const Formula *, n_atoms);
  for (uint32_t i = 0; i < n_atoms; i++)
    parts[i] = key_is_new(scope, atoms[i], atoms, i);
  return formula_all(scope->arena, parts, n_atoms);
}

static guint hash_key(gconstpointer ground_atom) {
  const GroundAtom *atom = ground_atom;
  guint hash = atom->predicate->id;
  for (uint32_t i = 0; i < atom->predicate->arity; i++)
    if (atom->predicate->fields[i].is_key)
      hash = hash_mix(hash, (uint64_t)atom->values[i].word);
  return hash;
}

bool ground_keys_are_equal(const GroundAtom *a, const GroundAtom *b) {
  bool are_equal = a->predicate == b->predicate;
  for (uint32_t i = 0; are_equal && i < a->predicate->arity; i++)
    are_equal = !a->predicate->fields[i].is_key || number_equal(a->values[i], b->values[i]);
  return are_equal;
}

static gboolean equal_keys(gconstpointer a, gconstpointer b) {
  return ground_keys_are_equal(a, b);
}

bool configuration_has_unique_keys(const Configuration *configuration) {
  g_autoptr(GHashTable) seen = g_hash_table_new(hash_key, equal_keys);
  for (uint32_t i = 0; i < configuration->n_atoms; i++) {
    const GroundAtom *atom = &configuration->atoms[i];
    if (predicate_has_key(atom->predicate) && !g_hash_table_add(seen, (GroundAtom *)atom))
      return false;
  }
  return true;
}

static bool carries_key(Atom from, Atom to) {
  bool carries = from.predicate == to.predicate;
  for (uint32_t i = 0; carries && i < to.predicate->arity; i++)
    carries = !to.predicate->fields[i].is_key || from.arguments[i] == to.arguments[i];
  return carries;
}

/* Atoms with keys that a step produces. */
typedef struct {
  Atom *carried; /* each has the key of a consumed atom of its own */
  Atom *fresh;
  uint32_t n_carried;
  uint32_t n_fresh;
} Products;

static Products sort_right_side(const Rule *rule) {
  Arena *arena = rule->scope.arena;
  Products products = {.carried = ARENA_NEW(arena, Atom, rule->right.n_atoms),
                       .fresh = ARENA_NEW(arena, Atom, rule->right.n_atoms)};
  g_autofree bool *is_spent = g_new0(bool, rule->left.n_atoms);
  for (uint32_t i = 0; i < rule->right.n_atoms; i++) {
    const Atom atom = rule->right.atoms[i];
    if (!predicate_has_key(atom.predicate))
      continue;
    uint32_t left = 0;
    while (left < rule->left.n_atoms &&
           (is_spent[left] || !carries_key(rule->left.atoms[left], atom)))
      left++;
    if (left == rule->left.n_atoms) {
      products.fresh[products.n_fresh++] = atom;
    } else {
      is_spent[left] = true;
      products.carried[products.n_carried++] = atom;
    }
  }
  return products;
}

/* A blocker that is being built on one or two bystanders. */
typedef struct {
  Blocker blocker;
  const Broadcast *fates[2];
  Term *terms[2]; /* for the variables of each fate's scope */
} Clash;

static void add_locals(Clash *clash, uint32_t side, Variable first, Variable end) {
  Scope *scope = &clash->blocker.scope;
  for (Variable v = first; v < end; v++) {
    const VariableInfo *info = &clash->fates[side]->scope.variables[v];
    const Variable local = scope_add(scope, info->name, info->sort);
    clash->terms[side][v] = term_of_variable(scope->arena, local);
    if (info->definition != nullptr) {
      const Term definition = term_substitute(scope->arena, *info->definition, clash->terms[side]);
      scope->variables[local].definition = ARENA_COPY(scope->arena, Term, &definition, 1);
    }
  }
}

static Atom clash_atom(const Clash *clash, uint32_t side, Atom atom) {
  Variable *arguments = ARENA_NEW(clash->blocker.scope.arena, Variable, atom.predicate->arity);
  for (uint32_t i = 0; i < atom.predicate->arity; i++)
    arguments[i] = term_as_variable(clash->terms[side][atom.arguments[i]]);
  return (Atom){atom.predicate, arguments};
}

static const Formula *clash_formula(const Clash *clash, uint32_t side, const Formula *formula) {
  return formula_substitute(&clash->blocker.scope, formula, clash->terms[side]);
}

/* The second fate may be null. */
static Clash clash_new(const Rule *rule, const Broadcast *first, const Broadcast *second) {
  Arena *arena = rule->scope.arena;
  const Variable n_shared = rule->scope.size;
  const uint32_t n_sides = second == nullptr ? 1 : 2;
  Clash clash = {.blocker = {.scope = scope_extend(arena, &rule->scope),
                             .definition = &formula_true,
                             .blocks = &formula_false},
                 .fates = {first, second}};
  Atom atoms[2];
  Count counts[2];
  uint32_t n_atoms = 0;
  uint32_t n_counts = 0;
  for (uint32_t side = 0; side < n_sides; side++) {
    const Atom from = clash.fates[side]->from;
    clash.terms[side] = ARENA_NEW(arena, Term, clash.fates[side]->scope.size);
    for (Variable v = 0; v < n_shared; v++)
      clash.terms[side][v] = term_of_variable(arena, v);
    add_locals(&clash, side, n_shared, n_shared + from.predicate->arity);
    if (from.predicate->arity == 0)
      counts[n_counts++] = (Count){from.predicate->id, 1};
    else
      atoms[n_atoms++] = clash_atom(&clash, side, from);
  }
  clash.blocker.pattern = multiset_new(arena, counts, n_counts, atoms, n_atoms);
  for (uint32_t side = 0; side < n_sides; side++) {
    const Broadcast *fate = clash.fates[side];
    add_locals(&clash, side, n_shared + fate->from.predicate->arity, fate->scope.size);
    clash.blocker.definition =
        formula_and(arena, clash.blocker.definition, clash_formula(&clash, side, fate->definition));
  }
  return clash;
}

static void block_if(Clash *clash, const Formula *when, const Formula *unless) {
  Arena *arena = clash->blocker.scope.arena;
  clash->blocker.blocks = formula_or(arena, clash->blocker.blocks,
                                     formula_and(arena, when, formula_not(arena, unless)));
}

static void clash_finish(Clash *clash, GArray *blockers) {
  clash->blocker.passes = formula_not(clash->blocker.scope.arena, clash->blocker.blocks);
  if (clash->blocker.blocks != &formula_false)
    g_array_append_val(blockers, clash->blocker);
}

static bool has_key(const Outcome *outcome) {
  return outcome->to.predicate != nullptr && predicate_has_key(outcome->to.predicate);
}

static bool makes_new_key(const Broadcast *fate, const Outcome *outcome) {
  return has_key(outcome) && !carries_key(fate->from, outcome->to);
}

static bool any_makes_new_key(const Broadcast *fate) {
  for (uint32_t i = 0; i < fate->n_outcomes; i++)
    if (makes_new_key(fate, &fate->outcomes[i]))
      return true;
  return false;
}

static void block_clash_with_right(const Rule *rule, const Broadcast *fate,
                                   const Products *products, GArray *blockers) {
  if (products->n_fresh == 0 && !any_makes_new_key(fate))
    return;
  Clash clash = clash_new(rule, fate, nullptr);
  const Scope *scope = &clash.blocker.scope;
  for (const Outcome *at = fate->outcomes; at < fate->outcomes + fate->n_outcomes; at++) {
    if (!has_key(at))
      continue;
    const Atom to = clash_atom(&clash, 0, at->to);
    const Formula *when = clash_formula(&clash, 0, at->when);
    block_if(&clash, when, key_is_new(scope, to, products->fresh, products->n_fresh));
    if (makes_new_key(fate, at))
      block_if(&clash, when, key_is_new(scope, to, products->carried, products->n_carried));
  }
  clash_finish(&clash, blockers);
}

static void block_clash_of_two(const Rule *rule, const Broadcast *first, const Broadcast *second,
                               GArray *blockers) {
  if (!any_makes_new_key(first) && !any_makes_new_key(second))
    return;
  Clash clash = clash_new(rule, first, second);
  for (const Outcome *a = first->outcomes; a < first->outcomes + first->n_outcomes; a++)
    for (const Outcome *b = second->outcomes; b < second->outcomes + second->n_outcomes; b++)
      if (a->to.predicate == b->to.predicate &&
          (makes_new_key(first, a) || makes_new_key(second, b)))
        block_if(&clash,
                 formula_and(rule->scope.arena, clash_formula(&clash, 0, a->when),
                             clash_formula(&clash, 1, b->when)),
                 keys_differ(&clash.blocker.scope, clash_atom(&clash, 0, a->to),
                             clash_atom(&clash, 1, b->to)));
  clash_finish(&clash, blockers);
}

/* Adds, unless the predicate has a fate, that its bystanders stay. */
static void add_staying(const Rule *rule, const Predicate *predicate, GArray *fates) {
  for (guint i = 0; i < fates->len; i++)
    if (g_array_index(fates, Broadcast, i).from.predicate == predicate)
      return;
  const Broadcast staying = rule_compile_staying(rule, predicate);
  g_array_append_val(fates, staying);
}

/* What becomes of the bystanders that may end up beside a new key. */
static GArray *list_fates(const Rule *rule, const Products *products) {
  GArray *fates = g_array_new(false, false, sizeof(Broadcast));
  g_array_append_vals(fates, rule->broadcasts, rule->n_broadcasts);
  for (uint32_t i = 0; i < products->n_fresh; i++)
    add_staying(rule, products->fresh[i].predicate, fates);
  for (const Broadcast *fate = rule->broadcasts; fate < rule->broadcasts + rule->n_broadcasts;
       fate++)
    for (uint32_t i = 0; i < fate->n_outcomes; i++)
      if (makes_new_key(fate, &fate->outcomes[i]))
        add_staying(rule, fate->outcomes[i].to.predicate, fates);
  return fates;
}

static const Formula *fresh_keys_are_new(const Scope *scope, const Products *products) {
  g_autofree const Formula **parts = g_new(const Formula *, products->n_fresh + 1);
  for (uint32_t i = 0; i < products->n_fresh; i++)
    parts[i] = key_is_new(scope, products->fresh[i], products->carried, products->n_carried);
  parts[products->n_fresh] = keys_are_unique(scope, products->fresh, products->n_fresh);
  return formula_all(scope->arena, parts, products->n_fresh + 1);
}

void rule_keep_keys(Rule *rule) {
  Arena *arena = rule->scope.arena;
  if (rule->right.n_atoms == 0 && rule->n_broadcasts == 0)
    return;
  const Products products = sort_right_side(rule);
  if (products.n_fresh > 0)
    rule->guard = formula_and(arena, rule->guard, fresh_keys_are_new(&rule->scope, &products));
  g_autoptr(GArray) fates = list_fates(rule, &products);
  g_autoptr(GArray) blockers = g_array_new(false, false, sizeof(Blocker));
  g_array_append_vals(blockers, rule->blockers, rule->n_unless);
  bool makes_keys = false;
  for (guint i = 0; i < fates->len; i++)
    makes_keys |= any_makes_new_key(&g_array_index(fates, Broadcast, i));
  for (guint i = 0; i < fates->len; i++) {
    const Broadcast *fate = &g_array_index(fates, Broadcast, i);
    block_clash_with_right(rule, fate, &products, blockers);
    for (guint j = 0; makes_keys && j <= i; j++)
      block_clash_of_two(rule, &g_array_index(fates, Broadcast, j), fate, blockers);
  }
  rule->n_implied = blockers->len - rule->n_unless;
  if (rule->n_implied > 0)
    rule->blockers = ARENA_COPY(arena, Blocker, blockers->data, blockers->len);
  rule->n_unless = blockers->len;
}

#include "upward/preimage.h"

#include "model/key.h"
#include "model/step.h"

typedef struct {
  const Formula *formula;
  const Variable *renaming;
} Condition;

Preimage *preimage_new() {
  Preimage *preimage = g_new(Preimage, 1);
  *preimage = (Preimage){.arena = arena_new(),
                         .counts = g_array_new(false, false, sizeof(Count)),
                         .atoms = g_array_new(false, false, sizeof(Atom)),
                         .absences = g_array_new(false, false, sizeof(Kind)),
                         .copies = g_array_new(false, false, sizeof(Atom)),
                         .sorts = g_ptr_array_new(),
                         .conditions = g_array_new(false, false, sizeof(Condition))};
  return preimage;
}

void preimage_free(Preimage *preimage) {
  arena_free(preimage->arena);
  g_array_unref(preimage->counts);
  g_array_unref(preimage->atoms);
  g_array_unref(preimage->absences);
  g_array_unref(preimage->copies);
  g_ptr_array_unref(preimage->sorts);
  g_array_unref(preimage->conditions);
  g_free(preimage);
}

static const Rule *rule_of(const Preimage *preimage) {
  return preimage->overlap->producer->rule;
}

/* The predicate that the bystanders had; null for the right side and for stars. */
static const Predicate *predicate_before(const Provenance *provenance) {
  if (provenance->right_atom != NO_ATOM)
    return nullptr;
  return provenance->broadcast == nullptr ? provenance->predicate
                                          : provenance->broadcast->from.predicate;
}

void preimage_start(Preimage *preimage, const Overlap *overlap) {
  preimage->overlap = overlap;
  const Multiset *left = &rule_of(preimage)->left;
  g_array_set_size(preimage->counts, left->n_counts + overlap->n_provenances);
  Count *counts = (Count *)preimage->counts->data;
  uint32_t size = 0;
  for (; size < left->n_counts; size++)
    counts[size] = left->counts[size];
  for (uint32_t i = 0; i < overlap->n_provenances; i++) {
    const Predicate *predicate = predicate_before(&overlap->provenances[i]);
    if (predicate != nullptr && predicate->arity == 0)
      counts[size++] = (Count){predicate->id, overlap->provenances[i].copies};
  }
  g_array_set_size(preimage->counts, counts_normalise(counts, size));
}

static Variable add_variable(Preimage *preimage, const Sort *sort) {
  g_ptr_array_add(preimage->sorts, (Sort *)sort);
  return rule_of(preimage)->scope.size + preimage->sorts->len - 1;
}

static void require(Preimage *preimage, const Formula *formula, const Variable *renaming) {
  const Condition condition = {formula, renaming};
  if (formula != &formula_true)
    g_array_append_val(preimage->conditions, condition);
}

static Atom add_atom(Preimage *preimage, const Predicate *predicate) {
  Variable *arguments = ARENA_NEW(preimage->arena, Variable, predicate->arity);
  for (uint32_t i = 0; i < predicate->arity; i++)
    arguments[i] = add_variable(preimage, predicate->fields[i].sort);
  const Atom atom = {predicate, arguments};
  g_array_append_val(preimage->atoms, atom);
  return atom;
}

/* A renaming of a clause's scope. Its locals from `first_fresh` on get new variables, and those
 * before are left to the caller. */
static Variable *enter_clause(Preimage *preimage, const Scope *scope, Variable first_fresh) {
  Variable *renaming = ARENA_NEW(preimage->arena, Variable, scope->size);
  for (Variable v = 0; v < scope->size; v++)
    renaming[v] = v < first_fresh ? v : add_variable(preimage, scope_sort(scope, v));
  return renaming;
}

static Atom rename_atom(Arena *arena, Atom atom, const Variable *renaming) {
  Variable *arguments = ARENA_NEW(arena, Variable, atom.predicate->arity);
  for (uint32_t i = 0; i < atom.predicate->arity; i++)
    arguments[i] = renaming[atom.arguments[i]];
  return (Atom){atom.predicate, arguments};
}

/* An initial statement says this of all its atoms but the copies of its stars. */
static void require_new_key(Preimage *preimage, Atom copy) {
  const uint32_t arity = copy.predicate->arity;
  for (guint i = 0; predicate_has_key(copy.predicate) && i < preimage->copies->len; i++) {
    const Atom earlier = g_array_index(preimage->copies, Atom, i);
    if (earlier.predicate != copy.predicate)
      continue;
    Scope scope = {.arena = preimage->arena};
    const Atom first = atom_with_fresh_arguments(&scope, copy.predicate);
    const Atom second = atom_with_fresh_arguments(&scope, copy.predicate);
    Variable *renaming = ARENA_NEW(preimage->arena, Variable, scope.size);
    for (uint32_t j = 0; j < arity; j++) {
      renaming[first.arguments[j]] = earlier.arguments[j];
      renaming[second.arguments[j]] = copy.arguments[j];
    }
    require(preimage, keys_differ(&scope, first, second), renaming);
  }
}

/* Names one bystander that has the outcome, and returns what it becomes. */
static Atom add_broadcast_atom(Preimage *preimage, const Provenance *provenance) {
  const Broadcast *broadcast = provenance->broadcast;
  const Variable *renaming =
      enter_clause(preimage, &broadcast->scope, rule_of(preimage)->scope.size);
  require(preimage, broadcast->definition, renaming);
  require(preimage, provenance->outcome->when, renaming);
  const Atom to = rename_atom(preimage->arena, provenance->outcome->to, renaming);
  if (broadcast->from.predicate == nullptr) {
    require_new_key(preimage, to);
    if (to.predicate->arity > 0)
      g_array_append_val(preimage->copies, to);
  } else if (broadcast->from.predicate->arity > 0) {
    const Atom from = rename_atom(preimage->arena, broadcast->from, renaming);
    g_array_append_val(preimage->atoms, from);
  }
  return to;
}

static void name_cube_atom(Preimage *preimage, const Provenance *provenance) {
  Atom after;
  if (provenance->right_atom != NO_ATOM)
    after = rule_of(preimage)->right.atoms[provenance->right_atom];
  else if (provenance->broadcast == nullptr)
    after = add_atom(preimage, provenance->predicate);
  else
    after = add_broadcast_atom(preimage, provenance);
  const Variable first = preimage->overlap->cube->atoms[provenance->cube_atom].first;
  for (uint32_t i = 0; i < after.predicate->arity; i++)
    preimage->places[first + i] = after.arguments[i];
}

/* Equal bystanders have the same outcome, so one speaks for all that have no arguments. */
static void name_counted(Preimage *preimage, const Provenance *provenance) {
  if (provenance->broadcast == nullptr)
    return;
  const Predicate *before = predicate_before(provenance);
  Budget *budget = conjunction_solver(preimage->overlap->cube->constraint)->budget;
  const Copies n_named = before != nullptr && before->arity > 0 ? provenance->copies : 1;
  for (Copies i = 0; i < n_named && budget_spend(budget, 1); i++)
    add_broadcast_atom(preimage, provenance);
}

/* Whether a bystander of the kind is still of it after the step. */
static bool keeps_kind(const Rule *rule, Kind kind) {
  const Broadcast *broadcast = rule_broadcast(rule, kind.predicate->id);
  for (uint32_t i = 0; broadcast != nullptr && i < broadcast->n_outcomes; i++) {
    const Atom *to = &broadcast->outcomes[i].to;
    if (to->predicate != kind.predicate)
      return false;
    for (uint32_t j = 0; j < kind.predicate->arity; j++) {
      const Sort *sort = kind.predicate->fields[j].sort;
      if (sort_is_finite(sort) && kind_values(kind, j) != sort_all_values(sort) &&
          to->arguments[j] != broadcast->from.arguments[j])
        return false;
    }
  }
  return true;
}

static void carry_absence(Preimage *preimage, Kind kind) {
  const Rule *rule = rule_of(preimage);
  for (uint32_t i = 0; i < rule->right.n_atoms; i++) {
    const Atom *atom = &rule->right.atoms[i];
    if (!preimage->overlap->is_matched[i] && atom->predicate == kind.predicate)
      require(preimage,
              formula_not(preimage->arena, kind_formula(preimage->arena, kind, atom->arguments)),
              nullptr);
  }
  if (!preimage->overlap->producer->is_initial && keeps_kind(rule, kind))
    g_array_append_val(preimage->absences, kind);
}

void preimage_name_atoms(Preimage *preimage) {
  const Overlap *overlap = preimage->overlap;
  const Cube *cube = overlap->cube;
  arena_reset(preimage->arena);
  g_array_set_size(preimage->atoms, 0);
  g_array_set_size(preimage->absences, 0);
  g_array_set_size(preimage->copies, 0);
  g_ptr_array_set_size(preimage->sorts, 0);
  g_array_set_size(preimage->conditions, 0);
  preimage->places = ARENA_NEW(preimage->arena, Variable, conjunction_size(cube->constraint));
  const Multiset *left = &rule_of(preimage)->left;
  g_array_append_vals(preimage->atoms, left->atoms, left->n_atoms);
  for (uint32_t i = 0; i < overlap->n_provenances; i++)
    (i < cube->n_atoms ? name_cube_atom : name_counted)(preimage, &overlap->provenances[i]);
  for (Variable v = cube->n_arguments; v < conjunction_size(cube->constraint); v++)
    preimage->places[v] = add_variable(preimage, conjunction_sort(cube->constraint, v));
  for (uint32_t i = 0; i < cube->n_absences; i++)
    carry_absence(preimage, cube->absences[i]);
}

void preimage_add_bystander(Preimage *preimage, Kind kind) {
  if (kind.predicate->arity > 0) {
    const Atom atom = add_atom(preimage, kind.predicate);
    require(preimage, kind_formula(preimage->arena, kind, atom.arguments), nullptr);
    return;
  }
  const Count count = {kind.predicate->id, 1};
  GArray *counts = g_array_append_val(preimage->counts, count);
  g_array_set_size(counts, counts_normalise((Count *)counts->data, counts->len));
}

/* Requires that no injection of the blocker's remaining atoms into the bystanders blocks. */
static void require_passing(Preimage *preimage, const Blocker *blocker, uint32_t *chosen,
                            uint32_t n_chosen) {
  const Rule *rule = rule_of(preimage);
  const Multiset *pattern = &blocker->pattern;
  if (n_chosen == pattern->n_atoms) {
    Variable first_further = rule->scope.size;
    for (uint32_t i = 0; i < n_chosen; i++)
      first_further += pattern->atoms[i].predicate->arity;
    Variable *renaming = enter_clause(preimage, &blocker->scope, first_further);
    for (uint32_t i = 0; i < n_chosen; i++)
      for (uint32_t j = 0; j < pattern->atoms[i].predicate->arity; j++)
        renaming[pattern->atoms[i].arguments[j]] =
            g_array_index(preimage->atoms, Atom, chosen[i]).arguments[j];
    require(preimage, blocker->definition, renaming);
    require(preimage, blocker->passes, renaming);
    return;
  }
  for (uint32_t i = rule->left.n_atoms; i < preimage->atoms->len; i++) {
    bool is_free =
        g_array_index(preimage->atoms, Atom, i).predicate == pattern->atoms[n_chosen].predicate;
    for (uint32_t j = 0; j < n_chosen; j++)
      is_free &= chosen[j] != i;
    chosen[n_chosen] = i;
    if (is_free)
      require_passing(preimage, blocker, chosen, n_chosen + 1);
  }
}

Cases *preimage_cases(Preimage *preimage) {
  const Producer *producer = preimage->overlap->producer;
  const Rule *rule = producer->rule;
  const Literals wanted = preimage->overlap->cube->literals;
  for (uint32_t i = 0; conjunction_is_large(producer->base) && i < wanted.size; i++)
    if (conjunction_refutes(producer->base, &wanted.items[i], preimage->places))
      return nullptr;
  const Configuration counted = {.counts = (Count *)preimage->counts->data,
                                 .n_counts = preimage->counts->len};
  for (uint32_t i = 0; i < rule->n_unless; i++) {
    const Blocker *blocker = &rule->blockers[i];
    if (blocker_finds_counts(blocker, rule, &counted))
      require_passing(preimage, blocker,
                      ARENA_NEW(preimage->arena, uint32_t, blocker->pattern.n_atoms), 0);
  }
  g_autoptr(Conjunction) start = conjunction_extend(
      producer->base, (const Sort **)preimage->sorts->pdata, preimage->sorts->len);
  if (!conjunction_add_all(start, wanted, preimage->places))
    return nullptr;
  Cases *cases = cases_new(g_steal_pointer(&start));
  cases_require(cases, producer->disjunctions, nullptr);
  for (guint i = 0; i < preimage->conditions->len; i++) {
    const Condition *condition = &g_array_index(preimage->conditions, Condition, i);
    cases_require(cases, condition->formula, condition->renaming);
  }
  return cases;
}

Outline preimage_outline(const Preimage *preimage) {
  return (Outline){.multiset = {(const Count *)preimage->counts->data,
                                (const Atom *)preimage->atoms->data, preimage->counts->len,
                                preimage->atoms->len},
                   .absences = (const Kind *)preimage->absences->data,
                   .n_absences = preimage->absences->len};
}

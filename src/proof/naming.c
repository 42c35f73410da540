#include "proof/naming.h"

#include <string.h>

/* The names seen at one argument position; later ones than this are ignored. */
constexpr int MOST_NAMES = 6;

typedef struct {
  const char *names[MOST_NAMES]; /* the most frequent first */
  uint32_t counts[MOST_NAMES];
} Place;

typedef struct {
  Arena *arena;
  Place **places; /* by predicate and field; null for a predicate that was not seen */
} Habits;

static void note_name(Place *place, const char *name) {
  uint32_t i = 0;
  while (i < MOST_NAMES && place->names[i] != nullptr && strcmp(place->names[i], name) != 0)
    i++;
  if (i == MOST_NAMES)
    return;
  const uint32_t count = place->counts[i] + 1;
  for (; i > 0 && place->counts[i - 1] < count; i--) {
    place->names[i] = place->names[i - 1];
    place->counts[i] = place->counts[i - 1];
  }
  place->names[i] = name;
  place->counts[i] = count;
}

/* A name with a prime or a leading `_` says something about its statement, not about the place. */
static void note_atoms(const Habits *habits, const Scope *scope, Multiset multiset) {
  for (uint32_t i = 0; i < multiset.n_atoms; i++) {
    const Atom atom = multiset.atoms[i];
    Place **places = &habits->places[atom.predicate->id];
    if (*places == nullptr)
      *places = ARENA_NEW(habits->arena, Place, atom.predicate->arity);
    for (uint32_t f = 0; f < atom.predicate->arity; f++) {
      const char *name = scope->variables[atom.arguments[f]].name;
      if (name != nullptr && name[0] != '_' && strchr(name, '\'') == nullptr)
        note_name(&(*places)[f], name);
    }
  }
}

static Habits habits_of_model(Arena *arena, const Model *model) {
  const Habits habits = {arena, ARENA_NEW(arena, Place *, model->predicates->len)};
  for (uint32_t i = 0; i < model->rules->len; i++) {
    const Rule *rule = model_rule(model, i);
    note_atoms(&habits, &rule->scope, rule->left);
    note_atoms(&habits, &rule->scope, rule->right);
  }
  for (uint32_t i = 0; i < model->properties->len; i++) {
    const Pattern *pattern = &model_property(model, i)->pattern;
    note_atoms(&habits, &pattern->scope, pattern->multiset);
  }
  return habits;
}

/* `owners` leads from a name to the place that has it. Equal places get equal names, which the
 * writer numbers. */
static const char *choose_name(Place *place, GHashTable *owners) {
  for (uint32_t i = 0; i < MOST_NAMES && place->names[i] != nullptr; i++) {
    const Place *owner = g_hash_table_lookup(owners, place->names[i]);
    if (owner == nullptr || owner == place) {
      g_hash_table_insert(owners, (gpointer)place->names[i], place);
      return place->names[i];
    }
  }
  return place->names[0];
}

static Property *named_copy(Arena *arena, const Habits *habits, const Property *lemma) {
  Property *copy = ARENA_COPY(arena, Property, lemma, 1);
  Pattern *pattern = &copy->pattern;
  pattern->scope = scope_extend(arena, &pattern->scope);
  bool *is_mentioned = ARENA_NEW(habits->arena, bool, pattern->scope.size);
  formula_mark_variables(pattern->constraint, is_mentioned);
  g_autoptr(GHashTable) owners = g_hash_table_new(g_str_hash, g_str_equal);
  for (uint32_t i = 0; i < pattern->multiset.n_atoms; i++) {
    const Atom atom = pattern->multiset.atoms[i];
    Place *places = habits->places[atom.predicate->id];
    for (uint32_t f = 0; places != nullptr && f < atom.predicate->arity; f++) {
      VariableInfo *variable = &pattern->scope.variables[atom.arguments[f]];
      if (variable->name == nullptr && is_mentioned[atom.arguments[f]] &&
          atom.predicate->fields[f].name == nullptr)
        variable->name = choose_name(&places[f], owners);
    }
  }
  return copy;
}

void certificate_name_variables(Certificate *certificate, const Model *model) {
  g_autoptr(Arena) scratch = arena_new();
  const Habits habits = habits_of_model(scratch, model);
  for (guint i = 0; i < certificate->lemmas->len; i++) {
    const Property *lemma = certificate->lemmas->pdata[i];
    if (lemma->pattern.multiset.n_atoms > 0)
      certificate->lemmas->pdata[i] = named_copy(certificate->arena, &habits, lemma);
  }
}

#include "model/model.h"

#include "model/key.h"

Model *model_new() {
  Model *model = g_new(Model, 1);
  *model = (Model){.arena = arena_new(),
                   .sources = g_ptr_array_new_with_free_func((GDestroyNotify)source_free),
                   .enums = g_ptr_array_new(),
                   .predicates = g_ptr_array_new(),
                   .initials = g_ptr_array_new(),
                   .rules = g_ptr_array_new(),
                   .properties = g_ptr_array_new(),
                   .predicates_by_name = g_hash_table_new(g_str_hash, g_str_equal)};
  return model;
}

void model_free(Model *model) {
  if (model == nullptr)
    return;
  g_hash_table_unref(model->predicates_by_name);
  g_ptr_array_unref(model->properties);
  g_ptr_array_unref(model->rules);
  g_ptr_array_unref(model->initials);
  g_ptr_array_unref(model->predicates);
  g_ptr_array_unref(model->enums);
  g_ptr_array_unref(model->sources);
  arena_free(model->arena);
  g_free(model);
}

const Sort *model_add_enum(Model *model, Sort sort) {
  Sort *stored = ARENA_COPY(model->arena, Sort, &sort, 1);
  g_ptr_array_add(model->enums, stored);
  return stored;
}

const Predicate *model_add_predicate(Model *model, Predicate predicate) {
  predicate.id = model->predicates->len;
  Predicate *stored = ARENA_COPY(model->arena, Predicate, &predicate, 1);
  g_ptr_array_add(model->predicates, stored);
  g_hash_table_insert(model->predicates_by_name, (char *)stored->name, stored);
  return stored;
}

const Initial *model_add_initial(Model *model, Initial initial) {
  Arena *arena = model->arena;
  const Multiset *fixed = &initial.multiset;
  initial.constraint = formula_and(
      arena, formula_and(arena, formula_of_definitions(&initial.scope, 0), initial.formula),
      keys_are_unique(&initial.scope, fixed->atoms, fixed->n_atoms));
  Star *stars = ARENA_COPY(arena, Star, initial.stars, initial.n_stars);
  for (uint32_t i = 0; i < initial.n_stars; i++) {
    Star *star = &stars[i];
    const Formula *parts[] = {formula_of_definitions(&star->scope, initial.scope.size),
                              star->formula,
                              key_is_new(&star->scope, star->atom, fixed->atoms, fixed->n_atoms)};
    star->constraint = formula_all(arena, parts, G_N_ELEMENTS(parts));
  }
  initial.stars = stars;
  Initial *stored = ARENA_COPY(arena, Initial, &initial, 1);
  g_ptr_array_add(model->initials, stored);
  return stored;
}

const Rule *model_add_rule(Model *model, Rule rule) {
  rule.index = model->rules->len;
  rule_compile(&rule);
  Rule *stored = ARENA_COPY(model->arena, Rule, &rule, 1);
  g_ptr_array_add(model->rules, stored);
  return stored;
}

const Property *model_add_property(Model *model, Property property) {
  Property *stored = ARENA_COPY(model->arena, Property, &property, 1);
  g_ptr_array_add(model->properties, stored);
  return stored;
}

const Predicate *model_find_predicate(const Model *model, const char *name) {
  return g_hash_table_lookup(model->predicates_by_name, name);
}

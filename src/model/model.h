/* A specification: what every reader yields, and all that the engine knows of it. */
#pragma once

#include "model/property.h"
#include "model/rule.h"

/* Any number of copies of an atom, which may be without arguments. The scope extends that of the
 * statement; local variables are chosen per copy. */
typedef struct {
  Scope scope;
  Atom atom;
  const Formula *formula;    /* as written */
  const Formula *constraint; /* the formula, the local definitions, and that its key is not fixed */
} Star;

/* Exactly the instances of `multiset` that satisfy `constraint`, plus copies of the stars. The
 * constraints keep all keys apart except those of two copies, which must differ too. */
typedef struct {
  Span span;
  Scope scope;
  Multiset multiset;
  const Formula *formula;
  const Formula *constraint;
  const Star *stars;
  uint32_t n_stars;
} Initial;

/* A named value, which a certificate may mention. */
typedef struct {
  const char *name;
  const Sort *sort; /* an enum, or `real` for any number */
  Number value;
} Constant;

/* Everything is allocated in the arena and lives as long as the model. */
typedef struct Model {
  Arena *arena;
  GPtrArray *sources; /* of Source, owned */
  GPtrArray *enums;   /* of const Sort, without `bool` */
  GPtrArray *predicates;
  GPtrArray *initials; /* their union; a reader adds the implicit `init` */
  GPtrArray *rules;
  GPtrArray *properties;
  GHashTable *predicates_by_name;
  const Sort *domain; /* of a certificate's variables that stand in no atom; null for `int` */
  const Constant *constants;
  uint32_t n_constants;
  const struct Program *program; /* the C that it stands for, or null; opaque to the engine */
} Model;

Model *model_new();
void model_free(Model *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Model, model_free)

/* These copy the structure they are given, but what it points to must be in the model's arena. */
const Sort *model_add_enum(Model *model, Sort sort);
/* Assigns the id. */
const Predicate *model_add_predicate(Model *model, Predicate predicate);
/* Derives the constraints, also those of the stars. */
const Initial *model_add_initial(Model *model, Initial initial);
/* Compiles the rule. */
const Rule *model_add_rule(Model *model, Rule rule);
const Property *model_add_property(Model *model, Property property);

/* null if there is none. */
const Predicate *model_find_predicate(const Model *model, const char *name);

static inline const Predicate *model_predicate(const Model *model, PredicateId id) {
  return g_ptr_array_index(model->predicates, id);
}

static inline const Initial *model_initial(const Model *model, uint32_t index) {
  return g_ptr_array_index(model->initials, index);
}

static inline const Rule *model_rule(const Model *model, uint32_t index) {
  return g_ptr_array_index(model->rules, index);
}

static inline const Property *model_property(const Model *model, uint32_t index) {
  return g_ptr_array_index(model->properties, index);
}

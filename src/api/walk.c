/* Models, configurations and lemmas as plain data. */
#include "api/handles.h"
#include "write/msr.h"
#include "write/msr_statement.h"

#include <string.h>

const char *msrc_model_rule_name(const MsrcModel *model, size_t rule) {
  return rule < model->model->rules->len ? model_rule(model->model, (uint32_t)rule)->name : nullptr;
}

static const Predicate *predicate_at(const MsrcModel *model, size_t index) {
  g_assert(index < model->model->predicates->len);
  return model_predicate(model->model, (PredicateId)index);
}

const char *msrc_model_predicate_name(const MsrcModel *model, size_t predicate) {
  return predicate < model->model->predicates->len ? predicate_at(model, predicate)->name : nullptr;
}

size_t msrc_model_arity(const MsrcModel *model, size_t predicate) {
  return predicate_at(model, predicate)->arity;
}

MsrcField msrc_model_field(const MsrcModel *model, size_t predicate, size_t field) {
  g_assert(field < msrc_model_arity(model, predicate));
  const Field *found = &predicate_at(model, predicate)->fields[field];
  return (MsrcField){.name = found->name, .sort = found->sort->name, .is_key = found->is_key};
}

static const char *keep(Arena *arena, const char *text) {
  return arena_string(arena, text, strlen(text));
}

/* Returns its arguments, for the caller to fill in. */
static const char **set_atom(Arena *arena, MsrcAtom *atom, const Predicate *predicate,
                             Copies copies) {
  const char **arguments = ARENA_NEW(arena, const char *, predicate->arity + 1);
  *atom = (MsrcAtom){keep(arena, predicate->name), arguments, (uint64_t)copies};
  return arguments;
}

/* The counts, followed by room for further atoms. */
static MsrcAtom *atoms_new(Arena *arena, const Model *model, const Count *counts, uint32_t n_counts,
                           uint32_t n_further) {
  MsrcAtom *atoms = ARENA_NEW(arena, MsrcAtom, n_counts + n_further);
  for (uint32_t i = 0; i < n_counts; i++)
    set_atom(arena, &atoms[i], model_predicate(model, counts[i].predicate), counts[i].copies);
  return atoms;
}

/* What a caller gets is first, so that it leads back to the arena that holds all of it. */
typedef struct {
  union {
    MsrcMultiset multiset;
    MsrcInvariant invariant;
  };
  Arena *arena;
} Owner;

static Owner *owner_new() {
  Arena *arena = arena_new();
  return ARENA_COPY(arena, Owner, &(Owner){.arena = arena}, 1);
}

void msrc_multiset_free(MsrcMultiset *multiset) {
  if (multiset != nullptr)
    arena_free(((Owner *)multiset)->arena);
}

void msrc_invariant_free(MsrcInvariant *invariant) {
  if (invariant != nullptr)
    arena_free(((Owner *)invariant)->arena);
}

static const Step *step_at(const MsrcTrace *trace, size_t step) {
  g_assert(step <= msrc_trace_length(trace));
  return trace_step(trace->trace, (uint32_t)step);
}

MsrcMultiset *msrc_trace_multiset(const MsrcTrace *trace, size_t step) {
  const Configuration *configuration = step_at(trace, step)->configuration;
  Owner *owner = owner_new();
  size_t n_atoms = configuration->n_counts;
  MsrcAtom *atoms = atoms_new(owner->arena, trace->model, configuration->counts,
                              configuration->n_counts, configuration->n_atoms);
  g_autoptr(GString) value = g_string_new(nullptr);
  for (uint32_t i = 0; i < configuration->n_atoms; i++) {
    const GroundAtom *atom = &configuration->atoms[i];
    if (i > 0 && ground_atom_compare(atom - 1, atom) == 0) {
      atoms[n_atoms - 1].copies++;
      continue;
    }
    const char **arguments = set_atom(owner->arena, &atoms[n_atoms++], atom->predicate, 1);
    for (uint32_t field = 0; field < atom->predicate->arity; field++) {
      sort_append_value(g_string_truncate(value, 0), atom->predicate->fields[field].sort,
                        atom->values[field]);
      arguments[field] = keep(owner->arena, value->str);
    }
  }
  owner->multiset = (MsrcMultiset){atoms, n_atoms};
  return &owner->multiset;
}

char **msrc_trace_variables(const MsrcTrace *trace, size_t step) {
  const Step *taken = step_at(trace, step);
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  for (uint32_t i = 0; i < taken->n_bindings; i++) {
    const char *name = taken->rule->scope.variables[taken->bindings[i].variable].name;
    if (name != nullptr)
      g_strv_builder_add(names, name);
  }
  return g_strv_builder_end(names);
}

static MsrcMultiset pattern_atoms(Arena *arena, const Model *model, const Multiset *pattern,
                                  const char *const *terms) {
  MsrcAtom *atoms = atoms_new(arena, model, pattern->counts, pattern->n_counts, pattern->n_atoms);
  for (uint32_t i = 0; i < pattern->n_atoms; i++) {
    const Predicate *predicate = pattern->atoms[i].predicate;
    const char **arguments = set_atom(arena, &atoms[pattern->n_counts + i], predicate, 1);
    for (uint32_t field = 0; field < predicate->arity; field++)
      arguments[field] = keep(arena, *terms++);
  }
  return (MsrcMultiset){atoms, pattern->n_counts + pattern->n_atoms};
}

/* A kind that was read allows one value of a field, or all. */
static MsrcMultiset absent_atoms(Arena *arena, const Pattern *pattern) {
  MsrcAtom *atoms = ARENA_NEW(arena, MsrcAtom, pattern->n_absences);
  for (uint32_t i = 0; i < pattern->n_absences; i++) {
    Kind kind = pattern->absences[i];
    const char **arguments = set_atom(arena, &atoms[i], kind.predicate, 1);
    for (uint32_t field = 0; field < kind.predicate->arity; field++) {
      const Sort *sort = kind.predicate->fields[field].sort;
      ValueSet values = sort_is_finite(sort) ? kind_values(kind, field) : 0;
      arguments[field] = value_set_is_single(values)
                             ? keep(arena, sort->value_names[__builtin_ctzll(values)])
                             : "_";
    }
  }
  return (MsrcMultiset){atoms, pattern->n_absences};
}

static MsrcLemma describe_lemma(Arena *arena, const Model *model, const Property *property) {
  g_autoptr(GString) text = g_string_new(nullptr);
  g_auto(Writer) writer = writer_new(text, model, nullptr);
  writer.shows_labels = false;
  write_property(&writer, property);
  MsrcLemma lemma = {.part = MSRC_PART_BOUND, .text = keep(arena, text->str)};
  PropertyPieces pieces = property_pieces(&writer, property);
  lemma.formula = keep(arena, pieces.formula);
  if (property->kind != PROPERTY_BOUND) {
    lemma.part = MSRC_PART_NEVER;
    lemma.pattern = pattern_atoms(arena, model, &property->pattern.multiset, pieces.arguments);
    lemma.absences = absent_atoms(arena, &property->pattern);
  }
  return lemma;
}

MsrcInvariant *msrc_invariant_read(MsrcModel *model, const MsrcSource *certificate,
                                   GError **error) {
  g_autoptr(Diagnostics) diagnostics = diagnostics_new();
  g_autoptr(Certificate) read =
      read_certificate(model->model, copy_source(certificate), &(Budget){}, diagnostics);
  if (read == nullptr) {
    set_input_error(error, diagnostics);
    return nullptr;
  }
  Owner *owner = owner_new();
  MsrcLemma *lemmas = ARENA_NEW(owner->arena, MsrcLemma, read->lemmas->len);
  for (guint i = 0; i < read->lemmas->len; i++)
    lemmas[i] = describe_lemma(owner->arena, model->model, g_ptr_array_index(read->lemmas, i));
  owner->invariant = (MsrcInvariant){lemmas, read->lemmas->len};
  return &owner->invariant;
}

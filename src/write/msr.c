#include "write/msr.h"

#include "write/msr_atom.h"
#include "write/msr_statement.h"
#include "write/msr_variables.h"

/* A list of predicates without arguments goes on in a new statement past this column. */
constexpr int DECLARATION_WIDTH = 80;

static void append_enum(GString *text, const Sort *sort) {
  g_string_append_printf(text, "enum %s {", sort->name);
  for (uint32_t i = 0; i < sort->n_values; i++)
    g_string_append_printf(text, "%s %s", i == 0 ? "" : ",", sort->value_names[i]);
  g_string_append(text, " };\n");
}

static void append_signature(GString *text, const Predicate *predicate) {
  append_predicate_name(text, predicate->name);
  for (uint32_t i = 0; i < predicate->arity; i++) {
    const Field *field = &predicate->fields[i];
    g_string_append(text, i == 0 ? "(" : ", ");
    if (field->is_key)
      g_string_append(text, "key ");
    if (field_has_name(field))
      g_string_append_printf(text, "%s: ", field->name);
    g_string_append(text, field->sort->name);
  }
  if (predicate->arity > 0)
    g_string_append_c(text, ')');
}

static void append_predicates(GString *text, const Model *model) {
  for (PredicateId id = 0; id < model->predicates->len;) {
    size_t start = text->len;
    bool is_list = model_predicate(model, id)->arity == 0;
    append_signature(g_string_append(text, "pred "), model_predicate(model, id++));
    while (is_list && id < model->predicates->len && model_predicate(model, id)->arity == 0 &&
           text->len - start < DECLARATION_WIDTH)
      append_signature(g_string_append(text, ", "), model_predicate(model, id++));
    g_string_append(text, ";\n");
  }
}

void msr_append_model(GString *text, const Model *model) {
  g_auto(Writer) writer = writer_new(text, model, &sort_int);
  writer.clause_separator = "\n    ";
  for (guint i = 0; i < model->enums->len; i++)
    append_enum(text, g_ptr_array_index(model->enums, i));
  append_predicates(text, model);
  for (uint32_t i = 0; i < model->initials->len; i++) {
    g_string_append(text, i == 0 ? "\n" : "");
    write_initial(&writer, model_initial(model, i));
    g_string_append_c(text, '\n');
  }
  for (uint32_t i = 0; i < model->rules->len; i++) {
    g_string_append(text, i == 0 ? "\n" : "");
    write_rule(&writer, model_rule(model, i));
    g_string_append_c(text, '\n');
  }
  for (uint32_t i = 0; i < model->properties->len; i++) {
    g_string_append(text, i == 0 ? "\n" : "");
    write_property(&writer, model_property(model, i));
    g_string_append_c(text, '\n');
  }
}

void msr_append_certificate(GString *text, const Certificate *certificate, const Model *model) {
  g_auto(Writer) writer = writer_new(text, model, nullptr);
  /* Appended to the specification, a label could repeat one of its own. */
  writer.shows_labels = false;
  for (guint i = 0; i < certificate->lemmas->len; i++) {
    write_property(&writer, g_ptr_array_index(certificate->lemmas, i));
    g_string_append_c(text, '\n');
  }
}

void msr_append_property(GString *text, const Property *property, const Model *model) {
  g_auto(Writer) writer = writer_new(text, model, nullptr);
  write_property(&writer, property);
}

void msr_append_rule(GString *text, const Rule *rule, const Model *model) {
  g_auto(Writer) writer = writer_new(text, model, nullptr);
  write_rule(&writer, rule);
}

void msr_append_formula(GString *text, const Formula *formula, const Scope *scope) {
  g_autoptr(Arena) scratch = arena_new();
  Block block = {.scope = scope, .formula = formula};
  block_expand(&block, false, scratch);
  name_all_variables(&block, scratch);
  append_formula(text, block.formula, &block.notation);
}

void msr_append_measure(GString *text, Measure measure) {
  g_autoptr(Arena) scratch = arena_new();
  append_measure(text, measure, scratch);
}

/* wp, wlp and sp, on C functions and on specifications. */
#include "api/program.h"
#include "base/suggest.h"
#include "transform/images.h"
#include "transform/reach.h"
#include "write/c_expression.h"
#include "write/json.h"
#include "write/msr.h"

#include <string.h>

/* Some seconds. */
constexpr int OPERATIONS_PER_COMPLEMENT = 30'000'000;

typedef struct {
  const MsrcSource *source;
  const MsrcOptions *options;
  MsrcTransformer transformer;
  Input given; /* --pre or --post */
  Budget budget;
  Draft *draft;
  Accuracy accuracy;
} Request;

static bool transform_program(Request *request, GError **error) {
  if (request->options->rules->len > 0 || request->options->has_steps) {
    set_source_error(error, request->source, "--rule and --steps are for specifications, not C");
    return false;
  }
  const MsrcTransformer transformer = request->transformer;
  Draft *draft = request->draft;
  g_autoptr(Model) model = read_for(request->source, request->options,
                                    transformer == MSRC_SP ? PURPOSE_FORWARD : PURPOSE_BACKWARD,
                                    false, &request->budget, draft->notes, error);
  if (model == nullptr)
    return false;
  static const ReachKind kinds[] = {
      [MSRC_WP] = REACH_END, [MSRC_WLP] = REACH_FAILURE, [MSRC_SP] = REACH_FORWARD};
  g_autoptr(Regions) regions = regions_new();
  g_auto(Reach) reach = reach_compute(regions, model, model->program->routines[0],
                                      kinds[transformer], &request->budget);
  regions_allow(regions, OPERATIONS_PER_COMPLEMENT);
  if (transformer == MSRC_WLP)
    reach_complement(&reach);
  request->accuracy = reach.accuracy;
  Condition condition;
  if (!reach_condition(regions, &reach, model->arena, &condition)) {
    condition = (Condition){.formula = transformer == MSRC_WLP ? &formula_true : &formula_false};
    *(transformer == MSRC_WLP ? &request->accuracy.may_exceed : &request->accuracy.may_lack) =
        "what was found is too intricate to be written";
  }
  g_autofree char *text = c_condition_text(condition);
  if (draft->is_json)
    json_append_string(g_string_append(draft->text, "\"condition\": "), text);
  else
    g_string_append_printf(draft->text, "%s\n", text);
  return true;
}

static bool select_rules(const Request *request, const Model *model, GPtrArray *rules,
                         GError **error) {
  const GPtrArray *names = request->options->rules;
  for (uint32_t i = 0; names->len == 0 && i < model->rules->len; i++)
    g_ptr_array_add(rules, model->rules->pdata[i]);
  for (guint i = 0; i < names->len; i++) {
    Suggestion name = {.typed = names->pdata[i]};
    const guint n_before = rules->len;
    for (uint32_t j = 0; j < model->rules->len; j++) {
      suggestion_consider(&name, model_rule(model, j)->name);
      if (g_str_equal(model_rule(model, j)->name, name.typed))
        g_ptr_array_add(rules, model->rules->pdata[j]);
    }
    if (rules->len == n_before) {
      set_source_error(error, request->source, "there is no rule '%s'%s%s%s", name.typed,
                       name.best != nullptr ? "; did you mean '" : "",
                       name.best != nullptr ? name.best : "", name.best != nullptr ? "'?" : "");
      return false;
    }
  }
  return true;
}

#define NEVER "never "

/* Patterns are read as `never` statements, one for each line or part between semicolons. */
static Certificate *read_patterns(const Request *request, Model *model, GError **error) {
  g_autoptr(GString) text = g_string_new(nullptr);
  g_auto(GStrv) parts = g_strsplit_set(request->options->inputs[request->given], ";\n", -1);
  for (char **part = parts; *part != nullptr; part++) {
    const bool is_statement = g_str_has_prefix(g_strstrip(*part), NEVER);
    if (**part != '\0' && is_statement != (request->transformer == MSRC_WLP)) {
      set_source_error(error, request->source, "%s",
                       is_statement ? "only wlp takes 'never'; give the pattern alone"
                                    : "wlp takes 'never' statements, such as 'never use | use'");
      return nullptr;
    }
    if (**part != '\0')
      g_string_append_printf(text, "%s%s;\n", is_statement ? "" : NEVER, *part);
  }
  g_autoptr(Diagnostics) diagnostics = diagnostics_new();
  Source *source =
      source_new(request->given == INPUT_PRE ? "--pre" : "--post", text->str, text->len);
  Certificate *patterns = read_certificate(model, source, &(Budget){}, diagnostics);
  if (patterns == nullptr)
    set_input_error(error, diagnostics);
  return patterns;
}

/* One a line, so that the output of one transformer can be the input of the next. */
static void append_cubes(const Request *request, const Model *model, const GPtrArray *cubes) {
  const Draft *draft = request->draft;
  g_string_append(draft->text, draft->is_json ? "\"patterns\": [" : "");
  for (guint i = 0; i < cubes->len; i++) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GString) line = g_string_new(nullptr);
    msr_append_property(
        line, &(Property){PROPERTY_NEVER, .pattern = cube_pattern(cubes->pdata[i], arena)}, model);
    if (request->transformer != MSRC_WLP)
      g_string_erase(g_string_truncate(line, line->len - 1), 0, strlen(NEVER));
    if (draft->is_json)
      json_append_string(g_string_append(draft->text, i > 0 ? ", " : ""), line->str);
    else
      g_string_append_printf(draft->text, "%s\n", line->str);
  }
  g_string_append(draft->text, draft->is_json ? "]" : "");
}

static bool transform_specification(Request *request, GError **error) {
  MsrcOptions options = *request->options;
  options.inputs[request->given] = nullptr;
  g_autoptr(Model) model = read_for(request->source, &options, PURPOSE_BACKWARD, false,
                                    &request->budget, request->draft->notes, error);
  g_autoptr(GPtrArray) rules = g_ptr_array_new();
  if (model == nullptr || !select_rules(request, model, rules, error))
    return false;
  g_autoptr(Certificate) patterns = read_patterns(request, model, error);
  if (patterns == nullptr)
    return false;
  const Solver solver = {options.check.form, &request->budget};
  const Runs runs = {request->transformer == MSRC_SP, (const Rule *const *)rules->pdata, rules->len,
                     options.has_steps ? options.n_steps : 1};
  g_autoptr(GPtrArray) cubes = images_compute(&solver, model, runs, patterns, &request->accuracy);
  if (request->transformer == MSRC_WLP)
    request->accuracy = accuracy_of_complement(request->accuracy);
  append_cubes(request, model, cubes);
  return true;
}

static bool has_one_condition(const Request *request, GError **error) {
  const Input other = request->given == INPUT_PRE ? INPUT_POST : INPUT_PRE;
  char *const *inputs = request->options->inputs;
  if (inputs[request->given] != nullptr && inputs[other] == nullptr)
    return true;
  set_source_error(error, request->source, "this transformer needs --%s, and takes no --%s",
                   read_input_name(request->given), read_input_name(other));
  return false;
}

static MsrcVerdict report_accuracy(const Draft *draft, Accuracy accuracy) {
  const bool is_exact = accuracy.may_lack == nullptr && accuracy.may_exceed == nullptr;
  const char *side = accuracy.may_lack == nullptr     ? "over"
                     : accuracy.may_exceed == nullptr ? "under"
                                                      : "neither";
  if (draft->is_json && is_exact)
    g_string_append(draft->text, ", \"exact\": true");
  else if (draft->is_json)
    g_string_append_printf(draft->text, ", \"exact\": false, \"approximation\": \"%s\"", side);
  if (accuracy.may_lack != nullptr)
    g_string_append_printf(draft->notes, "msrc: not exact: %s; the true set may be larger%s\n",
                           accuracy.may_lack,
                           accuracy.may_exceed == nullptr ? " than this under-approximation" : "");
  if (accuracy.may_exceed != nullptr)
    g_string_append_printf(draft->notes, "msrc: not exact: %s; the true set may be smaller%s\n",
                           accuracy.may_exceed,
                           accuracy.may_lack == nullptr ? " than this over-approximation" : "");
  return is_exact ? MSRC_SAFE : MSRC_UNKNOWN;
}

MsrcOutput *msrc_transform(const MsrcSource *source, MsrcTransformer transformer,
                           const MsrcOptions *options, MsrcStyle style, GError **error) {
  g_auto(Draft) draft = draft_open(source, style);
  Request request = {source,          options,
                     transformer,     transformer == MSRC_SP ? INPUT_PRE : INPUT_POST,
                     options->limits, .draft = &draft};
  const bool is_program = msrc_is_program(source->name, options);
  if (!has_one_condition(&request, error) ||
      !(is_program ? transform_program : transform_specification)(&request, error))
    return nullptr;
  return draft_finish(&draft, report_accuracy(&draft, request.accuracy));
}

#include "support.h"

#include "model/initial.h"
#include "model/trace.h"
#include "proof/smtlib.h"
#include "read/read.h"

#include <glib/gstdio.h>
#include <string.h>

static void log_errors(const Diagnostics *diagnostics) {
  if (diagnostics_error_count(diagnostics) == 0 || !g_test_verbose())
    return;
  g_autofree char *text = diagnostics_render(diagnostics);
  g_test_message("%s", text);
}

Model *try_model(const char *text) {
  g_autoptr(Diagnostics) diagnostics = diagnostics_new();
  Model *model =
      read_model(source_new("model.msr", text, strlen(text)), &(ReadOptions){}, diagnostics);
  log_errors(diagnostics);
  return model;
}

Certificate *try_certificate(Model *model, const char *text) {
  g_autoptr(Diagnostics) diagnostics = diagnostics_new();
  Certificate *certificate = read_certificate(model, source_new("model.inv", text, strlen(text)),
                                              &(Budget){}, diagnostics);
  log_errors(diagnostics);
  return certificate;
}

static const Property *const *properties_of(const Model *model) {
  return (const Property *const *)model->properties->pdata;
}

ProofOutcome certify_model(const Solver *solver, const Model *model,
                           const Certificate *certificate) {
  return certify(solver, model, certificate, properties_of(model), model->properties->len);
}

/* An initial statement that stands for every configuration. */
static Initial start_anywhere(Arena *arena, const Model *model) {
  Star *stars = ARENA_NEW(arena, Star, model->predicates->len);
  for (PredicateId id = 0; id < model->predicates->len; id++) {
    const Predicate *predicate = model_predicate(model, id);
    Variable *arguments = ARENA_NEW(arena, Variable, predicate->arity);
    stars[id] = (Star){{.arena = arena}, {predicate, arguments}, &formula_true, &formula_true};
    for (uint32_t f = 0; f < predicate->arity; f++)
      arguments[f] = scope_add(&stars[id].scope, nullptr, predicate->fields[f].sort);
  }
  return (Initial){.scope = {.arena = arena},
                   .formula = &formula_true,
                   .constraint = &formula_true,
                   .stars = stars,
                   .n_stars = model->predicates->len};
}

void assert_failure_is_real(const Solver *solver, const Model *model, const ProofOutcome *outcome) {
  g_assert_true(property_is_violated(solver, outcome->lemma, outcome->after));
  g_assert_true((outcome->before != nullptr) == (outcome->status == PROOF_NOT_INDUCTIVE));
  if (outcome->status == PROOF_NOT_INITIAL)
    g_assert_true(model_starts_in(solver, model, outcome->after));
  if (outcome->status != PROOF_NOT_INDUCTIVE)
    return;
  g_autoptr(Arena) arena = arena_new();
  g_autoptr(GPtrArray) initials = g_ptr_array_new();
  Initial anywhere = start_anywhere(arena, model);
  g_ptr_array_add(initials, &anywhere);
  Model open_model = *model;
  open_model.initials = initials;
  g_autoptr(Trace) trace = trace_new();
  trace_append(trace, nullptr, configuration_copy(outcome->before), nullptr, 0);
  trace_append(trace, outcome->rule, configuration_copy(outcome->after), nullptr, 0);
  g_assert_cmpint(trace_replay(solver, &open_model, outcome->lemma, trace).status, ==,
                  REPLAY_VALID);
}

struct Referee {
  GString *script;
  GPtrArray *titles;
  GArray *verdicts; /* of bool */
};

Referee *referee_new() {
  Referee *referee = g_new(Referee, 1);
  *referee = (Referee){g_string_new("(set-logic ALL)\n"), g_ptr_array_new_with_free_func(g_free),
                       g_array_new(FALSE, FALSE, sizeof(bool))};
  return referee;
}

void referee_add(Referee *referee, const char *title, const Solver *solver, const Model *model,
                 const Certificate *certificate, bool is_valid) {
  g_autoptr(GString) script = g_string_new(nullptr);
  g_assert_true(smtlib_append_obligations(script, solver, model, certificate, properties_of(model),
                                          model->properties->len));
  g_assert_cmpuint(g_string_replace(script, "(set-logic ALL)\n", "", 0), ==, 1);
  g_string_append_printf(referee->script, "%s(echo \"end\")\n", script->str);
  g_ptr_array_add(referee->titles, g_strdup(title));
  g_array_append_val(referee->verdicts, is_valid);
}

static char *run_z3(char *z3, const GString *script) {
  g_autofree char *path = nullptr;
  g_close(g_file_open_tmp("msrc-XXXXXX.smt2", &path, nullptr), nullptr);
  g_assert_true(g_file_set_contents(path, script->str, (gssize)script->len, nullptr));
  char *arguments[] = {z3, "-T:120", path, nullptr};
  char *answers = nullptr;
  g_assert_true(g_spawn_sync(nullptr, arguments, nullptr, G_SPAWN_DEFAULT, nullptr, nullptr,
                             &answers, nullptr, nullptr, nullptr));
  g_unlink(path);
  return answers;
}

static void compare_answers(const Referee *referee, const char *answers) {
  g_auto(GStrv) lines = g_strsplit(answers, "\n", 0);
  char **line = lines;
  for (uint32_t i = 0; i < referee->titles->len; i++, line++) {
    bool is_confirmed = true;
    for (; g_strcmp0(*line, "end") != 0; line++)
      if (g_strcmp0(*line, "unsat") != 0) {
        g_assert_cmpstr(*line, ==, "sat");
        is_confirmed = false;
      }
    if (is_confirmed != g_array_index(referee->verdicts, bool, i))
      g_error("Z3 disagrees on %s", (const char *)g_ptr_array_index(referee->titles, i));
  }
}

void referee_finish(Referee *referee) {
  g_autofree char *z3 = g_find_program_in_path("z3");
  if (z3 == nullptr) {
    g_test_skip("z3 is not installed");
  } else {
    g_autofree char *answers = run_z3(z3, referee->script);
    compare_answers(referee, answers);
  }
  g_string_free(referee->script, TRUE);
  g_ptr_array_unref(referee->titles);
  g_array_unref(referee->verdicts);
  g_free(referee);
}

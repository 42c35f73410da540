/* A client of the installed library. It prints nothing unless an assertion fails. */
#include <msrc/msrc.h>

#include <string.h>

static const char counter[] = "const LIMIT = 1;\n"
                              "initial at(0);\n"
                              "rule [move] at(x) -> at(x + 1) : x < LIMIT;\n"
                              "unsafe [two] at(2);\n"
                              "unsafe [twins] at(_) | at(_);\n";
static const char endless[] = "initial at(0); rule at(x) -> at(x + 2); unsafe at(-1);";

static MsrcModel *read_text(const char *text, const MsrcOptions *options, GError **error) {
  g_autoptr(MsrcSource) source = msrc_source_new("counter.msr", text, strlen(text));
  return msrc_model_read(source, options, error);
}

static void count_answer(const MsrcCheck *check, size_t property, void *n_answers) {
  g_assert_cmpint(msrc_check_verdict(check, property), !=, MSRC_UNKNOWN);
  ++*(int *)n_answers;
}

static void walk_trace(const MsrcTrace *trace) {
  g_assert_cmpuint(msrc_trace_length(trace), ==, 2);
  g_assert_null(msrc_trace_rule(trace, 0));
  g_assert_cmpstr(msrc_trace_rule(trace, 2), ==, "move");
  g_autofree char *x = msrc_trace_binding(trace, 2, "x");
  g_assert_cmpstr(x, ==, "1");
  g_autofree char *last = msrc_trace_configuration(trace, 2);
  g_assert_cmpstr(last, ==, "at(2)");
}

static void certify_twins(MsrcModel *model, const char *lemmas) {
  g_autoptr(MsrcOptions) options = msrc_options_new();
  msrc_options_select_property(options, "twins");
  g_autoptr(MsrcSource) certificate = msrc_source_new("proof", lemmas, strlen(lemmas));
  bool valid = false;
  g_autofree char *account = msrc_certify(model, certificate, options, &valid, nullptr);
  g_assert_nonnull(account);
  g_assert_true(valid);
}

static void check_with_evidence() {
  g_autoptr(MsrcOptions) options = msrc_options_new();
  msrc_options_define(options, "LIMIT=2");
  g_autoptr(MsrcModel) model = read_text(counter, options, nullptr);
  g_autoptr(MsrcCheck) check = msrc_check_new(model, options, nullptr);
  int n_answers = 0;
  msrc_check_run(check, count_answer, &n_answers);
  g_assert_cmpint(n_answers, ==, 2);
  g_assert_cmpint(msrc_check_verdict(check, 0), ==, MSRC_UNSAFE);
  g_assert_cmpint(msrc_check_verdict(check, 1), ==, MSRC_SAFE);
  walk_trace(msrc_check_trace(check, 0));
  g_autofree char *lemmas = msrc_check_certificate(check);
  certify_twins(model, lemmas);
}

static void check_with_interrupt() {
  static const volatile sig_atomic_t interrupt = 1;
  g_autoptr(MsrcOptions) options = msrc_options_new();
  g_autoptr(MsrcModel) model = read_text(counter, options, nullptr);
  msrc_options_set_interrupt(options, &interrupt);
  g_autoptr(MsrcCheck) check = msrc_check_new(model, options, nullptr);
  msrc_check_run(check, nullptr, nullptr);
  g_assert_cmpint(msrc_check_verdict(check, 0), ==, MSRC_UNKNOWN);
  g_assert_cmpstr(msrc_check_reason(check, 0), ==, msrc_stop_text(MSRC_STOP_INTERRUPT));
}

static bool cancel_second_time(const MsrcCheck *check, void *n_calls) {
  g_assert_cmpint(msrc_check_verdict(check, 0), ==, MSRC_UNKNOWN);
  g_assert_cmpuint(msrc_check_statistic(check, 0), >, 0);
  return ++*(int *)n_calls < 2;
}

static void cancel_from_progress() {
  g_autoptr(MsrcOptions) options = msrc_options_new();
  msrc_options_set_engine(options, MSRC_ENGINE_PLAIN);
  g_autoptr(MsrcModel) model = read_text(endless, options, nullptr);
  g_autoptr(MsrcCheck) check = msrc_check_new(model, options, nullptr);
  int n_calls = 0;
  msrc_check_set_progress(check, cancel_second_time, &n_calls);
  msrc_check_run(check, nullptr, nullptr);
  g_assert_cmpint(n_calls, >=, 2);
  g_assert_cmpstr(msrc_check_reason(check, 0), ==, msrc_stop_text(MSRC_STOP_INTERRUPT));
  g_autofree char *growth = msrc_check_growth(check);
  g_assert_nonnull(strstr(growth, "constants on 'at'"));
}

static gpointer interrupt_soon(gpointer flag) {
  g_usleep(50 * G_TIME_SPAN_MILLISECOND);
  *(volatile sig_atomic_t *)flag = 1;
  return nullptr;
}

/* Parma Polyhedra also changes how floating point rounds, which the client must not notice. */
static void cancel_polyhedra_from_a_thread() {
  static sig_atomic_t interrupt;
  g_autoptr(MsrcOptions) options = msrc_options_new();
  msrc_options_set_engine(options, MSRC_ENGINE_PLAIN);
  msrc_options_set_constraints(options, MSRC_CONSTRAINTS_POLYHEDRA);
  msrc_options_set_interrupt(options, &interrupt);
  g_autoptr(MsrcModel) model = read_text(endless, options, nullptr);
  g_autoptr(MsrcCheck) check = msrc_check_new(model, options, nullptr);
  GThread *thread = g_thread_new("cancel", interrupt_soon, &interrupt);
  msrc_check_run(check, nullptr, nullptr);
  g_thread_join(thread);
  g_assert_cmpstr(msrc_check_reason(check, 0), ==, msrc_stop_text(MSRC_STOP_INTERRUPT));
  const volatile double tiny = 1e-30;
  g_assert_cmpfloat(1 + tiny, ==, 1);
}

static void simulate() {
  g_autoptr(MsrcOptions) options = msrc_options_new();
  msrc_options_define(options, "LIMIT=2");
  g_autoptr(MsrcModel) model = read_text(counter, options, nullptr);
  g_autoptr(MsrcSimulation) simulation = msrc_simulation_new(model, options, nullptr);
  g_assert_true(msrc_simulation_wander(simulation, 10, nullptr));
  g_assert_true(msrc_simulation_fails(simulation));
  msrc_simulation_back(simulation, 1);
  g_assert_false(msrc_simulation_fails(simulation));
  g_free(msrc_simulation_list(simulation, "move x = 1", nullptr));
  g_assert_cmpuint(msrc_simulation_n_listed(simulation), ==, 1);
  msrc_simulation_take(simulation, 1);
  walk_trace(msrc_simulation_trace(simulation));
}

static void read_bad_input() {
  g_autoptr(MsrcOptions) options = msrc_options_new();
  g_autoptr(GError) error = nullptr;
  g_assert_null(read_text("rule init -> ;", options, &error));
  g_assert_error(error, MSRC_ERROR, MSRC_ERROR_INPUT);
  g_assert_true(g_str_has_prefix(error->message, "counter.msr:1:14: error:"));
}

#define TERMS(...) ((const char *const[]){__VA_ARGS__, nullptr})

static MsrcModel *build_with_every_part() {
  g_autoptr(MsrcBuilder) builder = msrc_builder_new("built.c");
  msrc_builder_add_enum(builder, "State", TERMS("Off", "On"));
  MsrcField fields[] = {{.name = "name", .sort = "id", .is_key = true}, {.sort = "State"}};
  msrc_builder_add_predicate(builder, "a; \"lamp\"", fields, 2);
  msrc_builder_add_text(builder, "shared Count: nat = 0; # no line end");
  msrc_builder_begin(builder, MSRC_PART_RULE, "add one]");
  msrc_builder_produce(builder, (MsrcAtom){"a; \"lamp\"", TERMS("i", "On // lit"), 1});
  msrc_builder_produce(builder, (MsrcAtom){"spare", TERMS("k"), 2});
  msrc_builder_require(builder, "k = 1 or k = 2");
  msrc_builder_require(builder, "Count' = Count + 1");
  msrc_builder_set_fresh(builder, "i");
  msrc_builder_set_sort(builder, "k", "nat");
  msrc_builder_begin(builder, MSRC_PART_UNLESS, nullptr);
  msrc_builder_match(builder, (MsrcAtom){"spare", TERMS("u"), 0});
  msrc_builder_require(builder, "u > k");
  msrc_builder_begin(builder, MSRC_PART_EACH, nullptr);
  msrc_builder_match(builder, (MsrcAtom){"spare", TERMS("_"), 0});
  msrc_builder_begin(builder, MSRC_PART_UNSAFE, nullptr);
  msrc_builder_match(builder, (MsrcAtom){"spare", TERMS("2"), 0});
  g_autoptr(MsrcOptions) options = msrc_options_new();
  g_autoptr(GError) error = nullptr;
  MsrcModel *model = msrc_builder_finish(builder, options, &error);
  g_assert_no_error(error);
  return model;
}

static void walk_built_model() {
  g_autoptr(MsrcModel) model = build_with_every_part();
  g_autoptr(MsrcOptions) options = msrc_options_new();
  g_autoptr(MsrcModel) written =
      read_text("enum State { Off, On }; pred \"a; \\\"lamp\\\"\"(key name: id, State);"
                "shared Count: nat = 0;"
                "rule [\"add one]\"] empty -> \"a; \\\"lamp\\\"\"(i, On) | spare(k)^2"
                "  : (k = 1 or k = 2), Count' = Count + 1"
                "  unless spare(u) : u > k each spare(_) -> empty fresh i with k: nat;"
                "unsafe spare(2);",
                options, nullptr);
  g_autofree char *built_text = msrc_model_to_msr(model);
  g_autofree char *written_text = msrc_model_to_msr(written);
  g_assert_cmpstr(built_text, ==, written_text);

  g_assert_cmpstr(msrc_model_rule_name(model, 0), ==, "add one]");
  g_assert_null(msrc_model_rule_name(model, 1));
  g_assert_cmpstr(msrc_model_predicate_name(model, 0), ==, "a; \"lamp\"");
  g_assert_null(msrc_model_predicate_name(model, 3));
  g_assert_cmpuint(msrc_model_arity(model, 0), ==, 2);
  g_assert_true(msrc_model_field(model, 0, 0).is_key);
  g_assert_cmpstr(msrc_model_field(model, 0, 1).sort, ==, "State");

  msrc_options_set_engine(options, MSRC_ENGINE_PLAIN);
  g_autoptr(MsrcCheck) check = msrc_check_new(model, options, nullptr);
  msrc_check_run(check, nullptr, nullptr);
  g_auto(GStrv) variables = msrc_trace_variables(msrc_check_trace(check, 0), 1);
  g_assert_true(g_strv_contains((const char *const *)variables, "k"));
  g_autoptr(MsrcMultiset) last = msrc_trace_multiset(msrc_check_trace(check, 0), 1);
  g_assert_cmpuint(last->n_atoms, ==, 3);
  g_assert_cmpstr(last->atoms[0].arguments[1], ==, "On");
  g_assert_cmpstrv(last->atoms[2].arguments, TERMS("2"));
  g_assert_cmpuint(last->atoms[2].copies, ==, 2);
}

static void walk_lemmas() {
  g_autoptr(MsrcOptions) options = msrc_options_new();
  g_autoptr(MsrcModel) model =
      read_text("pred p(int, bool), q; initial q; unsafe q;", options, nullptr);
  const char text[] = "never q^2 | p(x + 1, true) | p(y, _) : x < y unless p(_, false);"
                      "bound q <= sum(p, 1);";
  g_autoptr(MsrcSource) source = msrc_source_new("proof", text, strlen(text));
  g_autoptr(MsrcInvariant) invariant = msrc_invariant_read(model, source, nullptr);
  g_assert_cmpuint(invariant->n_lemmas, ==, 2);
  MsrcLemma never = invariant->lemmas[0];
  g_assert_cmpuint(never.pattern.n_atoms, ==, 3);
  g_assert_cmpuint(never.pattern.atoms[0].copies, ==, 2);
  g_assert_cmpstrv(never.pattern.atoms[1].arguments, TERMS("x + 1", "true"));
  g_assert_cmpstrv(never.pattern.atoms[2].arguments, TERMS("y", "_"));
  g_assert_cmpstr(never.formula, ==, "x < y");
  g_assert_cmpstrv(never.absences.atoms[0].arguments, TERMS("_", "false"));
  g_assert_cmpint(invariant->lemmas[1].part, ==, MSRC_PART_BOUND);
  g_assert_cmpstr(invariant->lemmas[1].formula, ==, "q <= sum(p, 1)");
}

static void refuse_built(MsrcPart part, const char *term, const char *formula,
                         const char *message) {
  g_autoptr(MsrcBuilder) builder = msrc_builder_new("built");
  msrc_builder_add_text(builder, "initial p(0); unsafe p(1);");
  msrc_builder_begin(builder, part, nullptr);
  msrc_builder_produce(builder, (MsrcAtom){"p", TERMS(term), 1});
  msrc_builder_require(builder, formula);
  g_autoptr(MsrcOptions) options = msrc_options_new();
  g_autoptr(GError) error = nullptr;
  g_assert_null(msrc_builder_finish(builder, options, &error));
  g_assert_error(error, MSRC_ERROR, MSRC_ERROR_INPUT);
  g_assert_nonnull(strstr(error->message, message));
}

int main() {
  walk_built_model();
  walk_lemmas();
  refuse_built(MSRC_PART_RULE, "0) | p(1", "true", "the end of the term");
  refuse_built(MSRC_PART_RULE, "0", "false) or (true", "the end of the formula");
  refuse_built(MSRC_PART_RULE, "true", "true", "built:2:17: error: wrong sort");
  refuse_built(MSRC_PART_NEVER, "0", "true", "produced outside a rule");
  refuse_built(MSRC_PART_EACH, "0", "true", "outside any statement");
  check_with_evidence();
  check_with_interrupt();
  cancel_from_progress();
  cancel_polyhedra_from_a_thread();
  simulate();
  read_bad_input();
  return 0;
}

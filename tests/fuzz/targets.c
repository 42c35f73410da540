#include "targets.h"

#include "read/read.h"
#include "search/check.h"
#include "write/msr.h"

#include <glib/gstdio.h>
#include <msrc/msrc.h>
#include <string.h>

constexpr int MOST_WORK = 100'000;
constexpr int MOST_MICROSECONDS = 200'000;

/* What the inputs that are not models speak of. */
static const char lock[] =
    "const N = 2; enum S { Idle, Wait, Use }; pred p(key who: id, state: S, ticket: nat);"
    "pred count(nat), turn(nat), clock(real);"
    "initial count(0) | turn(0) | clock(0) | idle^N;"
    "rule [join] idle -> p(_, Idle, 0);"
    "rule [take] p(i, Idle, _) | count(t) -> p(i, Wait, t) | count(t + 1);"
    "rule [enter] p(i, Wait, t) | turn(t) -> p(i, Use, t) | turn(t) unless p(_, Use, _);"
    "rule [reset] clock(c) -> clock(c + 1/2) : k > 0 each p(i, Wait, k) -> p(i, Idle, 0);"
    "unsafe [mutex] p(_, Use, _) | p(_, Use, _); reachable [used] p(_, Use, _);";
static const char threads[] = "3 4\n0 0 -> 1 1\n1 1 +> 2 2\n";
static const char net[] =
    "<pnml><net id='n' type='http://www.pnml.org/version-2009/grammar/ptnet'><page id='g'>"
    "<place id='p'><initialMarking><text>1</text></initialMarking></place><place id='q'/>"
    "<transition id='t'/><arc id='a' source='p' target='t'/><arc id='b' source='t' target='q'/>"
    "</page></net></pnml>";

/* A hard input is no fault, so long as the work on it can be stopped. */
static Budget short_budget() {
  return (Budget){.work_limit = MOST_WORK, .deadline = g_get_monotonic_time() + MOST_MICROSECONDS};
}

/* A refusal has to give a reason. */
static Model *read_bytes(const char *data, size_t size, ReadOptions options) {
  Budget budget = short_budget();
  options.budget = &budget;
  g_autoptr(Diagnostics) diagnostics = diagnostics_new();
  Model *model = read_model(source_new("input", data, size), &options, diagnostics);
  g_autofree char *messages = diagnostics_render(diagnostics);
  g_assert_true(model != nullptr || budget_stopped(&budget) ||
                strstr(messages, "error: ") != nullptr);
  return model;
}

/* If it is accepted, its conversion has to be well formed. It may be past a limit, or hard. */
static bool convert(const char *data, size_t size, ReadOptions options) {
  g_autoptr(Model) model = read_bytes(data, size, options);
  if (model == nullptr)
    return false;
  g_autoptr(GString) text = g_string_new(nullptr);
  msr_append_model(text, model);
  g_autoptr(Diagnostics) diagnostics = diagnostics_new();
  Budget budget = short_budget();
  g_autoptr(Model) again = read_model(source_new("converted", text->str, text->len),
                                      &(ReadOptions){.budget = &budget}, diagnostics);
  g_autofree char *messages = diagnostics_render(diagnostics);
  if (strstr(messages, "error: expected") != nullptr ||
      strstr(messages, "error: unknown") != nullptr)
    g_error("the conversion does not read back:\n%s", messages);
  return true;
}

static bool run_format(const FuzzTarget *target, const char *data, size_t size) {
  ReadOptions options = {.format = target->name};
  if (read_takes_input("input", target->name, INPUT_INITIAL))
    options.inputs[INPUT_TARGET] = "0|0";
  return convert(data, size, options);
}

/* The input goes in a file, since as an option's value it might be taken for a file's name. */
static bool convert_with(const char *format, const char *model, Input input, const char *data,
                         size_t size) {
  g_autofree char *path = nullptr;
  g_assert_true(g_close(g_file_open_tmp("msrc-fuzz-XXXXXX", &path, nullptr), nullptr));
  g_assert_true(g_file_set_contents_full(path, data, (gssize)size, 0, 0600, nullptr));
  ReadOptions options = {.format = format};
  if (input == INPUT_INITIAL)
    options.inputs[INPUT_TARGET] = "0|0";
  options.inputs[input] = path;
  const bool is_accepted = convert(model, strlen(model), options);
  g_unlink(path);
  return is_accepted;
}

static bool run_query([[maybe_unused]] const FuzzTarget *target, const char *data, size_t size) {
  return convert_with("pnml", net, INPUT_QUERY, data, size);
}

/* The values of -D, and of --target and --initial. */
static bool run_options([[maybe_unused]] const FuzzTarget *target, const char *data, size_t size) {
  g_autofree char *value = g_strndup(data, size);
  const ReadOptions defined = {.definitions = (const char *[]){value}, .n_definitions = 1};
  const ReadOptions marked = {.format = "pnml", .inputs[INPUT_TARGET] = value};
  return convert(lock, strlen(lock), defined) || convert(net, strlen(net), marked) ||
         convert_with("tts", threads, INPUT_TARGET, data, size) ||
         convert_with("tts", threads, INPUT_INITIAL, data, size);
}

/* A certificate or a result. */
static bool run_evidence(const FuzzTarget *target, const char *data, size_t size) {
  g_autoptr(MsrcOptions) options = msrc_options_new();
  msrc_options_set_deadline(options, short_budget().deadline);
  g_autoptr(MsrcSource) specification = msrc_source_new("lock.msr", lock, strlen(lock));
  g_autoptr(MsrcSource) evidence = msrc_source_new("input", data, size);
  g_autoptr(GError) error = nullptr;
  g_autofree char *account = nullptr;
  bool is_valid = false;
  if (g_str_equal(target->name, "result")) {
    account = msrc_replay(specification, evidence, options, &is_valid, &error);
  } else {
    g_autoptr(MsrcModel) model = msrc_model_read(specification, options, &error);
    account =
        model == nullptr ? nullptr : msrc_certify(model, evidence, options, &is_valid, &error);
  }
  g_assert_true(account != nullptr || error->code != MSRC_ERROR_INTERNAL);
  return account != nullptr || error->code == MSRC_ERROR_STOPPED;
}

static Result *search(const Model *model, Engine engine) {
  Budget budget = short_budget();
  const CheckOptions options = {.engine = engine,
                                .properties = (const Property *const *)model->properties->pdata,
                                .n_properties = model->properties->len};
  Result *result = check_model(model, &options, &budget);
  for (uint32_t i = 0; i < result->n_answers; i++)
    if (result->answers[i].internal_error)
      g_error("%s: %s", result->answers[i].property->name, result->answers[i].reason);
  return result;
}

static bool run_search([[maybe_unused]] const FuzzTarget *target, const char *data, size_t size) {
  g_autoptr(Model) model = read_bytes(data, size, (ReadOptions){});
  if (model == nullptr)
    return false;
  g_autoptr(Result) first = search(model, ENGINE_AUTO);
  g_autoptr(Result) second = search(model, ENGINE_PLAIN);
  for (uint32_t i = 0; i < first->n_answers; i++)
    if (first->answers[i].verdict != VERDICT_UNKNOWN &&
        second->answers[i].verdict != VERDICT_UNKNOWN)
      g_assert_cmpint(first->answers[i].verdict, ==, second->answers[i].verdict);
  return true;
}

const FuzzTarget *fuzz_target(size_t index) {
  static const FuzzTarget targets[] = {
      {"msr", run_format},      {"cub", run_format},           {"spec", run_format},
      {"tts", run_format},      {"pnml", run_format},          {"c", run_format},
      {"query", run_query},     {"certificate", run_evidence}, {"result", run_evidence},
      {"options", run_options}, {"search", run_search},
  };
  return index < G_N_ELEMENTS(targets) ? &targets[index] : nullptr;
}

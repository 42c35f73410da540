/* On random systems, the engines, the constraint forms, a ground search and Z3 never contradict
 * each other, and no way of writing a system changes a verdict. */
#include "../common/exploration.h"
#include "../common/wrap.h"
#include "../read/support.h"
#include "proof/certify.h"
#include "proof/smtlib.h"
#include "search/schedule.h"

#include <glib/gstdio.h>

constexpr int SEEDS_PER_Z3_RUN = 25;
constexpr int PADDING = 32;

typedef struct {
  const char *name;
  CheckOptions options;
  bool is_shuffled;
} Mode;

/* Every system is checked in the first three, and in one of the last two. */
static const Mode modes[] = {
    {"default", .options = {.engine = ENGINE_AUTO}},
    {"plain", .options = {.engine = ENGINE_PLAIN}},
    {"shuffled", .options = {.engine = ENGINE_AUTO}, .is_shuffled = true},
    {"polyhedra", .options = {.engine = ENGINE_AUTO, .form = FORM_POLYHEDRA}},
    {"plain with polyhedra", .options = {.engine = ENGINE_PLAIN, .form = FORM_POLYHEDRA}},
};

static struct {
  uint64_t verdicts[3]; /* of the default mode */
  uint64_t steps, lemmas, obligations, variants;
} tally;

/* If set, the strategies start in a random order, so that each gets to answer some properties. */
static GRand *shuffle;

WRAP(void, schedule_add, Schedule *schedule, Strategy *strategy, Share share) {
  if (shuffle != nullptr)
    share.delay = below(shuffle, 3) == 0 ? 0 : MOST_WORK / 4 + below(shuffle, 1000);
  real_schedule_add(schedule, strategy, share);
}

/* What is known of a trial's properties so far. */
typedef struct {
  const Trial *trial;
  Exploration ground;
  Verdict *verdicts;
} Jury;

static uint32_t find_property(const Model *model, const char *name) {
  uint32_t index = 0;
  while (!g_str_equal(model_property(model, index)->name, name))
    index++;
  return index;
}

static void judge_verdicts(const Jury *jury, const Result *result, const char *run) {
  for (const Answer *answer = result->answers; answer < result->answers + result->n_answers;
       answer++) {
    const char *name = answer->property->name;
    Verdict *known = &jury->verdicts[find_property(jury->trial->model, name)];
    if (answer->internal_error)
      trial_fail(jury->trial, "%s, %s: %s", run, name, answer->reason);
    else if (*known == VERDICT_UNKNOWN)
      *known = answer->verdict;
    else if (answer->verdict != VERDICT_UNKNOWN && answer->verdict != *known)
      trial_fail(jury->trial, "%s, %s: WRONG VERDICT, or an earlier one is", run, name);
  }
}

static void judge_trace(const Jury *jury, Trace *trace, uint32_t index, const Mode *mode) {
  trace_complete(&jury->trial->solver, trace);
  const char *name = model_property(jury->trial->model, index)->name;
  const uint32_t length = trace->steps->len - 1;
  if (mode->options.engine == ENGINE_PLAIN && length > jury->ground.distances[index])
    trial_fail(jury->trial, "%s, %s: there is a shorter trace", mode->name, name);
  for (uint32_t i = 1; i <= length; i++, tally.steps++)
    if (!ground_is_step(trace_step(trace, i - 1)->configuration, trace_step(trace, i)))
      trial_fail(jury->trial, "%s, %s: step %u is none", mode->name, name, i);
}

static GPtrArray *safe_properties(const Result *result) {
  GPtrArray *safe = g_ptr_array_new();
  for (uint32_t i = 0; i < result->n_answers; i++)
    if (result->answers[i].verdict == VERDICT_SAFE)
      g_ptr_array_add(safe, (Property *)result->answers[i].property);
  return safe;
}

static void ask_z3(const Trial *trial, const Certificate *certificate, const GPtrArray *safe) {
  g_autoptr(GString) script = g_string_new(nullptr);
  g_assert_true(smtlib_append_obligations(script, &trial->solver, trial->model, certificate,
                                          (const Property **)safe->pdata, safe->len));
  g_autofree char *path = nullptr;
  g_assert_true(g_close(g_file_open_tmp("obligations-XXXXXX.smt2", &path, nullptr), nullptr));
  g_assert_true(g_file_set_contents_full(path, script->str, -1, 0, 0600, nullptr));
  g_autofree char *output = nullptr;
  g_assert_true(g_spawn_sync(nullptr, (char *[]){"z3", "-t:2000", path, nullptr}, nullptr,
                             G_SPAWN_SEARCH_PATH, nullptr, nullptr, &output, nullptr, nullptr,
                             nullptr));
  g_unlink(path);
  g_auto(GStrv) answers = g_strsplit(g_strchomp(output), "\n", 0);
  for (char **answer = answers; *answer != nullptr; answer++) {
    if (g_str_equal(*answer, "unsat"))
      tally.obligations++;
    else if (!g_str_equal(*answer, "unknown"))
      trial_fail(trial, "Z3 answers %s", *answer);
  }
}

/* The certificate, printed and read back, is valid and holds wherever the ground search went. */
static void judge_certificate(const Jury *jury, const Result *result) {
  const Trial *trial = jury->trial;
  g_autoptr(GPtrArray) safe = safe_properties(result);
  if (safe->len == 0)
    return;
  g_autoptr(GString) text = g_string_new(nullptr);
  msr_append_certificate(text, result->certificate, trial->model);
  g_autoptr(Diagnostics) diagnostics = diagnostics_new();
  g_autoptr(Certificate) certificate = read_certificate(
      trial->model, source_new("t.inv", text->str, text->len), trial->solver.budget, diagnostics);
  if (certificate == nullptr) {
    trial_fail(trial, "the certificate does not read back:\n%s", text->str);
    return;
  }
  g_auto(ProofOutcome) outcome =
      certify(&trial->solver, trial->model, certificate, (const Property **)safe->pdata, safe->len);
  if (outcome.status != PROOF_VALID)
    trial_fail(trial, "the certificate is invalid once it is read back:\n%s", text->str);
  const GPtrArray *reached = jury->ground.configurations;
  for (guint i = 0; i < certificate->lemmas->len; i++, tally.lemmas++)
    for (guint j = 0; j < reached->len; j++)
      if (ground_violates(certificate->lemmas->pdata[i], reached->pdata[j], trial->grid))
        trial_fail(trial, "WRONG LEMMA: %s breaks lemma %u of\n%s",
                   trial_show(trial, reached->pdata[j]), i + 1, text->str);
  if (trial->seed % SEEDS_PER_Z3_RUN == 0)
    ask_z3(trial, certificate, safe);
}

static void judge_mode(const Jury *jury, const Mode *mode) {
  CheckOptions options = mode->options;
  const bool shows_certificate = mode == &modes[jury->trial->seed % 3];
  options.polish_certificate = shows_certificate && jury->trial->seed % 2 == 0;
  shuffle = mode->is_shuffled ? jury->trial->random : nullptr;
  g_autoptr(Result) result = check_briefly(jury->trial->model, options);
  shuffle = nullptr;
  judge_verdicts(jury, result, mode->name);
  for (uint32_t i = 0; i < result->n_answers; i++) {
    tally.verdicts[result->answers[i].verdict] += mode == modes;
    if (result->answers[i].verdict == VERDICT_UNSAFE)
      judge_trace(jury, result->answers[i].trace, i, mode);
  }
  if (shows_certificate)
    judge_certificate(jury, result);
}

/* Gives new names, in the opposite alphabetical order, to all but labels, K and ORIGIN. */
static gboolean append_new_name(const GMatchInfo *match, GString *text, gpointer unused) {
  (void)unused;
  g_autofree char *name = g_match_info_fetch(match, 0);
  g_string_append_printf(text, "%c_%s", (g_ascii_isupper(*name) ? 'A' + 'Z' : 'a' + 'z') - *name,
                         name);
  return false;
}

static Model *renamed_and_reordered(const Trial *trial) {
  g_autoptr(GRegex) names = g_regex_new("\\b[a-zCRGBY][1-3]?\\b", 0, 0, nullptr);
  g_autoptr(GString) text = g_string_new(trial->text);
  g_string_replace(text, "R, G, B, Y", "Y, B, R, G", 1);
  g_autofree char *renamed =
      g_regex_replace_eval(names, text->str, -1, 0, 0, append_new_name, nullptr, nullptr);
  g_auto(GStrv) lines = g_strsplit(renamed, "\n", 0);
  for (uint32_t n = g_strv_length(lines); n > 1; n--) {
    const uint32_t other = below(trial->random, n);
    char *line = lines[other];
    lines[other] = lines[n - 1];
    lines[n - 1] = line;
  }
  g_autofree char *reordered = g_strjoinv("\n", lines);
  return trial_model_at(trial, reordered, trial->origin);
}

/* Each initial statement and rule also gives a wide atom that nothing reads. Large guards take
 * paths of their own. */
static Model *padded(const Trial *trial) {
  g_autoptr(GString) replacement = g_string_new("\\1 pad(0");
  for (int i = 1; i < PADDING; i++)
    g_string_append_printf(replacement, ", %d", i);
  g_string_append(replacement, ") |");
  g_autoptr(GRegex) starts = g_regex_new("^(initial|rule .*?->)", G_REGEX_MULTILINE, 0, nullptr);
  g_autofree char *text = g_regex_replace(starts, trial->text, -1, 0, replacement->str, 0, nullptr);
  return trial_model_at(trial, text, trial->origin);
}

/* Takes the model. */
static void judge_variant(const Jury *jury, Model *variant, const char *name) {
  g_autoptr(Model) model = variant;
  g_autoptr(Result) result = check_briefly(model, modes[0].options);
  judge_verdicts(jury, result, name);
  tally.variants++;
}

static void judge(const Trial *trial) {
  g_auto(Exploration) ground = exploration_of(trial);
  const uint32_t n_properties = trial->model->properties->len;
  const Jury jury = {trial, ground, ARENA_NEW(trial->arena, Verdict, n_properties)};
  for (uint32_t i = 0; i < n_properties; i++)
    jury.verdicts[i] = ground.distances[i] == NOT_REACHED ? VERDICT_UNKNOWN : VERDICT_UNSAFE;
  for (size_t i = 0; i < 3; i++)
    judge_mode(&jury, &modes[i]);
  judge_mode(&jury, &modes[3 + below(trial->random, 2)]);
  if (!number_is_zero(trial->origin)) {
    judge_variant(&jury, trial_model_at(trial, trial->text, NUMBER_ZERO), "without the origin");
  } else if (below(trial->random, 16) == 0) {
    judge_variant(&jury, padded(trial), "padded");
  } else if (below(trial->random, 2) == 0) {
    judge_variant(&jury, renamed_and_reordered(trial), "renamed and reordered");
  } else {
    g_autofree char *converted = text_of(trial->model);
    judge_variant(&jury, model_of(converted), "converted");
  }
}

static void test_agreement() {
  trials_run(300, judge);
  assert_often("safe", tally.verdicts[VERDICT_SAFE], 80);
  assert_often("unsafe", tally.verdicts[VERDICT_UNSAFE], 80);
  assert_often("unknown", tally.verdicts[VERDICT_UNKNOWN], 0);
  assert_often("steps", tally.steps, 100);
  assert_often("lemmas", tally.lemmas, 50);
  assert_often("obligations that Z3 confirmed", tally.obligations, 5);
  assert_often("variants", tally.variants, 100);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  g_test_add_func("/differential/agreement", test_agreement);
  return g_test_run();
}

/* The forward searches, and the whole engine on nets. */
#include "../proof/support.h"

#include "model/step.h"
#include "search/check.h"
#include "search/net/forward.h"

constexpr int MAX_EXPLORED = 400;

typedef struct {
  GRand *random;
  GString *text;
  int n_places;
} Writer;

static int below(const Writer *writer, int limit) {
  return g_rand_int_range(writer->random, 0, limit);
}

static void put_tokens(const Writer *writer, int size) {
  g_string_append(writer->text, size == 0 ? " empty" : "");
  for (int i = 0; i < size; i++)
    g_string_append_printf(writer->text, "%s p%d", i > 0 ? " |" : "",
                           below(writer, writer->n_places));
}

static void put_rule(const Writer *writer, bool is_extended, bool may_grow) {
  const int size = 1 + below(writer, 2);
  g_string_append(writer->text, "rule");
  put_tokens(writer, size);
  g_string_append(writer->text, " ->");
  put_tokens(writer, size + (may_grow && below(writer, 4) == 0) - (below(writer, 8) == 0));
  while (is_extended && below(writer, 3) == 0) {
    const int choice = below(writer, 5);
    g_string_append(writer->text, choice < 2 ? " unless" : " each");
    put_tokens(writer, choice == 0 ? 2 : 1);
    if (choice >= 2) {
      g_string_append(writer->text, " ->");
      put_tokens(writer, choice > 2);
    }
  }
  g_string_append(writer->text, ";\n");
}

static GString *random_net(uint32_t seed) {
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  const Writer writer = {random, g_string_new("pred p0"), g_rand_int_range(random, 3, 8)};
  for (int i = 1; i < writer.n_places; i++)
    g_string_append_printf(writer.text, ", p%d", i);
  g_string_append(writer.text, ";\n");
  do {
    g_string_append(writer.text, "initial");
    put_tokens(&writer, 1 + below(&writer, 4));
    g_string_append(writer.text, below(&writer, 5) == 0 ? " | p0*;\n" : ";\n");
  } while (below(&writer, 6) == 0);
  for (int n_rules = 3 + below(&writer, 8); n_rules > 0; n_rules--)
    put_rule(&writer, seed % 2 == 0, seed % 3 == 0);
  for (int i = 0; i < 3; i++) {
    g_string_append(writer.text, "unsafe");
    put_tokens(&writer, 1 + below(&writer, 4));
    if (i == 2)
      g_string_append_printf(writer.text, " unless p%d", below(&writer, writer.n_places));
    g_string_append(writer.text, ";\n");
  }
  g_string_append_printf(writer.text, "bound p0 <= p1 + %d or p2 != %d;\n", below(&writer, 3),
                         below(&writer, 2));
  return writer.text;
}

/* Configurations that the ground step reaches. */
typedef struct {
  GPtrArray *all;
  GHashTable *known;
  bool is_complete;
} Space;

static gboolean are_equal(gconstpointer a, gconstpointer b) {
  return configuration_equal(a, b);
}

static void visit(Space *space, Configuration *configuration) {
  if (g_hash_table_contains(space->known, configuration)) {
    configuration_free(configuration);
    return;
  }
  g_hash_table_add(space->known, configuration);
  g_ptr_array_add(space->all, configuration);
}

static void visit_initial(Space *space, const Initial *initial) {
  const Multiset *fixed = &initial->multiset;
  g_autofree Count *counts = g_new(Count, fixed->n_counts + 1);
  for (uint32_t i = 0; i < fixed->n_counts; i++)
    counts[i] = fixed->counts[i];
  for (Copies copies = 0; copies <= (initial->n_stars > 0 ? 3 : 0); copies++) {
    counts[fixed->n_counts] = (Count){0, copies};
    visit(space, configuration_new(counts, fixed->n_counts + 1, nullptr, 0));
  }
  space->is_complete &= initial->n_stars == 0;
}

static Space explore(const Model *model) {
  Space space = {g_ptr_array_new_with_free_func((GDestroyNotify)configuration_free),
                 g_hash_table_new((GHashFunc)configuration_hash, are_equal), true};
  g_autoptr(Image) image = image_new();
  Budget budget = {};
  for (uint32_t i = 0; i < model->initials->len; i++)
    visit_initial(&space, model_initial(model, i));
  for (uint32_t next = 0; next < MIN(space.all->len, MAX_EXPLORED); next++) {
    for (uint32_t i = 0; i < model->rules->len; i++) {
      const Firing firing = {model_rule(model, i), g_ptr_array_index(space.all, next), nullptr,
                             nullptr};
      const Multiset *left = &firing.rule->left;
      if (!counts_include(firing.before->counts, firing.before->n_counts, left->counts,
                          left->n_counts) ||
          firing_blocker(&firing, image->arena, &budget) != nullptr)
        continue;
      firing_apply(&firing, image, &budget);
      visit(&space, image_configuration(image));
    }
  }
  space.is_complete &= space.all->len <= MAX_EXPLORED;
  return space;
}

static Verdict verdict_of_space(const Space *space, const Property *property) {
  Budget budget = {};
  for (uint32_t i = 0; i < space->all->len; i++)
    if (property_is_violated(&(Solver){.budget = &budget}, property,
                             g_ptr_array_index(space->all, i)))
      return VERDICT_UNSAFE;
  return space->is_complete ? VERDICT_SAFE : VERDICT_UNKNOWN;
}

static const Property *const *properties_of(const Model *model) {
  return (const Property *const *)model->properties->pdata;
}

static void check_finding(const Model *model, Forward *forward, Finding finding,
                          Verdict *verdicts) {
  Budget budget = {};
  const Solver solver = {.budget = &budget};
  for (uint32_t i = 0; i < model->properties->len; i++) {
    const Property *property = model_property(model, i);
    if (property == finding.violated) {
      g_assert_cmpint(trace_replay(&solver, model, property, finding.trace).status, ==,
                      REPLAY_VALID);
      verdicts[i] = VERDICT_UNSAFE;
    } else if (finding.lemma != nullptr &&
               g_ptr_array_find((GPtrArray *)finding.excluded, property, nullptr)) {
      g_autoptr(Certificate) certificate = certificate_new();
      g_ptr_array_add(certificate->lemmas, (gpointer)finding.lemma);
      g_auto(ProofOutcome) outcome = certify(&solver, model, certificate, &property, 1);
      g_assert_cmpint(outcome.status, ==, PROOF_VALID);
      verdicts[i] = VERDICT_SAFE;
      forward_drop(forward, property);
    }
  }
  trace_free(finding.trace);
}

/* Sets the verdict of each property, from checked evidence. */
static void search_forward(const Model *model, Work work, Verdict *verdicts) {
  g_autoptr(Arena) arena = arena_new();
  Budget budget = {};
  Statistics statistics = {};
  g_autoptr(Forward) forward =
      forward_new(model, properties_of(model), model->properties->len, arena, &budget, &statistics);
  while (budget.work < work && !forward_is_over(forward))
    check_finding(model, forward, forward_search(forward, 1000), verdicts);
}

static Result *check_within(const Model *model, Work work) {
  const CheckOptions options = {.properties = properties_of(model),
                                .n_properties = model->properties->len};
  Budget budget = {.work_limit = work};
  return check_model(model, &options, &budget);
}

/* On a finite space nothing may stay unknown. */
static void assert_agrees(Verdict verdict, Verdict expected, const Space *space) {
  if (space->is_complete || (verdict != VERDICT_UNKNOWN && expected != VERDICT_UNKNOWN))
    g_assert_cmpint(verdict, ==, expected);
}

static void test_random() {
  uint32_t n_complete = 0;
  for (uint32_t seed = 0; seed < (g_test_thorough() ? 6000 : 200); seed++) {
    g_autoptr(GString) text = random_net(seed);
    g_autoptr(Model) model = try_model(text->str);
    g_assert_nonnull(model);
    if (g_test_verbose())
      g_test_message("%s", text->str);
    const Space space = explore(model);
    const Work work = space.is_complete ? 100000000 : 300000;
    Verdict verdicts[4] = {VERDICT_UNKNOWN};
    search_forward(model, work, verdicts);
    g_autoptr(Result) result = check_within(model, work);
    for (uint32_t i = 0; i < G_N_ELEMENTS(verdicts); i++) {
      const Verdict expected = verdict_of_space(&space, model_property(model, i));
      assert_agrees(verdicts[i], expected, &space);
      assert_agrees(result->answers[i].verdict, expected, &space);
      g_assert_false(result->answers[i].internal_error);
    }
    n_complete += space.is_complete;
    g_hash_table_unref(space.known);
    g_ptr_array_unref(space.all);
  }
  g_assert_cmpuint(n_complete, >, 80);
}

static void assert_long_trace(const char *text, uint32_t least_length) {
  g_autoptr(Model) model = try_model(text);
  g_assert_nonnull(model);
  g_autoptr(Result) result = check_within(model, 100000000);
  g_assert_cmpint(result->answers[0].verdict, ==, VERDICT_UNSAFE);
  g_assert_cmpuint(result->answers[0].trace->steps->len, >, least_length);
}

static void test_philosophers() {
  const int size = 80;
  g_autoptr(GString) text = g_string_new(nullptr);
  g_autoptr(GString) initial = g_string_new("initial table");
  g_autoptr(GString) target = g_string_new("unsafe table");
  for (int i = 0; i < size; i++) {
    const int next = (i + 1) % size;
    g_string_append_printf(text, "rule think%d | fork%d -> left%d;", i, i, i);
    g_string_append_printf(text, "rule left%d | fork%d -> eat%d;", i, next, i);
    g_string_append_printf(text, "rule eat%d -> fed%d | fork%d | fork%d;", i, i, i, next);
    g_string_append_printf(text, "rule fed%d -> think%d;\n", i, i);
    g_string_append_printf(initial, " | think%d | fork%d", i, i);
    g_string_append_printf(target, " | fed%d", i);
  }
  g_string_append_printf(text, "%s;\n%s;\n", initial->str, target->str);
  assert_long_trace(text->str, 3 * (uint32_t)size);
}

/* Each climber needs the one before it to stand higher, which the state equation does not see. */
static void test_climbers() {
  const int size = 15;
  g_autoptr(GString) text = g_string_new("initial c0_0");
  for (int i = 1; i < size; i++)
    g_string_append_printf(text, " | c%d_0", i);
  g_string_append_printf(text, ";\nunsafe c%d_%d;\n", size - 1, size);
  for (int i = 0; i < size; i++) {
    for (int k = 0; k < size; k++) {
      g_autofree char *rope = i > 0 && k % 5 == 4
                                  ? g_strdup_printf(" | c%d_%d", i - 1, MIN(size, k + 2))
                                  : g_strdup("");
      g_string_append_printf(text, "rule c%d_%d%s -> c%d_%d%s;", i, k, rope, i, k + 1, rope);
      g_string_append_printf(text, "rule c%d_%d -> c%d_%d;\n", i, k + 1, i, k);
    }
  }
  assert_long_trace(text->str, (uint32_t)(size * size) - 1);
}

/* Each job holds its machine until it has the next, so jobs that start together block each other.
 */
static void test_job_shop() {
  constexpr int SIZE = 11;
  g_autoptr(GString) text = g_string_new(nullptr);
  g_autoptr(GString) initial = g_string_new("initial m0");
  g_autoptr(GString) target = g_string_new("unsafe m0");
  for (int job = 1; job < SIZE; job++) {
    g_string_append_printf(text, "rule j%d_0 | m%d -> j%d_1;", job, job, job);
    for (int i = 1; i < SIZE; i++)
      g_string_append_printf(text, "rule j%d_%d | m%d -> j%d_%d | m%d;", job, i,
                             job * (i + 1) % SIZE, job, i + 1, job * i % SIZE);
    g_string_append_printf(text, "rule j%d_%d -> done%d | m0;\n", job, SIZE, job);
    g_string_append_printf(initial, " | j%d_0^3 | m%d", job, job);
    g_string_append_printf(target, " | done%d^3", job);
  }
  g_string_append_printf(text, "%s;\n%s;\n", initial->str, target->str);
  assert_long_trace(text->str, 3 * (SIZE - 1) * SIZE);
}

/* The state equation moves each item by itself, in fractions of a swap. */
static void test_reversal() {
  const int size = 15;
  g_autoptr(GString) text = g_string_new(nullptr);
  g_autoptr(GString) initial = g_string_new("initial row");
  g_autoptr(GString) target = g_string_new("unsafe row");
  for (int i = 0; i < size; i++) {
    for (int a = 0; i > 0 && a < size; a++)
      for (int b = 0; b < size; b++)
        g_string_append_printf(text, "rule v%d_%d | v%d_%d -> v%d_%d | v%d_%d;\n", a, i - 1, b, i,
                               b, i - 1, a, i);
    g_string_append_printf(initial, " | v%d_%d", i, i);
    g_string_append_printf(target, " | v%d_%d", i, size - 1 - i);
  }
  g_string_append_printf(text, "%s;\n%s;\n", initial->str, target->str);
  assert_long_trace(text->str, (uint32_t)(size * (size - 1) / 2));
}

static void put_marking(const Writer *writer, const char *keyword, const Copies *tokens) {
  g_string_append_printf(writer->text, "%s clock", keyword);
  for (int i = 0; i < writer->n_places; i++)
    if (tokens[i] > 0)
      g_string_append_printf(writer->text, " | p%d^%d", i, (int)tokens[i]);
  g_string_append(writer->text, ";\n");
}

/* Rules turn two tokens into two, and the goal is the end of a random run, so none is to spare. */
static void test_random_runs() {
  constexpr int N_PLACES = 20;
  constexpr int N_RULES = 24;
  for (uint32_t seed = 0; seed < 4; seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) text = g_string_new(nullptr);
    const Writer writer = {random, text, N_PLACES};
    Copies tokens[N_PLACES];
    for (int i = 0; i < N_PLACES; i++)
      tokens[i] = 40;
    put_marking(&writer, "initial", tokens);
    int rules[N_RULES][4];
    for (int i = 0; i < N_RULES; i++) {
      int *rule = rules[i];
      for (int k = 0; k < 4; k++)
        rule[k] = below(&writer, N_PLACES);
      g_string_append_printf(text, "rule p%d | p%d -> p%d | p%d;\n", rule[0], rule[1], rule[2],
                             rule[3]);
    }
    for (int n_steps = 0; n_steps < 1000; n_steps++) {
      const int *rule = rules[below(&writer, N_RULES)];
      const bool is_enabled = tokens[rule[0]] > 1 && tokens[rule[1]] > 1;
      for (int k = 0; is_enabled && k < 4; k++)
        tokens[rule[k]] += k < 2 ? -1 : 1;
    }
    put_marking(&writer, "unsafe", tokens);
    assert_long_trace(text->str, 100);
  }
}

static void assert_safe_within(const char *text, Work work) {
  g_autoptr(Model) model = try_model(text);
  g_assert_nonnull(model);
  g_autoptr(Result) result = check_within(model, work);
  for (uint32_t i = 0; i < result->n_answers; i++)
    g_assert_cmpint(result->answers[i].verdict, ==, VERDICT_SAFE);
}

/* The work is too little for a pivot or a pair of places more than a few times for each link. */
static void test_long_ring() {
  const int size = 12000;
  g_autoptr(GString) text = g_string_new("initial p0^2; unsafe p7 | p9^2;");
  for (int i = 0; i < size; i++)
    g_string_append_printf(text, "rule p%d -> p%d;\n", i, (i + 1) % size);
  assert_safe_within(text->str, 2000 * (Work)size);
}

/* Too many counts for cubes, and too many markings for a list. */
static void test_wide_bounds() {
  const int size = 40;
  g_autoptr(GString) text = g_string_new(nullptr);
  g_autoptr(GString) initial = g_string_new("initial table");
  g_autoptr(GString) eating = g_string_new("0");
  g_autoptr(GString) forks = g_string_new("0");
  for (int i = 0; i < size; i++) {
    const int next = (i + 1) % size;
    g_string_append_printf(text, "rule think%d | fork%d -> left%d;", i, i, i);
    g_string_append_printf(text, "rule left%d | fork%d -> eat%d;", i, next, i);
    g_string_append_printf(text, "rule eat%d -> think%d | fork%d | fork%d;\n", i, i, i, next);
    g_string_append_printf(initial, " | think%d | fork%d", i, i);
    g_string_append_printf(eating, " + eat%d", i);
    g_string_append_printf(forks, " + fork%d", i);
  }
  g_string_append_printf(text, "%s;\nbound %s <= 20;\n", initial->str, eating->str);
  g_string_append_printf(text, "bound %s != 12 or (%s < 17 and (eat3 = 0 or eat4 = 0));\n",
                         eating->str, forks->str);
  assert_safe_within(text->str, 20'000'000);
}

#define WORKSHOP                                                                                   \
  "initial ore^900 | cart^3 | smith^2;"                                                            \
  "rule ore | cart -> load; rule load -> heap | cart; rule load -> ore | cart;"                    \
  "rule heap^2 | smith -> forge; rule forge -> nail | smith; rule forge -> slag | smith;"

static void test_many_tokens() {
  assert_long_trace(WORKSHOP "unsafe nail^200 | slag^100;", 1000);
  assert_long_trace(WORKSHOP "unsafe nail^150 | heap^7 unless heap unless nail unless slag;", 600);
  assert_long_trace(WORKSHOP "bound nail <= slag + 150 or slag < heap + 40;", 600);
}

static void test_nested_loops() {
  assert_long_trace("initial a | coin*;"
                    "rule a | coin -> b; rule b -> a | x; rule a | x^5 -> c; rule c -> a | y;"
                    "rule y^5 -> z; rule a -> done each z -> prize;"
                    "unsafe prize^8 | done;",
                    400);
}

/* Copies of a star are all there from the start, so taking one more is no loop. */
static void test_tested_star() {
  g_autoptr(Model) model = try_model("initial a | coin*; rule a | coin -> a | x unless coin;"
                                     "unsafe x^2;");
  g_autofree Verdict *verdicts = g_new0(Verdict, model->properties->len);
  search_forward(model, 300000, verdicts);
  g_assert_cmpint(verdicts[0], !=, VERDICT_UNSAFE);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  g_test_add_func("/net/random", test_random);
  g_test_add_func("/net/philosophers", test_philosophers);
  g_test_add_func("/net/climbers", test_climbers);
  g_test_add_func("/net/job_shop", test_job_shop);
  g_test_add_func("/net/reversal", test_reversal);
  g_test_add_func("/net/random_runs", test_random_runs);
  g_test_add_func("/net/long_ring", test_long_ring);
  g_test_add_func("/net/wide_bounds", test_wide_bounds);
  g_test_add_func("/net/many_tokens", test_many_tokens);
  g_test_add_func("/net/nested_loops", test_nested_loops);
  g_test_add_func("/net/tested_star", test_tested_star);
  return g_test_run();
}

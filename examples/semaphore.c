/* Builds a semaphore with some permits, asks how many processes can be inside at once, and prints
 * the evidence.
 *
 *     cc semaphore.c $(pkg-config --cflags --libs msrc) -o semaphore && ./semaphore 2
 */
#include <msrc/msrc.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TERMS(...) ((const char *const[]){__VA_ARGS__, nullptr})

static void add_move(MsrcBuilder *builder, const char *label, const char *from, const char *to,
                     const char *permits_left) {
  msrc_builder_begin(builder, MSRC_PART_RULE, label);
  msrc_builder_match(builder, (MsrcAtom){.predicate = from});
  msrc_builder_match(builder, (MsrcAtom){.predicate = "permits", .arguments = TERMS("n")});
  msrc_builder_produce(builder, (MsrcAtom){.predicate = to});
  msrc_builder_produce(builder,
                       (MsrcAtom){.predicate = "permits", .arguments = TERMS(permits_left)});
}

static MsrcModel *build_semaphore(uint64_t permits, const MsrcOptions *options, GError **error) {
  g_autoptr(MsrcBuilder) builder = msrc_builder_new("semaphore");
  msrc_builder_add_predicate(builder, "permits", &(MsrcField){.sort = "nat"}, 1);

  g_autofree char *initial = g_strdup_printf("%" G_GUINT64_FORMAT, permits);
  msrc_builder_begin(builder, MSRC_PART_INITIAL, nullptr);
  msrc_builder_match(builder, (MsrcAtom){.predicate = "permits", .arguments = TERMS(initial)});
  msrc_builder_match(builder, (MsrcAtom){.predicate = "idle", .copies = MSRC_ANY_COPIES});

  add_move(builder, "enter", "idle", "inside", "n - 1");
  add_move(builder, "leave", "inside", "idle", "n + 1");

  msrc_builder_begin(builder, MSRC_PART_REACHABLE, "full");
  msrc_builder_match(builder, (MsrcAtom){.predicate = "inside", .copies = permits});
  msrc_builder_begin(builder, MSRC_PART_UNSAFE, "overfull");
  msrc_builder_match(builder, (MsrcAtom){.predicate = "inside", .copies = permits + 1});
  return msrc_builder_finish(builder, options, error);
}

static void print_trace(const MsrcTrace *trace) {
  for (size_t step = 0; step <= msrc_trace_length(trace); step++) {
    printf("  %s:", step == 0 ? "initially" : msrc_trace_rule(trace, step));
    g_autoptr(MsrcMultiset) configuration = msrc_trace_multiset(trace, step);
    for (size_t i = 0; i < configuration->n_atoms; i++) {
      MsrcAtom atom = configuration->atoms[i];
      if (atom.arguments[0] != nullptr)
        printf(" %s=%s", atom.predicate, atom.arguments[0]);
      else
        printf(" %s=%" G_GUINT64_FORMAT, atom.predicate, atom.copies);
    }
    printf("\n");
  }
}

static bool print_proof(MsrcModel *model, const MsrcCheck *check, GError **error) {
  g_autofree char *text = msrc_check_certificate(check);
  g_autoptr(MsrcSource) certificate = msrc_source_new("proof", text, strlen(text));
  g_autoptr(MsrcInvariant) invariant = msrc_invariant_read(model, certificate, error);
  for (size_t i = 0; invariant != nullptr && i < invariant->n_lemmas; i++)
    printf("  %s\n", invariant->lemmas[i].text);
  return invariant != nullptr;
}

static bool verify(uint64_t permits, GError **error) {
  g_autoptr(MsrcOptions) options = msrc_options_new();
  msrc_options_set_deadline(options, g_get_monotonic_time() + 60 * G_USEC_PER_SEC);
  msrc_options_set_memory_limit(options, UINT64_C(2) << 30);
  msrc_options_set_polish_certificate(options, true);
  g_autoptr(MsrcModel) model = build_semaphore(permits, options, error);
  g_autoptr(MsrcCheck) check = model != nullptr ? msrc_check_new(model, options, error) : nullptr;
  if (check == nullptr)
    return false;

  msrc_check_run(check, nullptr, nullptr);
  for (size_t i = 0; i < msrc_check_n_properties(check); i++) {
    printf("%s: %s\n", msrc_check_property_name(check, i),
           msrc_verdict_name(msrc_check_verdict(check, i)));
    if (msrc_check_trace(check, i) != nullptr)
      print_trace(msrc_check_trace(check, i));
    if (msrc_check_reason(check, i) != nullptr)
      printf("  %s\n", msrc_check_reason(check, i));
  }
  return print_proof(model, check, error);
}

int main(int argc, char **argv) {
  g_autoptr(GError) error = nullptr;
  guint64 permits = 0;
  if (g_ascii_string_to_unsigned(argc > 1 ? argv[1] : "2", 10, 1, 1000, &permits, &error) &&
      verify(permits, &error))
    return EXIT_SUCCESS;
  fprintf(stderr, "%s\n", error->message);
  return EXIT_FAILURE;
}

fuzz_targets = tests/fuzz/targets.c tests/fuzz/targets.h

check_PROGRAMS += tests/fuzz/seeds_test
tests_fuzz_seeds_test_SOURCES = tests/fuzz/seeds_test.c $(fuzz_targets)

# Only tools/fuzz builds it, with Clang.
EXTRA_PROGRAMS += tests/fuzz/fuzzer
tests_fuzz_fuzzer_SOURCES = tests/fuzz/fuzzer.c $(fuzz_targets)
tests_fuzz_fuzzer_LDFLAGS = -Wc,-fsanitize=fuzzer

EXTRA_DIST += tests/fuzz/seeds tools/fuzz

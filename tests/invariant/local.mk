check_PROGRAMS += tests/invariant/bounds_test
tests_invariant_bounds_test_SOURCES = tests/invariant/bounds_test.c tests/proof/support.c \
  tests/proof/support.h

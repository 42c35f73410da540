check_PROGRAMS += tests/upward/cubes_test
tests_upward_cubes_test_SOURCES = tests/upward/cubes_test.c $(trial_support)

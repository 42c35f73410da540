check_PROGRAMS += tests/constraint/forms_test
tests_constraint_forms_test_SOURCES = tests/constraint/forms_test.c $(trial_support)

check_PROGRAMS += tests/model/step_test
tests_model_step_test_SOURCES = tests/model/step_test.c $(trial_support)

check_PROGRAMS += tests/base/budget_test tests/base/number_test

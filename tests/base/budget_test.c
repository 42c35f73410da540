/* A result that was cut short must never look final. */
#include "base/budget.h"

#include <glib.h>

static void test_work_limit() {
  Budget budget = {.work_limit = 100};
  g_assert_true(budget_spend(&budget, 99));
  g_assert_false(budget_spend(&budget, 1));
  g_assert_false(budget_spend(&budget, 0));
  g_assert_cmpint(budget.stop, ==, STOP_WORK);
}

static void test_nested_allowances() {
  Budget budget = {.work_limit = 100};
  const Allowance outer = allowance_begin(&budget, 50);
  Allowance inner = allowance_begin(&budget, 10);
  g_assert_false(budget_spend(&budget, 10));
  g_assert_false(allowance_end(inner));
  g_assert_true(budget_spend(&budget, 10));

  inner = allowance_begin(&budget, 1000);
  g_assert_false(budget_spend(&budget, 30));
  g_assert_false(allowance_end(inner));
  g_assert_true(budget_stopped(&budget));
  g_assert_false(allowance_end(outer));

  inner = allowance_begin(&budget, 10);
  g_assert_true(budget_spend(&budget, 9));
  g_assert_true(allowance_end(inner));
  g_assert_false(budget_spend(&budget, 41));
}

static void test_other_stops_outlast_an_allowance() {
  sig_atomic_t interrupt = 0;
  Budget budget = {.interrupt = &interrupt};
  const Allowance allowance = allowance_begin(&budget, 10);
  g_assert_false(budget_spend(&budget, 10));
  interrupt = 1;
  g_assert_false(allowance_end(allowance));
  budget_stop(&budget, STOP_MEMORY);
  g_assert_cmpint(budget.stop, ==, STOP_INTERRUPT);

  budget = (Budget){.deadline = 1};
  g_assert_false(budget_spend(&budget, 1));
  g_assert_false(allowance_end(allowance_begin(&budget, 10)));
  g_assert_cmpint(budget.stop, ==, STOP_TIME);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, nullptr);
  g_test_add_func("/budget/work-limit", test_work_limit);
  g_test_add_func("/budget/nested-allowances", test_nested_allowances);
  g_test_add_func("/budget/other-stops", test_other_stops_outlast_an_allowance);
  return g_test_run();
}

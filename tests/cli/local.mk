# The longest comes first, so that the others run beside it.
cli_tests = \
  tests/cli/specs.py \
  tests/cli/batches.py \
  tests/cli/bench.py \
  tests/cli/evidence.py \
  tests/cli/faults.py \
  tests/cli/installed.py \
  tests/cli/layers.py \
  tests/cli/limits.py \
  tests/cli/manual.py \
  tests/cli/mutants.py \
  tests/cli/nets.py \
  tests/cli/pictures.py \
  tests/cli/pitfalls.py \
  tests/cli/saved_files.py \
  tests/cli/scaling.py \
  tests/cli/simulation.py \
  tests/cli/programs.py \
  tests/cli/programs_differential.py \
  tests/cli/programs_random.py \
  tests/cli/terminal.py \
  tests/cli/transformers_random.py \
  tests/cli/usage.py

TESTS += $(cli_tests)
EXTRA_DIST += tests/cli/programs_generator.py
EXTRA_DIST += $(cli_tests) tests/cli/client.c tests/cli/harness.py tests/cli/pages.py

TEST_EXTENSIONS = .py
PY_LOG_COMPILER = $(PYTHON)
PY_LOG_DRIVER = $(LOG_DRIVER)
AM_TESTS_ENVIRONMENT += \
  export PYTHONPATH='$(abs_top_srcdir)/tools' PYTHONDONTWRITEBYTECODE=1 CC='$(CC)' \
    EXTRA_CFLAGS='$(EXTRA_CFLAGS)';

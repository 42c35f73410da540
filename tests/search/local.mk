check_PROGRAMS += tests/search/net_test
tests_search_net_test_SOURCES = tests/search/net_test.c tests/proof/support.c tests/proof/support.h

check_PROGRAMS += tests/search/fusion_test
tests_search_fusion_test_SOURCES = \
  tests/search/fusion_test.c tests/proof/support.c tests/proof/support.h

check_PROGRAMS += tests/search/differential_test
tests_search_differential_test_SOURCES = tests/search/differential_test.c $(exploration_support) \
  tests/common/wrap.h
tests_search_differential_test_LDFLAGS = -Wl,--wrap=schedule_add

check_PROGRAMS += tests/search/faults_test
tests_search_faults_test_SOURCES = tests/search/faults_test.c $(exploration_support) $(fault_support)
tests_search_faults_test_LDFLAGS = $(fault_flags)

# The command with the same faults, for tests/cli/faults.py.
EXTRA_PROGRAMS += tests/search/faulty_msrc
tests_search_faulty_msrc_SOURCES = $(msrc_SOURCES) $(fault_support)
tests_search_faulty_msrc_LDFLAGS = $(fault_flags)
check_DATA = tests/search/faulty_msrc$(EXEEXT)
MOSTLYCLEANFILES = $(EXTRA_PROGRAMS)

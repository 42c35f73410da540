check_PROGRAMS += tests/search/net_test
tests_search_net_test_SOURCES = tests/search/net_test.c tests/proof/support.c tests/proof/support.h

check_PROGRAMS += tests/search/fusion_test
tests_search_fusion_test_SOURCES = \
  tests/search/fusion_test.c tests/proof/support.c tests/proof/support.h

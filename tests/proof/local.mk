check_PROGRAMS += tests/proof/examples_test tests/proof/prover_test tests/proof/random_test
PROOF_TEST_SUPPORT = tests/proof/support.c tests/proof/support.h
tests_proof_examples_test_SOURCES = tests/proof/examples_test.c $(PROOF_TEST_SUPPORT)
tests_proof_prover_test_SOURCES = tests/proof/prover_test.c $(PROOF_TEST_SUPPORT)
tests_proof_random_test_SOURCES = tests/proof/random_test.c $(PROOF_TEST_SUPPORT)

check_PROGRAMS += tests/proof/table_test
tests_proof_table_test_SOURCES = tests/proof/table_test.c $(PROOF_TEST_SUPPORT)

check_PROGRAMS += tests/proof/after_test
tests_proof_after_test_SOURCES = tests/proof/after_test.c $(PROOF_TEST_SUPPORT)

check_PROGRAMS += tests/proof/store_test

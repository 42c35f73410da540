check_PROGRAMS += \
  tests/read/cub \
  tests/read/errors \
  tests/read/evidence \
  tests/read/files \
  tests/read/keys \
  tests/read/language \
  tests/read/round_trip

read_support = tests/read/support.c tests/read/support.h
tests_read_cub_SOURCES = tests/read/cub.c $(read_support)
tests_read_errors_SOURCES = tests/read/errors.c $(read_support)
tests_read_evidence_SOURCES = tests/read/evidence.c $(read_support)
tests_read_files_SOURCES = tests/read/files.c $(read_support)
tests_read_keys_SOURCES = tests/read/keys.c $(read_support)
tests_read_language_SOURCES = tests/read/language.c $(read_support)
tests_read_round_trip_SOURCES = tests/read/round_trip.c $(read_support) \
  tests/common/random_text.c tests/common/random_text.h

# Their examples are tested.
EXTRA_DIST += docs/cubicle.md docs/language.md

check_PROGRAMS += \
  tests/read/net_corpus \
  tests/read/pnml \
  tests/read/spec \
  tests/read/tts

net_support = tests/read/nets.c tests/read/nets.h $(read_support)
tests_read_net_corpus_SOURCES = tests/read/net_corpus.c $(net_support)
tests_read_pnml_SOURCES = tests/read/pnml.c $(net_support)
tests_read_spec_SOURCES = tests/read/spec.c $(net_support)
tests_read_tts_SOURCES = tests/read/tts.c $(net_support)

check_PROGRAMS += tests/read/cub_verdicts
EXTRA_DIST += tests/read/cubicle

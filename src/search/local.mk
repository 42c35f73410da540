libcore_la_SOURCES += \
  src/search/check.c \
  src/search/check.h \
  src/search/complement.c \
  src/search/complement.h \
  src/search/descent.c \
  src/search/descent.h \
  src/search/goals.c \
  src/search/graph.c \
  src/search/graph.h \
  src/search/ledger.c \
  src/search/ledger.h \
  src/search/result.c \
  src/search/result.h \
  src/search/saturation.c \
  src/search/saturation.h \
  src/search/saturation_private.h \
  src/search/schedule.c \
  src/search/schedule.h \
  src/search/statistics.h \
  src/search/strategy.h

libcore_la_SOURCES += \
  src/base/arena.c \
  src/base/arena.h \
  src/base/budget.c \
  src/base/budget.h \
  src/base/diagnostics.c \
  src/base/diagnostics.h \
  src/base/hash.h \
  src/base/heap.c \
  src/base/heap.h \
  src/base/number.c \
  src/base/number.h \
  src/base/source.c \
  src/base/source.h \
  src/base/suggest.c \
  src/base/suggest.h

pkginclude_HEADERS = include/msrc/msrc.h

libcore_la_SOURCES += \
  src/api/certify.c \
  src/api/check.c \
  src/api/handles.h \
  src/api/model.c \
  src/api/options.c \
  src/api/replay.c \
  src/api/report.c \
  src/api/trace.c

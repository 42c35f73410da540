pkginclude_HEADERS = include/msrc/msrc.h include/msrc/build.h include/msrc/programs.h \
  include/msrc/simulation.h

libcore_la_SOURCES += \
  src/api/build.c \
  src/api/certify.c \
  src/api/check.c \
  src/api/conditions.c \
  src/api/contracts.c \
  src/api/handles.h \
  src/api/model.c \
  src/api/options.c \
  src/api/output.c \
  src/api/page.c \
  src/api/program.h \
  src/api/replay.c \
  src/api/report.c \
  src/api/report.h \
  src/api/run.c \
  src/api/saved.c \
  src/api/saved.h \
  src/api/simulation.c \
  src/api/simulation.h \
  src/api/simulation_list.c \
  src/api/simulation_report.c \
  src/api/summary.c \
  src/api/trace.c \
  src/api/transform.c \
  src/api/walk.c \
  src/api/watch.c \
  src/api/watch.h

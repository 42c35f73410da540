libcore_la_SOURCES += \
  src/transform/accuracy.h \
  src/transform/conditions.c \
  src/transform/conditions.h \
  src/transform/images.c \
  src/transform/images.h \
  src/transform/interpreter.c \
  src/transform/interpreter.h \
  src/transform/invariants.c \
  src/transform/invariants.h \
  src/transform/plot.c \
  src/transform/plot.h \
  src/transform/reach.c \
  src/transform/reach.h \
  src/transform/trials.c \
  src/transform/trials.h

libcore_la_SOURCES += \
  src/upward/basis.c \
  src/upward/basis.h \
  src/upward/cube.c \
  src/upward/cube.h \
  src/upward/entailment.c \
  src/upward/entailment.h \
  src/upward/keys.c \
  src/upward/keys.h \
  src/upward/overlap.c \
  src/upward/overlap.h \
  src/upward/post.c \
  src/upward/post.h \
  src/upward/pre.c \
  src/upward/pre.h \
  src/upward/preimage.c \
  src/upward/preimage.h \
  src/upward/producer.c \
  src/upward/producer.h \
  src/upward/stages.c \
  src/upward/witness.c \
  src/upward/witness.h

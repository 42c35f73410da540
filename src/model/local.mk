libcore_la_SOURCES += \
  src/model/configuration.c \
  src/model/configuration.h \
  src/model/explanation.c \
  src/model/explanation.h \
  src/model/image.c \
  src/model/image.h \
  src/model/initial.c \
  src/model/initial.h \
  src/model/key.c \
  src/model/key.h \
  src/model/match.c \
  src/model/match.h \
  src/model/model.c \
  src/model/model.h \
  src/model/multiset.c \
  src/model/multiset.h \
  src/model/property.c \
  src/model/property.h \
  src/model/rule.c \
  src/model/rule.h \
  src/model/step.c \
  src/model/step.h \
  src/model/trace.c \
  src/model/trace.h \
  src/model/valuation.c \
  src/model/valuation.h

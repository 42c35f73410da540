libcore_la_SOURCES += \
  src/invariant/bounds.h

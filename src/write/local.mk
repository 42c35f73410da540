
libcore_la_SOURCES += \
  src/write/json.c \
  src/write/json.h \
  src/write/saved_report.c \
  src/write/saved_report.h \
  src/write/text.c \
  src/write/text.h

libcore_la_SOURCES += \
  src/write/formula.c \
  src/write/formula.h \
  src/write/json.c \
  src/write/json.h \
  src/write/msr.c \
  src/write/msr.h \
  src/write/msr_atom.c \
  src/write/msr_atom.h \
  src/write/msr_block.c \
  src/write/msr_block.h \
  src/write/msr_ground.c \
  src/write/msr_statement.c \
  src/write/msr_statement.h \
  src/write/msr_variables.c \
  src/write/msr_variables.h \
  src/write/saved_report.c \
  src/write/saved_report.h \
  src/write/text.c \
  src/write/text.h

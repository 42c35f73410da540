libcore_la_SOURCES += \
  src/simulate/enabling.c \
  src/simulate/enabling.h \
  src/simulate/simulator.c \
  src/simulate/simulator.h

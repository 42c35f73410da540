libcore_la_SOURCES += \
  src/invariant/bounds.c \
  src/invariant/bounds.h \
  src/invariant/effects.c \
  src/invariant/effects.h \
  src/invariant/exclusion.c \
  src/invariant/exclusion.h \
  src/invariant/extent.c \
  src/invariant/extent.h \
  src/invariant/inequality.c \
  src/invariant/inequality.h \
  src/invariant/liveness.c \
  src/invariant/liveness.h \
  src/invariant/polyhedra.c \
  src/invariant/polyhedra.h \
  src/invariant/polyhedra_cell.c \
  src/invariant/polyhedra_cell.h \
  src/invariant/polyhedra_flow.c \
  src/invariant/polyhedra_flow.h \
  src/invariant/simplex.c \
  src/invariant/simplex.h \
  src/invariant/singles.c \
  src/invariant/singles.h \
  src/invariant/state_equation.c \
  src/invariant/state_equation.h \
  src/invariant/traps.c \
  src/invariant/traps.h

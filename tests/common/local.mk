# Random systems and their meaning by brute force, for the tests of several layers.
trial_support = \
  tests/common/ground.c \
  tests/common/ground.h \
  tests/common/random_text.c \
  tests/common/random_text.h \
  tests/common/trial.c \
  tests/common/trial.h \
  tests/read/support.c \
  tests/read/support.h

exploration_support = $(trial_support) \
  tests/common/exploration.c \
  tests/common/exploration.h

fault_support = tests/common/faults.c tests/common/wrap.h
fault_flags = -Wl,--wrap=pre_compute,--wrap=cube_covers,--wrap=bounds_exclude,--wrap=bounds_new \
  -Wl,--wrap=graph_withdraw,--wrap=guesser_generalise,--wrap=saturation_new_guessing \
  -Wl,--wrap=schedule_add

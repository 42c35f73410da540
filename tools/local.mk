# The command sees only the public header. It takes the library's objects rather than the shared
# library, to start quickly.
bin_PROGRAMS = msrc
msrc_SOURCES = \
  tools/msrc/certify.c \
  tools/msrc/channel.c \
  tools/msrc/channel.h \
  tools/msrc/check.c \
  tools/msrc/check_worker.c \
  tools/msrc/check_worker.h \
  tools/msrc/command.h \
  tools/msrc/conversation.c \
  tools/msrc/convert.c \
  tools/msrc/file_check.c \
  tools/msrc/file_check.h \
  tools/msrc/main.c \
  tools/msrc/options.c \
  tools/msrc/output_file.c \
  tools/msrc/output_file.h \
  tools/msrc/process.c \
  tools/msrc/process.h \
  tools/msrc/programs.c \
  tools/msrc/programs.h \
  tools/msrc/progress.c \
  tools/msrc/progress.h \
  tools/msrc/replay.c \
  tools/msrc/run.c \
  tools/msrc/simulate.c \
  tools/msrc/simulate.h \
  tools/msrc/supervisor.c \
  tools/msrc/supervisor.h \
  tools/msrc/sweep.c \
  tools/msrc/sweep.h \
  tools/msrc/task.c \
  tools/msrc/worker.c \
  tools/msrc/worker.h
msrc_LDFLAGS = $(COMMAND_LDFLAGS)
msrc_LDADD = libcore.la $(COMMAND_LIBS)

EXTRA_DIST += .ci/run .clang-format .clang-tidy tools/bench tools/benchmark \
  tools/expectations.py tools/lint tools/run tools/setup.sh tools/test

dist-hook:
	find '$(distdir)' -name __pycache__ -prune -exec rm -r {} +

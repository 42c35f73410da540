#include "process.h"

#include "command.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

/* Only it speaks; a worker has its status. */
static pid_t command;
static FILE *output;

static bool is_address_space_full() {
  return mmap(nullptr, 1 << 20, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == MAP_FAILED;
}

/* When an allocation fails, GLib logs an error, and GMP and the C++ runtime abort. None of them
 * says why in a form that a program can read, but errno still does. A stack that cannot grow sets
 * no errno. */
static void leave_if_out_of_memory() {
  if (errno != ENOMEM && !is_address_space_full())
    return;
  if (getpid() == command)
    fprintf(stderr, "msrc: stopped: %s\n", OUT_OF_MEMORY_REASON);
  _exit(STATUS_UNKNOWN);
}

static void on_crash(int signal_number) {
  leave_if_out_of_memory();
  raise(signal_number);
}

static void on_log(const char *domain, GLogLevelFlags level, const char *message, gpointer data) {
  leave_if_out_of_memory();
  g_log_default_handler(domain, level, message, data);
}

static void watch_allocations() {
  const struct sigaction once = {.sa_handler = on_crash,
                                 .sa_flags = (int)(SA_RESETHAND | SA_ONSTACK)};
  sigaction(SIGABRT, &once, nullptr);
  sigaction(SIGTRAP, &once, nullptr);
#ifndef MSRC_SANITIZERS
  static char stack[1 << 16];
  sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, nullptr);
  sigaction(SIGSEGV, &once, nullptr);
#endif
  g_log_set_default_handler(on_log, nullptr);
}

/* A pipe to a worker must not take the number of a closed stream. Using the stream still fails. */
static void occupy_closed_streams() {
  for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
    if (fcntl(descriptor, F_GETFD) < 0)
      open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

FILE *process_output() {
  return output;
}

void process_begin() {
  command = getpid();
  output = stdout;
  stdout = stderr;
  occupy_closed_streams();
  watch_allocations();
  signal(SIGXFSZ, SIG_IGN);
}

#include "worker.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

#ifdef MSRC_SANITIZERS
static const bool finds_leaks = true;
#else
static const bool finds_leaks = false;
#endif

void worker_begin(pid_t supervisor) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != supervisor)
    _exit(EXIT_FAILURE);
}

void worker_end(Channel *channel) {
  channel_flush(channel);
  if (!finds_leaks)
    _exit(EXIT_SUCCESS);
}

/* The number after `skip` others in a file of the kernel, or zero. */
static uint64_t read_number(const char *path, unsigned skip) {
  char text[128] = {};
  int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0)
    return 0;
  ssize_t size = read(descriptor, text, sizeof text - 1);
  close(descriptor);
  uint64_t number = 0;
  char *rest = text;
  for (unsigned i = 0; size > 0 && i <= skip; i++)
    number = strtoull(rest, &rest, 10);
  return number;
}

uint64_t worker_resident_bytes(pid_t worker) {
  char path[32];
  snprintf(path, sizeof path, "/proc/%d/statm", worker);
  return read_number(path, 1) * (uint64_t)getpagesize();
}

uint64_t machine_memory_bytes() {
  uint64_t physical = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)getpagesize();
  uint64_t container = read_number("/sys/fs/cgroup/memory.max", 0);
  return container > 0 ? MIN(container, physical) : physical;
}

#include "supervisor.h"

#include "process.h"
#include "progress.h"
#include "worker.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

constexpr int PATROL_MILLISECONDS = 10;
/* How long a worker has to stop by itself. */
constexpr int64_t GRACE = 150 * G_TIME_SPAN_MILLISECOND;
constexpr int64_t INSISTENCE = G_TIME_SPAN_SECOND;
constexpr int64_t PROGRESS_DELAY = G_TIME_SPAN_SECOND;
constexpr int64_t PROGRESS_INTERVAL = 200 * G_TIME_SPAN_MILLISECOND;

typedef struct {
  Job *job;
  pid_t pid;
  Channel channel;
  int64_t kill_time; /* zero until it should have stopped */
  MsrcStop stop;     /* why it should have */
} Worker;

struct Supervisor {
  const Settings *settings;
  uint64_t memory_limit;
  GQueue waiting; /* of Job */
  Worker *workers;
  unsigned n_workers;
};

/* The signal, or zero. A worker inherits the handler, and its own copy of this. */
static volatile sig_atomic_t interrupted;

/* Only output that nobody reads keeps the command long after an interrupt, and then a further one
 * ends it. Programs such as `timeout` send their signal twice at once. */
static void on_interrupt(int signal_number) {
  static int64_t first;
  const int64_t now = g_get_monotonic_time();
  if (!interrupted) {
    first = now;
  } else if (now - first > INSISTENCE) {
    signal(signal_number, SIG_DFL);
    raise(signal_number);
  }
  interrupted = signal_number;
}

/* A shell has its background jobs ignore Ctrl-C. */
static void catch_unless_ignored(int signal_number) {
  struct sigaction old;
  sigaction(signal_number, nullptr, &old);
  if (old.sa_handler != SIG_IGN)
    sigaction(signal_number,
              &(struct sigaction){.sa_handler = on_interrupt, .sa_flags = SA_RESTART}, nullptr);
}

Supervisor *supervisor_new(const Settings *settings) {
  Supervisor *supervisor = g_new0(Supervisor, 1);
  supervisor->settings = settings;
  supervisor->memory_limit =
      settings->memory > 0 ? settings->memory : machine_memory_bytes() / 2 / settings->jobs;
  supervisor->workers = g_new(Worker, settings->jobs);
  return supervisor;
}

void supervisor_free(Supervisor *supervisor) {
  g_queue_clear(&supervisor->waiting);
  g_free(supervisor->workers);
  g_free(supervisor);
}

void supervisor_add(Supervisor *supervisor, Job *job) {
  g_queue_push_tail(&supervisor->waiting, job);
}

/* Zero if there is none. */
static int64_t deadline_of(const Supervisor *supervisor, const Job *job) {
  return supervisor->settings->timeout > 0 ? job->started + supervisor->settings->timeout : 0;
}

[[noreturn]] static void become_worker(const Supervisor *supervisor, Job *job, int descriptor) {
  MsrcOptions *options = supervisor->settings->options;
  msrc_options_set_deadline(options, deadline_of(supervisor, job));
  msrc_options_set_memory_limit(options, supervisor->memory_limit);
  msrc_options_set_interrupt(options, &interrupted);
  Channel channel = channel_open(descriptor);
  job->run(job, &channel);
  worker_end(&channel);
  channel_close(&channel);
  exit(EXIT_SUCCESS);
}

/* Returns an errno, or zero. */
static int fork_worker(Supervisor *supervisor, Job *job) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0)
    return errno;
  pid_t self = getpid();
  pid_t pid = fork();
  if (pid == 0) {
    worker_begin(self);
    become_worker(supervisor, job, ends[1]);
  }
  int failure = pid < 0 ? errno : 0;
  close(ends[1]);
  if (pid < 0) {
    close(ends[0]);
    return failure;
  }
  fcntl(ends[0], F_SETFL, O_NONBLOCK);
  supervisor->workers[supervisor->n_workers++] =
      (Worker){.job = job, .pid = pid, .channel = channel_open(ends[0])};
  return 0;
}

static void start_jobs(Supervisor *supervisor) {
  while (supervisor->n_workers < supervisor->settings->jobs && supervisor->waiting.length > 0) {
    Job *job = g_queue_pop_head(&supervisor->waiting);
    if (job->started == 0)
      job->started = g_get_monotonic_time();
    if (interrupted) {
      job->finish(job, (Ending){STATUS_UNKNOWN, msrc_stop_text(MSRC_STOP_INTERRUPT)});
      continue;
    }
    int failure = fork_worker(supervisor, job);
    if (failure != 0) {
      g_autofree char *reason = g_strdup_printf("cannot start a process: %s", strerror(failure));
      job->finish(job, (Ending){STATUS_UNKNOWN, reason});
    }
  }
}

static ChannelState deliver_messages(Worker *worker) {
  ChannelState state = channel_fill(&worker->channel);
  for (Message message; channel_receive(&worker->channel, &message);)
    worker->job->receive(worker->job, &message);
  return state;
}

/* Waits for its end, puts the last worker in its place, and returns the wait status. */
static int reap(Supervisor *supervisor, Worker *worker) {
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(worker->pid, &status, 0));
  channel_close(&worker->channel);
  *worker = supervisor->workers[--supervisor->n_workers];
  return status;
}

static bool is_crash(int signal_number) {
  return signal_number == SIGSEGV || signal_number == SIGABRT || signal_number == SIGBUS ||
         signal_number == SIGFPE || signal_number == SIGILL || signal_number == SIGTRAP;
}

static void finish_ended(Supervisor *supervisor, Worker *worker) {
  Job *job = worker->job;
  int status = reap(supervisor, worker);
  g_autofree char *reason = nullptr;
  Ending ending = {STATUS_HOLDS, "the worker gave no answer"};
  if (WIFSIGNALED(status) && WTERMSIG(status) == interrupted) {
    ending = (Ending){STATUS_UNKNOWN, msrc_stop_text(MSRC_STOP_INTERRUPT)};
  } else if (WIFSIGNALED(status)) {
    bool crashed = is_crash(WTERMSIG(status));
    reason = g_strdup_printf("%s signal %d, %s",
                             crashed ? "internal error: the worker crashed with"
                                     : "the worker was killed by",
                             WTERMSIG(status), strsignal(WTERMSIG(status)));
    ending = (Ending){crashed ? STATUS_INTERNAL_ERROR : STATUS_UNKNOWN, reason};
  } else if (WEXITSTATUS(status) == STATUS_UNKNOWN) {
    ending = (Ending){STATUS_UNKNOWN, OUT_OF_MEMORY_REASON};
  } else if (WEXITSTATUS(status) != EXIT_SUCCESS) {
    reason = g_strdup_printf("internal error: the worker exited with %d", WEXITSTATUS(status));
    ending = (Ending){STATUS_INTERNAL_ERROR, reason};
  }
  job->finish(job, ending);
}

/* The job is finished before the wait, since the kernel takes a while to free a large process. */
static void finish_by_force(Supervisor *supervisor, Worker *worker) {
  kill(worker->pid, SIGKILL);
  while (deliver_messages(worker) == CHANNEL_DATA)
    continue;
  worker->job->finish(worker->job, (Ending){STATUS_UNKNOWN, msrc_stop_text(worker->stop)});
  reap(supervisor, worker);
}

static void set_kill_time(Worker *worker, MsrcStop stop, int64_t time) {
  if (worker->kill_time == 0)
    worker->stop = stop;
  if (worker->kill_time == 0 || time < worker->kill_time)
    worker->kill_time = time;
}

static void enforce_limits(Supervisor *supervisor, Worker *worker, int64_t now) {
  int64_t deadline = deadline_of(supervisor, worker->job);
  if (deadline != 0 && now >= deadline)
    set_kill_time(worker, MSRC_STOP_TIME, now + GRACE);
  if (interrupted) {
    kill(worker->pid, interrupted);
    set_kill_time(worker, MSRC_STOP_INTERRUPT, now + GRACE);
  }
  uint64_t resident = worker_resident_bytes(worker->pid), limit = supervisor->memory_limit;
  if (resident > limit)
    set_kill_time(worker, MSRC_STOP_MEMORY, resident - limit > limit / 8 ? now : now + GRACE);
  if (worker->kill_time != 0 && now >= worker->kill_time)
    finish_by_force(supervisor, worker);
}

/* Here and below the workers are visited backward, since one that ends gives way to the last. */
static void await_messages(Supervisor *supervisor) {
  unsigned count = supervisor->n_workers;
  g_autofree struct pollfd *pipes = g_new(struct pollfd, count);
  for (unsigned i = 0; i < count; i++)
    pipes[i] = (struct pollfd){.fd = supervisor->workers[i].channel.descriptor, .events = POLLIN};
  if (poll(pipes, count, PATROL_MILLISECONDS) <= 0)
    return;
  for (unsigned i = count; i-- > 0;)
    if (pipes[i].revents != 0 && deliver_messages(&supervisor->workers[i]) == CHANNEL_CLOSED)
      finish_ended(supervisor, &supervisor->workers[i]);
}

/* Of the job that has run longest. */
static void show_progress(const Supervisor *supervisor, int64_t now) {
  const Worker *eldest = supervisor->workers;
  for (unsigned i = 1; i < supervisor->n_workers; i++)
    if (supervisor->workers[i].job->started < eldest->job->started)
      eldest = &supervisor->workers[i];
  g_autoptr(GString) line = g_string_new(nullptr);
  g_string_printf(line, "%" PRId64 " s, %" PRIu64 " MiB",
                  (now - eldest->job->started) / G_USEC_PER_SEC,
                  worker_resident_bytes(eldest->pid) >> 20);
  if (eldest->job->describe != nullptr)
    eldest->job->describe(eldest->job, line);
  progress_show(line->str);
}

void supervisor_run(Supervisor *supervisor) {
  catch_unless_ignored(SIGINT);
  catch_unless_ignored(SIGTERM);
  signal(SIGCHLD, SIG_DFL); /* If the caller ignored it, a worker's status would be lost. */

  int64_t last_patrol = g_get_monotonic_time();
  int64_t next_progress = last_patrol + PROGRESS_DELAY;
  for (start_jobs(supervisor); supervisor->n_workers > 0; start_jobs(supervisor)) {
    await_messages(supervisor);
    int64_t now = g_get_monotonic_time();
    if (now - last_patrol < PATROL_MILLISECONDS * G_TIME_SPAN_MILLISECOND)
      continue;
    last_patrol = now;
    for (unsigned i = supervisor->n_workers; i-- > 0;)
      enforce_limits(supervisor, &supervisor->workers[i], now);
    if (now >= next_progress && supervisor->n_workers > 0 && !supervisor->settings->interactive &&
        progress_is_wanted()) {
      next_progress = now + PROGRESS_INTERVAL;
      show_progress(supervisor, now);
    }
  }
  progress_clear();
}

/* A subcommand that prints one text, run in one worker. */
#include "progress.h"
#include "supervisor.h"

#include <stdio.h>

/* The value of the last two is the exit status. */
enum { MESSAGE_EARLY_OUTPUT, MESSAGE_OUTPUT, MESSAGE_ERROR };

/* In the worker. */
static Channel *task_channel;

typedef struct {
  Job job;
  Task task;
  const Settings *settings;
  bool answered;
  Status status;
} TaskJob;

MsrcModel *task_load_model(const Settings *settings, GError **error) {
  MsrcModel *model = msrc_model_load(settings->operands[0], settings->options, error);
  if (model != nullptr)
    fputs(msrc_model_warnings(model), stderr);
  return model;
}

void task_print(const char *text) {
  channel_send(task_channel, (Message){.kind = MESSAGE_EARLY_OUTPUT, .text = text});
  channel_flush(task_channel);
}

static void run(Job *job, Channel *channel) {
  task_channel = channel;
  const TaskJob *self = (TaskJob *)job;
  g_autoptr(GError) error = nullptr;
  Status status = STATUS_HOLDS;
  g_autofree char *text = self->task(self->settings, &status, &error);
  if (text != nullptr)
    channel_send(channel, (Message){MESSAGE_OUTPUT, 0, status, text});
  else
    channel_send(channel, (Message){MESSAGE_ERROR, 0, status_of_error(error), error->message});
}

static void print_failure(Status status, const char *message) {
  progress_clear();
  fprintf(stderr, "%s%s\n", status == STATUS_BAD_INPUT ? "" : "msrc: stopped: ", message);
}

static void receive(Job *job, const Message *message) {
  TaskJob *self = (TaskJob *)job;
  self->answered = message->kind != MESSAGE_EARLY_OUTPUT;
  self->status = (Status)message->value;
  if (message->kind != MESSAGE_ERROR)
    print_output(message->text);
  else
    print_failure(self->status, message->text);
}

static void finish(Job *job, Ending ending) {
  TaskJob *self = (TaskJob *)job;
  if (self->answered && ending.status != STATUS_INTERNAL_ERROR)
    return;
  self->status = status_worse(ending.status, STATUS_UNKNOWN);
  print_failure(self->status, ending.reason);
}

Status task_run(Task task, const Settings *settings) {
  TaskJob self = {.job = {.run = run, .receive = receive, .finish = finish},
                  .task = task,
                  .settings = settings};
  g_autoptr(Supervisor) supervisor = supervisor_new(settings);
  supervisor_add(supervisor, &self.job);
  supervisor_run(supervisor);
  return self.status;
}

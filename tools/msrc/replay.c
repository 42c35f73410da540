/* msrc replay */
#include "command.h"

static char *replay(const Settings *settings, Status *status, GError **error) {
  g_autoptr(MsrcSource) specification = msrc_source_load(settings->operands[0], error);
  g_autoptr(MsrcSource) reports =
      specification != nullptr ? msrc_source_load(settings->operands[1], error) : nullptr;
  if (reports == nullptr)
    return nullptr;
  bool is_valid = false;
  char *account = msrc_replay(specification, reports, settings->options, &is_valid, error);
  *status = is_valid ? STATUS_HOLDS : STATUS_FAILS;
  return account;
}

static Status run(const Settings *settings) {
  return task_run(replay, settings);
}

const Subcommand replay_subcommand = {
    .name = "replay",
    .operands = "SPEC RESULT.json",
    .summary = "check the traces in a result, without search",
    .min_operands = 2,
    .max_operands = 2,
    .option_groups = OPTIONS_PROPERTIES,
    .run = run,
};

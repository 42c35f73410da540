/* msrc convert */
#include "command.h"

static char *convert(const Settings *settings, [[maybe_unused]] Status *status, GError **error) {
  g_autoptr(MsrcModel) model = task_load_model(settings, error);
  return model != nullptr ? msrc_model_to_msr(model) : nullptr;
}

static Status run(const Settings *settings) {
  msrc_options_set_needs_property(settings->options, false);
  return task_run(convert, settings);
}

const Subcommand convert_subcommand = {
    .name = "convert",
    .operands = "FILE",
    .summary = "print any supported input as .msr",
    .min_operands = 1,
    .max_operands = 1,
    .run = run,
};

/* msrc certify */
#include "command.h"

static char *certify(const Settings *settings, Status *status, GError **error) {
  g_autoptr(MsrcModel) model = task_load_model(settings, error);
  g_autoptr(MsrcSource) certificate =
      model != nullptr ? msrc_source_load(settings->operands[1], error) : nullptr;
  if (certificate == nullptr)
    return nullptr;
  if (settings->smtlib)
    return msrc_certify_smtlib(model, certificate, settings->options, error);
  bool is_valid = false;
  char *account = msrc_certify(model, certificate, settings->options, &is_valid, error);
  *status = is_valid ? STATUS_HOLDS : STATUS_FAILS;
  return account;
}

static Status run(const Settings *settings) {
  return task_run(certify, settings);
}

const Subcommand certify_subcommand = {
    .name = "certify",
    .operands = "SPEC CERTIFICATE",
    .summary = "check a certificate, without search",
    .min_operands = 2,
    .max_operands = 2,
    .option_groups = OPTIONS_PROPERTIES | OPTIONS_CERTIFY,
    .run = run,
};

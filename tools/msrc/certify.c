/* msrc certify */
#include "command.h"

static char *certify(const Settings *settings, bool *holds, GError **error) {
  g_autoptr(MsrcModel) model = task_load_model(settings, error);
  g_autoptr(MsrcSource) certificate =
      model != NULL ? msrc_source_load(settings->operands[1], error) : NULL;
  if (certificate == NULL)
    return NULL;
  return settings->smtlib ? msrc_certify_smtlib(model, certificate, settings->options, error)
                          : msrc_certify(model, certificate, settings->options, holds, error);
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

#include "check_worker.h"

#include "worker.h"

typedef struct {
  Share share;
  const Settings *settings;
  Channel *channel;
  MsrcVerdict *sent; /* by property */
} Sender;

static bool owns(const Sender *sender, size_t property) {
  return property % sender->share.count == sender->share.index;
}

static void send_certificate(const Sender *sender, const MsrcCheck *check) {
  if (sender->settings->certificate == nullptr)
    return;
  g_autofree char *text = msrc_check_certificate(check);
  channel_send(sender->channel, (Message){.kind = CHECK_CERTIFICATE, .text = text});
}

static void send_answer(const Sender *sender, const MsrcCheck *check, size_t property) {
  MsrcVerdict verdict = msrc_check_verdict(check, property);
  const MsrcTrace *trace = msrc_check_trace(check, property);
  g_autofree char *rendered =
      trace != nullptr ? msrc_trace_render(trace, sender->settings->style) : nullptr;
  const char *text = trace != nullptr ? rendered : msrc_check_reason(check, property);
  g_autofree char *origin = trace != nullptr && sender->settings->style == MSRC_STYLE_JSON
                                ? msrc_trace_origin(trace)
                                : nullptr;
  if (origin != nullptr)
    channel_send(sender->channel, (Message){CHECK_ORIGIN, property, 0, origin});
  channel_send(sender->channel, (Message){CHECK_ANSWER, property, verdict, text});
  sender->sent[property] = verdict;
}

static void send_statistics(const Sender *sender, const MsrcCheck *check) {
  for (size_t i = 0; i < msrc_n_statistics(); i++)
    channel_send(sender->channel,
                 (Message){CHECK_STATISTIC, i, msrc_check_statistic(check, i), nullptr});
}

/* The worker may be killed at any time, so each answer goes out with all that belongs to it. */
static void on_answer(const MsrcCheck *check, size_t property, void *data) {
  const Sender *sender = data;
  if (!owns(sender, property))
    return;
  if (verdict_is_proved(msrc_check_verdict(check, property)))
    send_certificate(sender, check);
  send_answer(sender, check, property);
  send_statistics(sender, check);
  channel_flush(sender->channel);
}

static void send_the_rest(const Sender *sender, const MsrcCheck *check) {
  send_certificate(sender, check);
  for (size_t i = 0; i < msrc_check_n_properties(check); i++) {
    MsrcVerdict verdict = msrc_check_verdict(check, i);
    if (owns(sender, i) && (verdict_is_open(verdict) || verdict != sender->sent[i]))
      send_answer(sender, check, i);
  }
  send_statistics(sender, check);
  g_autofree char *invariants = msrc_check_invariants(check, sender->settings->style);
  if (invariants != nullptr)
    channel_send(sender->channel, (Message){.kind = CHECK_INVARIANTS, .text = invariants});
}

static void announce(Channel *channel, const MsrcModel *model, const MsrcCheck *check) {
  channel_send(channel, (Message){.kind = CHECK_WARNINGS, .text = msrc_model_warnings(model)});
  for (size_t i = 0; i < msrc_check_n_properties(check); i++)
    channel_send(channel,
                 (Message){.kind = CHECK_PROPERTY, .text = msrc_check_property_name(check, i)});
  channel_send(channel, (Message){.kind = CHECK_SEARCHING});
  channel_flush(channel);
}

void check_share(Share share, const Settings *settings, Channel *channel) {
  msrc_options_set_share(settings->options, share.index, share.count);
  g_autoptr(GError) error = nullptr;
  g_autoptr(MsrcModel) model = msrc_model_load(share.path, settings->options, &error);
  g_autoptr(MsrcCheck) check =
      model != nullptr ? msrc_check_new(model, settings->options, &error) : nullptr;
  if (check == nullptr) {
    channel_send(channel, (Message){CHECK_ERROR, 0, status_of_error(error), error->message});
    return;
  }
  if (share.index == 0)
    announce(channel, model, check);

  g_autofree MsrcVerdict *sent = g_new0(MsrcVerdict, msrc_check_n_properties(check));
  Sender sender = {share, settings, channel, sent};
  msrc_check_run(check, on_answer, &sender);
  send_the_rest(&sender, check);
  worker_end(channel);
}

#include "check_worker.h"

#include "worker.h"

#include <string.h>

typedef struct {
  Share share;
  const Settings *settings;
  Channel *channel;
  MsrcVerdict *sent;   /* by property */
  size_t graph_length; /* of the last one sent */
} Sender;

static bool owns(const Sender *sender, size_t property) {
  return property % sender->share.count == sender->share.index;
}

/* Takes the text. null is sent as the empty text. */
static void send_text(const Sender *sender, CheckMessage kind, size_t index, char *text) {
  channel_send(sender->channel, (Message){kind, index, 0, text});
  g_free(text);
}

static void send_certificate(const Sender *sender, const MsrcCheck *check) {
  if (sender->settings->certificate != nullptr || sender->settings->html != nullptr)
    send_text(sender, CHECK_CERTIFICATE, 0, msrc_check_certificate(check));
}

static void send_answer(const Sender *sender, const MsrcCheck *check, size_t property) {
  MsrcVerdict verdict = msrc_check_verdict(check, property);
  const MsrcTrace *trace = msrc_check_trace(check, property);
  g_autofree char *rendered =
      trace != nullptr ? msrc_trace_render(trace, sender->settings->style) : nullptr;
  const char *text = trace != nullptr ? rendered : msrc_check_reason(check, property);
  if (trace != nullptr && sender->settings->style == MSRC_STYLE_JSON)
    send_text(sender, CHECK_ORIGIN, property, msrc_trace_origin(trace));
  channel_send(sender->channel, (Message){CHECK_ANSWER, property, verdict, text});
  sender->sent[property] = verdict;
  if (trace != nullptr && sender->settings->html != nullptr)
    send_text(sender, CHECK_CHART, property, msrc_trace_chart(trace));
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
  channel_flush(sender->channel);
}

static void send_progress(Sender *sender, const MsrcCheck *check) {
  send_statistics(sender, check);
  send_text(sender, CHECK_GROWTH, 0, msrc_check_growth(check));
  send_text(sender, CHECK_ADVICE, 0, msrc_check_advice(check));
  g_autofree char *graph = sender->settings->dot != nullptr ? msrc_check_graph(check) : nullptr;
  if (graph != nullptr && strlen(graph) != sender->graph_length) {
    sender->graph_length = strlen(graph);
    send_text(sender, CHECK_GRAPH, 0, g_steal_pointer(&graph));
  }
}

static bool on_progress(const MsrcCheck *check, void *data) {
  Sender *sender = data;
  send_progress(sender, check);
  channel_flush(sender->channel);
  return true;
}

static void send_doubts(const Sender *sender, const MsrcCheck *check) {
  for (size_t i = 0; i < msrc_check_n_dead_rules(check); i++) {
    const MsrcDeadRule rule = msrc_check_dead_rule(check, i);
    channel_send(sender->channel, (Message){CHECK_DEAD_RULE, 0, rule.line, rule.name});
  }
  for (size_t i = 0; i < msrc_check_n_properties(check); i++) {
    g_auto(GStrv) atoms = owns(sender, i) ? msrc_check_dead_atoms(check, i) : nullptr;
    for (char **atom = atoms; atom != nullptr && *atom != nullptr; atom++)
      channel_send(sender->channel, (Message){CHECK_DEAD_ATOM, i, 0, *atom});
  }
}

static void send_the_rest(Sender *sender, const MsrcCheck *check) {
  send_certificate(sender, check);
  for (size_t i = 0; i < msrc_check_n_properties(check); i++) {
    MsrcVerdict verdict = msrc_check_verdict(check, i);
    if (owns(sender, i) && (verdict_is_open(verdict) || verdict != sender->sent[i]))
      send_answer(sender, check, i);
  }
  send_progress(sender, check);
  send_doubts(sender, check);
  send_text(sender, CHECK_INVARIANTS, 0, msrc_check_invariants(check, sender->settings->style));
  if (sender->settings->html != nullptr)
    send_text(sender, CHECK_ANNOTATIONS, 0, msrc_check_invariants(check, MSRC_STYLE_TEXT));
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
  for (char *const *definition = share.instance; *definition != nullptr; definition++)
    msrc_options_define(settings->options, *definition);
  g_autoptr(GError) error = nullptr;
  g_autoptr(MsrcModel) model = msrc_model_load(share.path, settings->options, &error);
  g_autoptr(MsrcCheck) check =
      model != nullptr ? msrc_check_new(model, settings->options, &error) : nullptr;
  if (check == nullptr) {
    channel_send(channel, (Message){CHECK_ERROR, 0, status_of_error(error), error->message});
    return;
  }
  if (share.index == 0 && settings->html != nullptr)
    channel_send(channel, (Message){.kind = CHECK_SOURCE, .text = msrc_model_source(model)});
  if (share.index == 0)
    announce(channel, model, check);

  g_autofree MsrcVerdict *sent = g_new0(MsrcVerdict, msrc_check_n_properties(check));
  Sender sender = {share, settings, channel, sent, 0};
  msrc_check_set_progress(check, on_progress, &sender);
  msrc_check_run(check, on_answer, &sender);
  send_the_rest(&sender, check);
  worker_end(channel);
}

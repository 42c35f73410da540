#include "read/spec/spec.h"

#include "read/msr/maxima.h"
#include "read/net/side_input.h"
#include "read/spec/counters.h"
#include "read/spec/invariants.h"
#include "read/spec/parser.h"
#include "read/spec/transfers.h"

constexpr int MAX_INITIALS = 1024;

/* mist moves each variable on a right side into the updated one, and leaves all others alone. It
 * refuses `x' = 1`, so it cannot misread that. */
static void compare_with_mist(const Spec *spec, const Stream *stream, Diagnostics *diagnostics) {
  if (stream->n_uses == 1 || stream->range.most == 0)
    return;
  const char *name = spec_counter(spec, stream->range.place)->name;
  if (stream->n_uses > 1)
    diagnostics_warning(diagnostics, (stream->reader ? stream->reader : stream->update)->span,
                        "this rule copies the value of '%s', as written; mist would only move it",
                        name);
  else if (stream->update->n_sources > 0 || stream->update->constant == 0)
    diagnostics_warning(diagnostics, stream->update->span,
                        "this drops the old value of '%s', as written; mist would keep it", name);
}

/* The first part of the file that a net cannot express, or null. */
static const Span *survey(const Spec *spec, Diagnostics *diagnostics) {
  const Span *obstacle = nullptr;
  Flow flow = token_flow_new(spec);
  for (uint32_t i = 0; i < spec->rules->len; i++) {
    flow_load(&flow, spec_rule(spec, i));
    for (uint32_t j = 0; j < flow.n_mentioned; j++)
      compare_with_mist(spec, flow.mentioned[j], diagnostics);
    if (obstacle == nullptr && !flow_is_transfer(&flow))
      obstacle = &flow.rule->span;
  }
  if (obstacle == nullptr && net_count_initials(spec->initial) > MAX_INITIALS)
    obstacle = &spec->initial.span;
  return obstacle;
}

void spec_read_model(Model *model, const Source *source, const ReadOptions *options,
                     Diagnostics *diagnostics) {
  g_auto(Spec) spec = spec_new();
  if (!has_no_definitions(source, options, diagnostics) ||
      !spec_parse(&spec, source, model->arena, options->budget, diagnostics))
    return;
  spec_check_invariants(&spec, options->budget, diagnostics);
  const Span *obstacle = survey(&spec, diagnostics);
  if (obstacle == nullptr)
    spec_build_net(model, &spec, options->budget);
  else if (spec.counters->len <= MAX_ARITY)
    spec_build_counters(model, &spec, options->budget);
  else
    diagnostics_error(diagnostics, *obstacle,
                      "this makes the file a counter system, and its %u variables are above the "
                      "limit of %d for those",
                      spec.counters->len, MAX_ARITY);
}

#include "read/spec/flow.h"

Flow token_flow_new(const Spec *spec) {
  return (Flow){.streams = ARENA_NEW(spec->arena, Stream, spec->counters->len),
                .mentioned = ARENA_NEW(spec->arena, Stream *, spec->counters->len)};
}

static Stream *mention(Flow *flow, PredicateId counter) {
  Stream *stream = &flow->streams[counter];
  if (stream->rule != flow->rule) {
    *stream =
        (Stream){.range = {counter, 0, UNBOUNDED}, .destination = NO_PREDICATE, .rule = flow->rule};
    flow->mentioned[flow->n_mentioned++] = stream;
  }
  return stream;
}

static void add_use(Stream *stream, PredicateId destination) {
  stream->n_uses++;
  stream->destination = destination;
}

void flow_load(Flow *flow, const SpecRule *rule) {
  flow->rule = rule;
  flow->n_mentioned = 0;
  for (uint32_t i = 0; i < rule->guard.n_ranges; i++)
    mention(flow, rule->guard.ranges[i].place)->range = rule->guard.ranges[i];
  for (uint32_t i = 0; i < rule->n_updates; i++) {
    const Update *update = &rule->updates[i];
    mention(flow, update->counter)->update = update;
    for (uint32_t j = 0; j < update->n_sources; j++) {
      Stream *source = mention(flow, update->sources[j]);
      add_use(source, update->counter);
      if (update->sources[j] != update->counter)
        source->reader = update;
    }
  }
  for (uint32_t i = 0; i < flow->n_mentioned; i++) {
    if (flow->mentioned[i]->update == nullptr)
      add_use(flow->mentioned[i], flow->mentioned[i]->range.place);
  }
}

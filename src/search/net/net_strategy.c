#include "search/net/net_strategy.h"

#include "search/net/bound_strategy.h"
#include "search/net/forward_strategy.h"
#include "search/net/fused_strategy.h"
#include "search/net/petri.h"
#include "search/schedule.h"

Strategy *net_strategy_new(Job *job) {
  if (!model_is_net(job->model))
    return nullptr;
  Schedule *schedule = schedule_new(job);
  schedule_add(schedule, forward_strategy_new(job, FORWARD_DECIDES), (Share){1, 0});
  schedule_add(schedule, fused_strategy_new(job), (Share){1, 0});
  schedule_add(schedule, bound_strategy_new(job), (Share){1, 0});
  return schedule_as_strategy(schedule);
}

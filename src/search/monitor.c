#include "search/monitor.h"

void monitor_open(const Ledger *ledger, Graph *graph) {
  Monitor *monitor = ledger->options->monitor;
  if (monitor == nullptr || (monitor->result != nullptr && monitor->result != ledger->result))
    return;
  monitor->result = ledger->result;
  graph->keeps_dead_cubes = monitor->wants_dead_cubes;
  g_ptr_array_add(monitor->graphs, graph);
}

void monitor_close(const Ledger *ledger, Graph *graph) {
  Monitor *monitor = ledger->options->monitor;
  if (monitor != nullptr && g_ptr_array_remove(monitor->graphs, graph))
    monitor->closing(monitor, graph);
}

uint64_t monitor_basis(const Monitor *monitor) {
  uint64_t size = 0;
  for (guint i = 0; i < monitor->graphs->len; i++)
    size += basis_size(((const Graph *)monitor->graphs->pdata[i])->basis);
  return size;
}

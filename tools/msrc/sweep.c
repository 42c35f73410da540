#include "sweep.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
  char *name;
  GPtrArray *values;
} Sweep;

static void sweep_free(gpointer data) {
  Sweep *sweep = data;
  g_free(sweep->name);
  g_ptr_array_unref(sweep->values);
  g_free(sweep);
}

GPtrArray *sweeps_new() {
  return g_ptr_array_new_with_free_func(sweep_free);
}

static bool parse_end(char *text, int64_t *number) {
  return g_ascii_string_to_signed(g_strstrip(text), 10, INT64_MIN / 2, INT64_MAX / 2, number,
                                  nullptr);
}

/* A value, or a range of integers. */
static bool add_item(GPtrArray *values, const char *item) {
  g_auto(GStrv) ends = g_strsplit(item, "..", 2);
  if (g_strv_length(ends) < 2) {
    g_ptr_array_add(values, g_strdup(item));
    return *item != '\0';
  }
  int64_t low = 0, high = 0;
  if (!parse_end(ends[0], &low) || !parse_end(ends[1], &high) || high < low ||
      high - low >= (int64_t)MAX_INSTANCES - values->len)
    return false;
  for (int64_t value = low; value <= high; value++)
    g_ptr_array_add(values, g_strdup_printf("%" PRId64, value));
  return true;
}

static uint64_t count_instances(const GPtrArray *sweeps) {
  uint64_t count = 1;
  for (guint i = 0; i < sweeps->len; i++)
    count *= ((const Sweep *)sweeps->pdata[i])->values->len;
  return count;
}

/* A comma in parentheses belongs to the text of a C macro. */
static bool is_sweep(const char *value) {
  return strchr(value, '(') == nullptr &&
         (strchr(value, ',') != nullptr || strstr(value, "..") != nullptr);
}

bool sweeps_define(GPtrArray *sweeps, MsrcOptions *options, const char *argument) {
  g_auto(GStrv) parts = g_strsplit(argument, "=", 2);
  if (g_strv_length(parts) < 2)
    return false;
  const char *name = g_strstrip(parts[0]);
  for (guint i = sweeps->len; i-- > 0;)
    if (g_str_equal(((const Sweep *)sweeps->pdata[i])->name, name))
      g_ptr_array_remove_index(sweeps, i);
  if (!is_sweep(parts[1])) {
    msrc_options_define(options, argument);
    return true;
  }
  Sweep *sweep = g_new(Sweep, 1);
  *sweep = (Sweep){g_strdup(name), g_ptr_array_new_with_free_func(g_free)};
  g_ptr_array_add(sweeps, sweep);
  g_auto(GStrv) items = g_strsplit(parts[1], ",", -1);
  for (char **item = items; *item != nullptr; item++)
    if (!add_item(sweep->values, g_strstrip(*item)))
      return false;
  return count_instances(sweeps) <= MAX_INSTANCES;
}

unsigned sweeps_count_instances(const GPtrArray *sweeps) {
  return (unsigned)count_instances(sweeps);
}

char **sweeps_instance(const GPtrArray *sweeps, unsigned index) {
  char **definitions = g_new0(char *, sweeps->len + 1);
  for (guint i = sweeps->len; i-- > 0;) {
    const Sweep *sweep = sweeps->pdata[i];
    definitions[i] =
        g_strconcat(sweep->name, "=", sweep->values->pdata[index % sweep->values->len], nullptr);
    index /= sweep->values->len;
  }
  return definitions;
}

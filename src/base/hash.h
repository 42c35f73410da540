/* Hashing of structures, for GHashTable. */
#pragma once

#include <glib.h>
#include <stdint.h>

static inline guint hash_mix(guint hash, uint64_t value) {
  return (guint)(((value ^ ((uint64_t)hash << 23) ^ hash) * UINT64_C(0x9E3779B97F4A7C15)) >> 32);
}

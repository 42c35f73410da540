/* Hashing of structures, for GHashTable. */
#pragma once

#include <glib.h>
#include <stdint.h>

static inline guint hash_mix(guint hash, uint64_t value) {
  return (guint)(((value ^ ((uint64_t)hash << 23) ^ hash) * UINT64_C(0x9E3779B97F4A7C15)) >> 32);
}

/* For a fingerprint that stands in for the structure. */
static inline uint64_t hash_mix_wide(uint64_t hash, uint64_t value) {
  const uint64_t product = (hash + value + 1) * UINT64_C(0x9E3779B97F4A7C15);
  return (product ^ (product >> 29)) * UINT64_C(0xBF58476D1CE4E5B9);
}

/* How a computed set relates to the true one. */
#pragma once

#include <stddef.h>

/* Each is why, or null. With neither, the set is exact. */
typedef struct {
  const char *may_lack;   /* states of the true set */
  const char *may_exceed; /* it may hold others */
} Accuracy;

static inline Accuracy accuracy_of_complement(Accuracy accuracy) {
  return (Accuracy){accuracy.may_exceed, accuracy.may_lack};
}

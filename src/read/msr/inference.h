/* How the places where a variable stands decide its sort. The writer predicts with the same rule.
 */
#pragma once

#include "constraint/sort.h"

/* From the weakest to the strongest. Only places of the strongest standing count. */
typedef enum {
  STANDING_NONE,
  STANDING_IN_TERM_ELSEWHERE, /* in an atom that does not bind it, such as a clause's */
  STANDING_ALONE_ELSEWHERE,
  STANDING_IN_TERM,
  STANDING_ALONE,
} Standing;

/* All zeros is no evidence. */
typedef struct {
  Standing standing;
  const Sort *sort;
} Evidence;

/* Whether a is a proper subset of b. */
static inline bool sort_is_narrower(const Sort *a, const Sort *b) {
  return (a == &sort_nat && b == &sort_int) || (sort_is_integral(a) && b == &sort_real);
}

static inline void evidence_add(Evidence *evidence, const Sort *sort, bool is_alone, bool binds) {
  Standing standing = binds ? (is_alone ? STANDING_ALONE : STANDING_IN_TERM)
                            : (is_alone ? STANDING_ALONE_ELSEWHERE : STANDING_IN_TERM_ELSEWHERE);
  if (standing > evidence->standing ||
      (standing == evidence->standing && sort_is_narrower(sort, evidence->sort)))
    *evidence = (Evidence){.standing = standing, .sort = sort};
}

static inline const Sort *evidence_sort(Evidence evidence, const Sort *domain) {
  return evidence.standing == STANDING_NONE ? domain : evidence.sort;
}

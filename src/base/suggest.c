#include "base/suggest.h"

#include <glib.h>
#include <string.h>

constexpr int MAX_LENGTH = 64;

static bool same_letter(char a, char b) {
  return g_ascii_tolower(a) == g_ascii_tolower(b);
}

/* The fewest insertions, deletions, changes and swaps of neighbours, ignoring case. */
static size_t edit_distance(const char *a, size_t n_a, const char *b, size_t n_b) {
  size_t rows[3][MAX_LENGTH + 1] = {};
  for (size_t i = 0; i <= n_a; i++) {
    size_t *row = rows[i % 3];
    const size_t *above = rows[(i + 2) % 3];
    const size_t *two_above = rows[(i + 1) % 3];
    for (size_t j = 0; j <= n_b; j++) {
      if (i == 0 || j == 0) {
        row[j] = i + j;
        continue;
      }
      size_t gap = MIN(above[j], row[j - 1]) + 1;
      size_t change = above[j - 1] + !same_letter(a[i - 1], b[j - 1]);
      row[j] = MIN(gap, change);
      if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
        row[j] = MIN(row[j], two_above[j - 2] + 1);
    }
  }
  return rows[n_a % 3][n_b];
}

void suggestion_consider(Suggestion *suggestion, const char *candidate) {
  size_t n_typed = strlen(suggestion->typed);
  size_t n_candidate = strlen(candidate);
  size_t longer = MAX(n_typed, n_candidate);
  size_t tolerance = longer / 4 + 1;
  if (longer > MAX_LENGTH || longer - MIN(n_typed, n_candidate) > tolerance ||
      strcmp(suggestion->typed, candidate) == 0)
    return;
  size_t distance = edit_distance(suggestion->typed, n_typed, candidate, n_candidate);
  if (distance <= tolerance && (suggestion->best == nullptr || distance < suggestion->distance)) {
    suggestion->best = candidate;
    suggestion->distance = distance;
  }
}

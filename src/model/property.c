#include "model/property.h"

Pattern pattern_new(Scope scope, Multiset multiset, const Formula *formula, const Kind *absences,
                    uint32_t n_absences) {
  const Formula *constraint = formula_and(scope.arena, formula_of_definitions(&scope, 0), formula);
  return (Pattern){scope, multiset, formula, constraint, absences, n_absences};
}

const Sort *measure_sort(Measure measure) {
  return measure.is_sum ? measure.kind.predicate->fields[measure.field].sort : &sort_nat;
}

bool measure_equal(Measure a, Measure b) {
  return a.is_sum == b.is_sum && (!a.is_sum || a.field == b.field) &&
         kind_includes(a.kind, b.kind) && kind_includes(b.kind, a.kind);
}

Certificate *certificate_new() {
  Certificate *certificate = g_new(Certificate, 1);
  *certificate = (Certificate){arena_new(), g_ptr_array_new()};
  return certificate;
}

void certificate_free(Certificate *certificate) {
  if (certificate == nullptr)
    return;
  g_ptr_array_unref(certificate->lemmas);
  arena_free(certificate->arena);
  g_free(certificate);
}

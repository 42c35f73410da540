/* libFuzzer's entry point, for the target that FUZZ_TARGET names. tools/fuzz builds and runs it. */
#include "targets.h"

#include <glib.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size); /* NOLINT: libFuzzer's name */

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const FuzzTarget *target;
  for (size_t i = 0; target == nullptr && fuzz_target(i) != nullptr; i++)
    if (g_strcmp0(fuzz_target(i)->name, g_getenv("FUZZ_TARGET")) == 0)
      target = fuzz_target(i);
  if (target == nullptr)
    g_error("FUZZ_TARGET names no target");
  target->run(target, (const char *)data, size);
  return 0;
}

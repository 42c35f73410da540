/* Standing in for a function of the library, with no hook in it. */
#pragma once

/* Begins the definition that other files' calls reach in a program linked with `-Wl,--wrap=name`.
 * The original is `real_name`. The two must have one type, which the linker would not check. */
#define WRAP(Type, name, ...)                                                                      \
  __typeof__(name) real_##name __asm__("__real_" #name);                                           \
  __typeof__(name) wrap_##name __asm__("__wrap_" #name);                                           \
  Type wrap_##name(__VA_ARGS__)

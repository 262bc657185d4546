/* A kernel's sources are compiled once per level, with LEVEL defined as the level's name. */
#ifndef SOLVERS_COMMON_LEVEL_H
#define SOLVERS_COMMON_LEVEL_H

#include <gridcheck/cpu.h>

#ifndef LEVEL
#define LEVEL portable
#endif

#define PASTE(name, level) name##_##level
#define EXPAND_AND_PASTE(name, level) PASTE(name, level)

/* The symbol that `name` has in the level being compiled. */
#define AT_THIS_LEVEL(name) EXPAND_AND_PASTE(name, LEVEL)

/* Initializes a table, indexed by gc_cpu, of the levels built for this architecture. */
#ifdef __x86_64__
#define AT_EVERY_LEVEL(name)                                                                       \
  { &name##_portable, &name##_avx2, &name##_avx512 }
#else
#define AT_EVERY_LEVEL(name)                                                                       \
  { &name##_portable }
#endif

#endif

#include <gridcheck/cpu.h>

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

const char *gc_cpu_name(gc_cpu level) {
  static const char *const names[GC_CPU_LEVELS] = {"portable", "avx2", "avx512"};
  return (unsigned)level < GC_CPU_LEVELS ? names[level] : NULL;
}

static gc_cpu highest_level(void) {
#ifdef __x86_64__
  __builtin_cpu_init(); /* the caller may be a constructor that runs before the compiler's own */
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") ||
      !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("popcnt"))
    return GC_CPU_PORTABLE;
  if (!__builtin_cpu_supports("avx512f") || !__builtin_cpu_supports("avx512bw") ||
      !__builtin_cpu_supports("avx512vl"))
    return GC_CPU_AVX2;
  return GC_CPU_AVX512;
#else
  return GC_CPU_PORTABLE;
#endif
}

bool gc_cpu_supported(gc_cpu level) {
  return (unsigned)level <= (unsigned)highest_level();
}

static gc_cpu choose_level(void) {
  const char *wanted = getenv("GRIDCHECK_CPU");
  gc_cpu highest = highest_level();
  for (gc_cpu level = GC_CPU_PORTABLE; wanted && level < highest; level++)
    if (strcmp(wanted, gc_cpu_name(level)) == 0)
      return level;
  return highest;
}

gc_cpu gc_cpu_active(void) {
  /* Threads that race to be first all store the same level. */
  static _Atomic gc_cpu active = GC_CPU_LEVELS;
  gc_cpu level = atomic_load_explicit(&active, memory_order_relaxed);
  if (level == GC_CPU_LEVELS) {
    level = choose_level();
    atomic_store_explicit(&active, level, memory_order_relaxed);
  }
  return level;
}

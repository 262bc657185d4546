/* The instruction-set levels that the solvers are built for. All levels give the same results. */
#ifndef GRIDCHECK_CPU_H
#define GRIDCHECK_CPU_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum { GC_CPU_PORTABLE, GC_CPU_AVX2, GC_CPU_AVX512, GC_CPU_LEVELS } gc_cpu;

/* "portable", "avx2" or "avx512"; NULL for any other value. */
const char *gc_cpu_name(gc_cpu level);

/* Whether this machine can run `level`. */
bool gc_cpu_supported(gc_cpu level);

/* The level behind gc_*_solve: the one that $GRIDCHECK_CPU names if this machine can run it, else
 * the highest that it can. The variable is read once. */
gc_cpu gc_cpu_active(void);

#ifdef __cplusplus
}
#endif

#endif

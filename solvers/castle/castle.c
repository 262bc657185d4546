/* The public functions, which pass each call to the kernel of the active level. */
#include <gridcheck/castle.h>

#include "common/level.h"

#include <stddef.h>

extern const gc_castle_kernel gc_castle_portable, gc_castle_avx2, gc_castle_avx512;
static const gc_castle_kernel *const kernels[GC_CPU_LEVELS] = AT_EVERY_LEVEL(gc_castle);

const gc_castle_kernel *gc_castle_kernel_for(gc_cpu level) {
  return gc_cpu_supported(level) ? kernels[level] : NULL;
}

int gc_castle_solve(const gc_castle_case *c) {
  return kernels[gc_cpu_active()]->solve(c);
}

int gc_castle_best(const gc_castle_case *c, gc_castle_placement *best) {
  return kernels[gc_cpu_active()]->best(c, best);
}

int gc_castle_scores(const gc_castle_case *c,
                     gc_castle_placement scores[GC_CASTLE_MAX_PLACEMENTS]) {
  return kernels[gc_cpu_active()]->scores(c, scores);
}

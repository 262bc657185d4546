/* The public functions, which pass each call to the kernel of the active level. */
#include <gridcheck/garden.h>

#include "common/level.h"

#include <stddef.h>

extern const gc_garden_kernel gc_garden_portable, gc_garden_avx2, gc_garden_avx512;
static const gc_garden_kernel *const kernels[GC_CPU_LEVELS] = AT_EVERY_LEVEL(gc_garden);

const gc_garden_kernel *gc_garden_kernel_for(gc_cpu level) {
  return gc_cpu_supported(level) ? kernels[level] : NULL;
}

int gc_garden_solve(const gc_garden_case *c) {
  return kernels[gc_cpu_active()]->solve(c);
}

int gc_garden_best(const gc_garden_case *c, gc_garden_placement *best) {
  return kernels[gc_cpu_active()]->best(c, best);
}

int gc_garden_scores(const gc_garden_case *c,
                     gc_garden_placement scores[GC_GARDEN_MAX_PLACEMENTS]) {
  return kernels[gc_cpu_active()]->scores(c, scores);
}

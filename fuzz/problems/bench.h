/* What `bench` times for a problem, and against what. */
#ifndef FUZZ_PROBLEMS_BENCH_H
#define FUZZ_PROBLEMS_BENCH_H

#include "fuzz/base/rng.h"
#include "fuzz/problems/binding.h"

/* Random square cases of one kind. */
struct workload {
  const char *name; /* saved figures are found by it */
  int side;
  void (*draw)(struct rng *rng, struct grid_case *c); /* given the size, fills in the rest */
};

/* A correct program, as someone would send it to the judge. */
struct sample_program {
  const char *language, *file_name, *source;
};

enum { MAX_WORKLOADS = 4, MAX_SIZES = 10, MAX_SAMPLE_PROGRAMS = 4 };

/* Each list ends at its first zero. */
struct bench_table {
  /* A plain solution with the signature of gc_*_solve: the yardstick of every ratio. */
  solver_function baseline;
  struct workload workloads[MAX_WORKLOADS + 1];
  int sides[MAX_SIZES + 1]; /* at which the first workload shows time against size */
  struct sample_program programs[MAX_SAMPLE_PROGRAMS + 1];
};

/* Case `index` of a workload, the same in every run. */
static inline void workload_case(const struct workload *workload, uint64_t index,
                                 struct grid_case *c) {
  struct rng rng = rng_stream((uint64_t)workload->side, index);
  *c = (struct grid_case){.rows = workload->side, .cols = workload->side};
  workload->draw(&rng, c);
}

#endif

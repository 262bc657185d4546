/* What the solvers' suites share. They link with the library alone, so that they can be
 * cross-built. */
#ifndef TESTS_SOLVERS_HELPERS_H
#define TESTS_SOLVERS_HELPERS_H

#include "support/suite.h"

#include <gridcheck/cpu.h>

#include <glob.h>
#include <limits.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Each level includes those below it. */
#define FOR_EACH_LEVEL(level)                                                                      \
  for (gc_cpu level = GC_CPU_PORTABLE; gc_cpu_supported(level); (level)++)

/* A number from `low` to `high`, both included. */
static inline int draw(uint64_t *seed, int low, int high) {
  *seed = *seed * 6364136223846793005U + 1442695040888963407U;
  return low + (int)((*seed >> 33) % (uint64_t)(high - low + 1));
}

static inline int choose(int n, int k) {
  return k == 0 ? 1 : choose(n - 1, k - 1) * n / k;
}

static inline int read_number(FILE *file) {
  int number = 0;
  ck_assert_int_eq(fscanf(file, "%d", &number), 1);
  return number;
}

/* Calls `check` with each case under corpus/cases/PROBLEM, open for reading, and its answer. */
static inline void for_each_shipped_case(const char *problem,
                                         void (*check)(const char *path, FILE *input, int answer)) {
  char path[PATH_MAX];
  glob_t found;
  ck_assert_int_eq(chdir(SOURCE_DIR "/corpus/cases"), 0);
  snprintf(path, sizeof path, "%s/*/*.in", problem);
  ck_assert_int_eq(glob(path, 0, NULL, &found), 0);
  for (size_t i = 0; i < found.gl_pathc; i++) {
    const char *name = found.gl_pathv[i];
    snprintf(path, sizeof path, "%.*s.ans", (int)(strlen(name) - strlen(".in")), name);
    FILE *input = fopen(name, "r"), *answer = fopen(path, "r");
    ck_assert_msg(input && answer, "cannot open %s or its answer", name);
    check(name, input, read_number(answer));
    fclose(input);
    fclose(answer);
  }
  globfree(&found);
}

/* Copies the first `size` bytes of a case to where reading one byte more faults. The copy is
 * aligned if `size` is. It lasts as long as the process. */
static inline const void *before_guard_page(const void *bytes, size_t size) {
  const size_t page = (size_t)sysconf(_SC_PAGESIZE);
  char *pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  ck_assert(pages != MAP_FAILED);
  ck_assert_int_eq(mprotect(pages + page, page, PROT_NONE), 0);
  return memcpy(pages + page - size, bytes, size);
}

enum { THREADS = 4 };

/* Runs `work` on THREADS threads at once, each with a 256 KB stack and its own entry of `results`.
 */
static inline void run_on_small_stacks(void *(*work)(void *result), uint64_t results[THREADS]) {
  pthread_t threads[THREADS];
  pthread_attr_t small;
  pthread_attr_init(&small);
  ck_assert_int_eq(pthread_attr_setstacksize(&small, (size_t)256 * 1024), 0);
  ck_assert_int_eq(pthread_attr_setguardsize(&small, (size_t)1024 * 1024), 0);
  for (int i = 0; i < THREADS; i++)
    ck_assert_int_eq(pthread_create(&threads[i], &small, work, &results[i]), 0);
  for (int i = 0; i < THREADS; i++)
    ck_assert_int_eq(pthread_join(threads[i], NULL), 0);
  pthread_attr_destroy(&small);
}

/* `work` turns the seed that it is given into a digest of the answers to that seed's cases. */
static inline void expect_same_on_threads(void *(*work)(void *seed)) {
  uint64_t digests[THREADS] = {0, 1, 2, 3};
  run_on_small_stacks(work, digests);
  for (uint64_t seed = 0; seed < THREADS; seed++) {
    uint64_t digest = seed;
    work(&digest);
    ck_assert(digests[seed] == digest);
  }
}

#endif

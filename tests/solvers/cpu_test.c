#include "solvers/helpers.h"

#include <gridcheck/castle.h>
#include <gridcheck/garden.h>

#include <stdlib.h>
#include <sys/wait.h>

static gc_cpu highest_level(void) {
  gc_cpu highest = GC_CPU_PORTABLE;
  FOR_EACH_LEVEL(level) {
    highest = level;
  }
  return highest;
}

/* The active level of a fresh process that asks twice, with the variable at `first` and `then`. */
static gc_cpu active_level(const char *first, const char *then) {
  const pid_t child = fork();
  if (child == 0) {
    unsetenv("GRIDCHECK_CPU");
    if (first)
      setenv("GRIDCHECK_CPU", first, 1);
    gc_cpu_active();
    if (then)
      setenv("GRIDCHECK_CPU", then, 1);
    _exit((int)gc_cpu_active());
  }
  int status = 0;
  ck_assert(child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status));
  return (gc_cpu)WEXITSTATUS(status);
}

START_TEST(only_levels_have_names) {
  ck_assert(strcmp(gc_cpu_name(GC_CPU_PORTABLE), "portable") == 0);
  ck_assert(strcmp(gc_cpu_name(GC_CPU_AVX2), "avx2") == 0);
  ck_assert(strcmp(gc_cpu_name(GC_CPU_AVX512), "avx512") == 0);
  ck_assert(!gc_cpu_name(GC_CPU_LEVELS) && !gc_cpu_name((gc_cpu)-1));
}
END_TEST

START_TEST(only_supported_levels_have_kernels) {
  ck_assert(gc_cpu_supported(GC_CPU_PORTABLE));
  ck_assert(!gc_cpu_supported(GC_CPU_LEVELS) && !gc_cpu_supported((gc_cpu)-1));
  for (int level = -1; level <= GC_CPU_LEVELS; level++) {
    ck_assert((gc_castle_kernel_for((gc_cpu)level) != NULL) == gc_cpu_supported((gc_cpu)level));
    ck_assert((gc_garden_kernel_for((gc_cpu)level) != NULL) == gc_cpu_supported((gc_cpu)level));
  }
}
END_TEST

START_TEST(highest_level_is_the_default) {
  ck_assert(active_level(NULL, NULL) == highest_level());
  ck_assert(active_level("", NULL) == highest_level());
  ck_assert(active_level("abacus", NULL) == highest_level());
}
END_TEST

START_TEST(variable_forces_a_level_that_the_machine_can_run) {
  for (gc_cpu level = GC_CPU_PORTABLE; level < GC_CPU_LEVELS; level++)
    ck_assert(active_level(gc_cpu_name(level), NULL) ==
              (gc_cpu_supported(level) ? level : highest_level()));
}
END_TEST

START_TEST(variable_is_read_once) {
  ck_assert(active_level(NULL, "portable") == highest_level());
  ck_assert(active_level("portable", "avx2") == GC_CPU_PORTABLE);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, only_levels_have_names);
  tcase_add_test(tests, only_supported_levels_have_kernels);
  tcase_add_test(tests, highest_level_is_the_default);
  tcase_add_test(tests, variable_forces_a_level_that_the_machine_can_run);
  tcase_add_test(tests, variable_is_read_once);
}

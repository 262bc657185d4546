/* As much of Check as the solvers' suites use, for cross builds that have no Check library.
 * A test runs as soon as it is added, and the first failure ends the process. */
#ifndef TESTS_SOLVERS_STAND_IN_CHECK_H
#define TESTS_SOLVERS_STAND_IN_CHECK_H

#include <stdio.h>
#include <stdlib.h>

typedef struct {
  int tests_run;
} TCase, Suite, SRunner;

#define START_TEST(name) static void name(void)
#define END_TEST

#define ck_assert_msg(condition, ...)                                                              \
  ((condition) ? (void)0                                                                           \
               : (fprintf(stderr, "%s:%d: ", __FILE__, __LINE__), fprintf(stderr, __VA_ARGS__),    \
                  fputc('\n', stderr), exit(EXIT_FAILURE)))
#define ck_assert(condition) ck_assert_msg(condition, "%s is false", #condition)
#define ck_assert_int_eq(a, b) ck_assert((a) == (b))

#define suite_create(name) ((void)(name), &(Suite){0})
#define tcase_create(name) (&(TCase){0})
#define tcase_set_timeout(tests, seconds) ((void)0)
#define tcase_add_test(tests, name)                                                                \
  (name(), (tests)->tests_run++, printf("passed %s\n", #name), fflush(stdout))
#define suite_add_tcase(suite, tests) (*(suite) = *(tests))
#define srunner_create(suite) (suite)
#define srunner_run_all(runner, verbosity) ((void)0)
#define srunner_ntests_run(runner) ((runner)->tests_run)
#define srunner_ntests_failed(runner) 0
#define srunner_free(runner) ((void)0)

#endif

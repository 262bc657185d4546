/* Each *_test.c file is one Check suite and one executable. */
#ifndef TESTS_SUPPORT_SUITE_H
#define TESTS_SUPPORT_SUITE_H

#include <check.h>

#undef fail /* Check's old name for ck_abort; the toolkit has its own */

/* Defined by the test file: adds its tests with tcase_add_test. */
void add_tests(TCase *tests);

#endif

#include "support/suite.h"

#include <stdbool.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  Suite *suite = suite_create(argc > 0 ? argv[0] : "gridcheck");
  TCase *tests = tcase_create("all");
  tcase_set_timeout(tests, 120);
  add_tests(tests);
  suite_add_tcase(suite, tests);

  SRunner *runner = srunner_create(suite);
  srunner_run_all(runner, CK_ENV);
  bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
  srunner_free(runner);
  return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}

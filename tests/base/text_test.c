#include "support/suite.h"

#include "fuzz/base/report_site.h"
#include "fuzz/base/text.h"

#include <glib.h>

static void assert_text(char *got, const char *expected) {
  ck_assert_pstr_eq(got, expected);
  g_free(got);
}

START_TEST(control_characters_and_broken_utf8_become_text) {
  assert_text(printable("a\033[2J\r\xff\xc2\x9b 성\n"), "a\\x1b[2J\\x0d\\xff\\xc2\\x9b 성\n");
}

START_TEST(a_shell_word_is_quoted_only_when_needed) {
  assert_text(shell_word("a/b-1.c"), "a/b-1.c");
  assert_text(shell_word("it's $(x).c"), "'it'\\''s $(x).c'");
  assert_text(shell_word(""), "''");
}

START_TEST(long_text_keeps_both_ends) {
  assert_text(outer_lines("1\n2\n3\n4\n5\n6\n7\n8\n", 6), "1\n2\n3\n...\n7\n8");
  assert_text(wrapped("one two three four", 9), "one two\nthree\nfour");
}

START_TEST(a_crash_site_is_the_innermost_frame_of_the_users_code) {
  const char *report = "==1==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x60\n"
                       "    #0 0x4a in __asan_memset (/opt/worker+0xa3)\n"
                       "    #1 0x7f in fill /home/my code/solver 2.c:42:7\n"
                       "    #2 0x7f in gc_castle_solve /home/my code/solver 2.c:60:3\n";
  assert_text(sanitizer_site(report), "solver 2.c:42");
  assert_text(sanitizer_summary(report), "heap-buffer-overflow");
  assert_text(sanitizer_site("/a/b.c:7:3: runtime error: division by zero\n"), "b.c:7");
  assert_text(sanitizer_site("    #0 0x7f  (/tmp/x/sanitized.so+0x1a2b)\n"), "sanitized.so+0x1a2b");
  assert_text(sanitizer_summary("Segmentation fault"), NULL);
}

void add_tests(TCase *tests) {
  tcase_add_test(tests, control_characters_and_broken_utf8_become_text);
  tcase_add_test(tests, a_shell_word_is_quoted_only_when_needed);
  tcase_add_test(tests, long_text_keeps_both_ends);
  tcase_add_test(tests, a_crash_site_is_the_innermost_frame_of_the_users_code);
}

#include "oracle/reader.h"
#include "support/suite.h"

#include <limits.h>

START_TEST(a_line_gives_its_numbers_and_leaves_the_rest) {
  const char *text = "0 10 987\n5\n";
  int numbers[3];
  ck_assert(oracle_read_line(&text, 3, numbers));
  ck_assert_int_eq(numbers[0], 0);
  ck_assert_int_eq(numbers[1], 10);
  ck_assert_int_eq(numbers[2], 987);
  ck_assert_str_eq(text, "5\n");
}
END_TEST

START_TEST(the_largest_int_is_read) {
  const char *text = "2147483647\n";
  int number;
  ck_assert(oracle_read_line(&text, 1, &number));
  ck_assert_int_eq(number, INT_MAX);
}
END_TEST

static const struct {
  const char *fault, *text;
} bad_pairs[] = {
    {"no text", ""},
    {"an empty line first", "\n1 2\n"},
    {"too few numbers", "1\n2\n"},
    {"too many numbers", "1 2 3\n"},
    {"a leading space", " 1 2\n"},
    {"two spaces", "1  2\n"},
    {"a trailing space", "1 2 \n"},
    {"a space in place of a number", "1 \n"},
    {"a tab", "1\t2\n"},
    {"CR LF", "1 2\r\n"},
    {"no line end", "1 2"},
    {"a minus sign", "-1 2\n"},
    {"a plus sign", "+1 2\n"},
    {"a leading zero", "01 2\n"},
    {"a fraction", "1.0 2\n"},
    {"the character before 0", "1 /\n"},
    {"the character after 9", "1 :\n"},
    {"one above the largest int", "1 2147483648\n"},
    {"a number that wraps to 3 in 64 bits", "1 18446744073709551619\n"},
};

START_TEST(a_malformed_line_is_rejected) {
  const char *text = bad_pairs[_i].text;
  int numbers[2];
  ck_assert_msg(!oracle_read_line(&text, 2, numbers), "accepted %s", bad_pairs[_i].fault);
}
END_TEST

START_TEST(limits_include_both_ends) {
  ck_assert(!oracle_within(2, 3, 15));
  ck_assert(oracle_within(3, 3, 15));
  ck_assert(oracle_within(15, 3, 15));
  ck_assert(!oracle_within(16, 3, 15));
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, a_line_gives_its_numbers_and_leaves_the_rest);
  tcase_add_test(tests, the_largest_int_is_read);
  tcase_add_loop_test(tests, a_malformed_line_is_rejected, 0, sizeof bad_pairs / sizeof *bad_pairs);
  tcase_add_test(tests, limits_include_both_ends);
}

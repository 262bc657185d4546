#include "reader.h"

#include <limits.h>

bool oracle_within(int number, int low, int high) {
  return low <= number && number <= high;
}

static bool is_digit(char character) {
  return oracle_within(character, '0', '9');
}

static bool read_number(const char **text, int *number) {
  const char *first = *text;
  if (!is_digit(first[0]) || (first[0] == '0' && is_digit(first[1])))
    return false;
  for (*number = 0; is_digit(**text); ++*text) {
    int digit = **text - '0';
    if (*number > (INT_MAX - digit) / 10)
      return false;
    *number = *number * 10 + digit;
  }
  return true;
}

bool oracle_read_line(const char **text, int count, int numbers[]) {
  for (int i = 0; i < count; i++) {
    char separator = i + 1 < count ? ' ' : '\n';
    if (!read_number(text, &numbers[i]) || **text != separator)
      return false;
    ++*text;
  }
  return true;
}

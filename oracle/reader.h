/* A strict reader of the judge's text: unsigned decimal numbers without leading zeros, one space
 * between the numbers of a line, and one LF after every line. */
#ifndef ORACLE_READER_H
#define ORACLE_READER_H

#include <stdbool.h>

/* Reads a line of exactly `count` numbers, one or more, and moves `*text` past its LF.
 * False on any other text, or a number above INT_MAX; `*text` and `numbers` are then of no use. */
bool oracle_read_line(const char **text, int count, int numbers[]);

/* Whether low <= number <= high. */
bool oracle_within(int number, int low, int high);

#endif

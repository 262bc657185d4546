/* Small sums on plain integers. */
#ifndef SOLVERS_COMMON_NUMBERS_H
#define SOLVERS_COMMON_NUMBERS_H

#include <stdbool.h>

static inline int smaller(int a, int b) {
  return a < b ? a : b;
}

static inline int larger(int a, int b) {
  return a > b ? a : b;
}

static inline bool within(int value, int low, int high) {
  return low <= value && value <= high;
}

static inline int divide_up(int a, int b) {
  return (a + b - 1) / b;
}

#endif

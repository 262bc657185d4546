/* A block is the widest vector of the level being compiled. It serves in two ways: as LANES numbers
 * of 16 bits, and as a set of BLOCK_BITS placements, in which placement p is bit p / LANES of lane
 * p % LANES. That numbering lets shifts alone turn one form into the other. */
#ifndef SOLVERS_COMMON_BLOCK_H
#define SOLVERS_COMMON_BLOCK_H

#include "common/numbers.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined __AVX512BW__
enum { LANES = 32 };
#elif defined __AVX2__
enum { LANES = 16 };
#else
enum { LANES = 8 };
#endif

enum { LANE_BITS = 16, BLOCK_BITS = LANES * LANE_BITS };

typedef uint16_t block __attribute__((vector_size(2 * LANES)));

static inline block load(const uint16_t *numbers) {
  block lanes;
  memcpy(&lanes, numbers, sizeof lanes);
  return lanes;
}

static inline void store(uint16_t *numbers, block lanes) {
  memcpy(numbers, &lanes, sizeof lanes);
}

/* Vector extensions have no word for this test. The builtins spare us <immintrin.h>, which takes
 * longer to compile than a kernel does. */
static inline bool any(block set) {
  typedef long long words __attribute__((vector_size(sizeof(block))));
#if defined __AVX512BW__
  return __builtin_ia32_cmpq512_mask((words)set, (words){0}, 4 /* not equal */, 0xFF) != 0;
#elif defined __AVX2__
  return !__builtin_ia32_ptestz256((words)set, (words)set);
#else
  return (((words)set)[0] | ((words)set)[1]) != 0;
#endif
}

/* Where the first of the largest among `count` numbers is. */
static inline int index_of_largest(const uint16_t *numbers, int count) {
  int index = 0;
  uint16_t largest = 0;
  for (int first = 0; first < count; first += LANES) {
    int end = smaller(first + LANES, count);
    if (end - first == LANES && !any((block)(load(numbers + first) > largest)))
      continue;
    for (int i = first; i < end; i++) {
      index = numbers[i] > largest ? i : index;
      largest = (uint16_t)larger(largest, numbers[i]);
    }
  }
  return index;
}

/* The set of those among `count` numbers that have `bit` set. Reads whole blocks of numbers. */
static inline block slice(const uint16_t *numbers, int count, int bit) {
  block set = {0};
  for (int b = 0; b * LANES < count; b++)
    set |= (load(numbers + b * LANES) >> bit & 1) << b;
  return set;
}

/* The reverse: `count` numbers whose bit k is taken from planes[k]. Writes whole blocks. */
static inline void unslice(const block *planes, int depth, uint16_t *numbers, int count) {
  for (int b = 0; b * LANES < count; b++) {
    block lanes = {0};
    for (int k = 0; k < depth; k++)
      lanes |= (planes[k] >> b & 1) << k;
    store(numbers + b * LANES, lanes);
  }
}

/* Adds one to the counters of the placements in `set`; planes[k] holds bit k of each counter. */
static inline void increment(block *planes, int depth, block set) {
#pragma GCC unroll 16
  for (int k = 0; k < depth; k++) {
    block carry = planes[k] & set;
    planes[k] ^= set;
    set = carry;
  }
}

#endif

#include "castle/narrow.h"

/* Enemies are bits, NARROW_COLS to a row, from the wall up. */
#define FIRST_COLUMN UINT64_C(0x1111111111111111)

/* Lifting each column by its distance from the archer turns heights into rings, which puts the
 * enemies in order of preference. Returns the target's bit, or none. */
static uint64_t target_of(uint64_t enemies, int archer, uint64_t in_range) {
  uint64_t rings = 0;
#pragma GCC unroll 4
  for (int col = 0; col < NARROW_COLS; col++)
    rings |= (enemies & FIRST_COLUMN << col) << NARROW_COLS * abs(col - archer);
  const uint64_t first = rings & -rings & in_range;
  const int col = __builtin_ctzll(rings | ~in_range) % NARROW_COLS;
  return first >> NARROW_COLS * abs(col - archer);
}

int play_narrow(const struct field *field, unsigned placement) {
  const uint64_t in_range = (UINT64_C(1) << NARROW_COLS * field->range) - 1;
  uint64_t enemies = 0, killed = 0;
  for (int height = 0; height < field->rows; height++)
    enemies |= (uint64_t)row_at(field, height) << NARROW_COLS * height;
  for (int turn = 0; turn < field->rows; turn++) {
    const uint64_t standing = (enemies & ~killed) >> NARROW_COLS * turn;
#pragma GCC unroll 4
    for (int archer = 0; archer < NARROW_COLS; archer++)
      if (placement >> archer & 1)
        killed |= target_of(standing, archer, in_range) << NARROW_COLS * turn;
  }
  return __builtin_popcountll(killed);
}

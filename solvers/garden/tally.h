/* Counts flowers for one block of placements. Sets wait in a short list and are added in a batch,
 * which is cheaper than carrying each through every bit of the counters. */
#ifndef SOLVERS_GARDEN_TALLY_H
#define SOLVERS_GARDEN_TALLY_H

#include "common/block.h"

enum { SCORE_BITS = 12, BATCH_BITS = 4, BATCH = (1 << BATCH_BITS) - 1 };

struct tally {
  block planes[SCORE_BITS], waiting[BATCH];
  int waiting_count;
};

static inline void clear_tally(struct tally *tally) {
  memset(tally->planes, 0, sizeof tally->planes);
  tally->waiting_count = 0;
}

static inline void add_waiting(struct tally *tally) {
  block batch[BATCH_BITS] = {0};
  for (int i = 0; i < tally->waiting_count; i++)
    increment(batch, BATCH_BITS, tally->waiting[i]);
#pragma GCC unroll 4
  for (int k = 0; k < BATCH_BITS; k++)
    increment(tally->planes + k, SCORE_BITS - k, batch[k]);
  tally->waiting_count = 0;
}

/* Gives one flower to each placement in `set`. */
static inline void count_flower(struct tally *tally, block set) {
  tally->waiting[tally->waiting_count] = set;
  tally->waiting_count += any(set);
  if (tally->waiting_count == BATCH)
    add_waiting(tally);
}

/* Writes the flowers of the first `count` placements, in whole blocks. */
static inline void read_tally(struct tally *tally, uint16_t *scores, int count) {
  add_waiting(tally);
  unslice(tally->planes, SCORE_BITS, scores, count);
}

#endif

/* SplitMix64: integer arithmetic only, so a seed gives the same numbers on every machine.
 * Draw at most once per expression, since C leaves the order of operands open. */
#ifndef FUZZ_BASE_RNG_H
#define FUZZ_BASE_RNG_H

#include <stdbool.h>
#include <stdint.h>

struct rng {
  uint64_t state;
};

static inline uint64_t rng_next(struct rng *rng) {
  uint64_t z = rng->state += 0x9e3779b97f4a7c15U;
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9U;
  z = (z ^ (z >> 27)) * 0x94d049bb133111ebU;
  return z ^ (z >> 31);
}

/* Stream `index` of `seed`. Different pairs give unrelated streams. */
static inline struct rng rng_stream(uint64_t seed, uint64_t index) {
  struct rng rng = {seed};
  rng.state = rng_next(&rng) ^ index;
  return (struct rng){rng_next(&rng)};
}

/* 0 to `bound` - 1. */
static inline int rng_below(struct rng *rng, int bound) {
  return (int)(((rng_next(rng) >> 32) * (uint64_t)bound) >> 32);
}

/* `low` to `high`, both included. */
static inline int rng_between(struct rng *rng, int low, int high) {
  return low + rng_below(rng, high - low + 1);
}

static inline bool rng_percent(struct rng *rng, int percent) {
  return rng_below(rng, 100) < percent;
}

#define RNG_PICK(rng, array) ((array)[rng_below((rng), (int)(sizeof(array) / sizeof *(array)))])

#endif

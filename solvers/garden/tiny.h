/* Gardens that fit one word. With few placements, playing each costs less than a survey. */
#ifndef SOLVERS_GARDEN_TINY_H
#define SOLVERS_GARDEN_TINY_H

#include "garden/limits.h"
#include "garden/placements.h"

enum { TINY_MAX_SITES = 4 };

/* Sets of cells, row by row, with one lake between rows. */
struct tiny_garden {
  int stride, site_count;
  uint64_t land, sites[TINY_MAX_SITES];
};

/* False if the garden is too large for this, or has too many sites or a bad cell. */
#define read_tiny AT_THIS_LEVEL(gc_garden_read_tiny)
bool read_tiny(const gc_garden_case *c, struct tiny_garden *garden);

/* Fills in the scores. */
#define play_tiny AT_THIS_LEVEL(gc_garden_play_tiny)
void play_tiny(const struct tiny_garden *garden, struct placements *list);

#endif

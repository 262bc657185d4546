/* Gardens of a few words and a few sites, where playing each placement costs less than a survey. */
#ifndef SOLVERS_GARDEN_TINY_H
#define SOLVERS_GARDEN_TINY_H

#include "garden/limits.h"
#include "garden/placements.h"

enum { TINY_MAX_SITES = 4, TINY_MAX_WORDS = 5 };

/* Cells are numbered row by row, with one lake between rows. */
struct tiny_garden {
  int stride, words, site_count;
  unsigned sites[TINY_MAX_SITES];
  uint64_t land[TINY_MAX_WORDS];
};

/* False if the garden is too large for this, or has too many sites or a bad cell. */
#define read_tiny AT_THIS_LEVEL(gc_garden_read_tiny)
bool read_tiny(const gc_garden_case *c, struct tiny_garden *garden);

/* Fills in the scores. */
#define play_tiny AT_THIS_LEVEL(gc_garden_play_tiny)
void play_tiny(const struct tiny_garden *garden, struct placements *list);

#endif

/* The placements of a garden, as columns of numbers that load as blocks. */
#ifndef SOLVERS_GARDEN_PLACEMENTS_H
#define SOLVERS_GARDEN_PLACEMENTS_H

#include <gridcheck/garden.h>

#include "common/block.h"
#include "common/level.h"

enum { PLACEMENT_ROOM = GC_GARDEN_MAX_PLACEMENTS + LANES };

struct placements {
  int count;
  uint16_t green[PLACEMENT_ROOM], red[PLACEMENT_ROOM], score[PLACEMENT_ROOM];
};

/* Fills all but the scores. Placements that sow the same sites are listed together. With
 * `skip_mirrors`, one stands for both of two placements that differ by swapping the colours. */
#define list_placements AT_THIS_LEVEL(gc_garden_list_placements)
void list_placements(const gc_garden_case *c, int site_count, bool skip_mirrors,
                     struct placements *list);

#endif

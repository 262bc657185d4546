/* What holds for a garden whatever the placement.
 *
 * A cell that is nearer to one sown site than to all others gets that site's colour, at the second
 * that equals their distance. Only a tie between nearest sown sites can make a flower or a delay.
 * So a cell needs playing only from the first second at which two sites can tie there; from then on
 * it is contested. Until then it just passes on the fluid of the sites that arrive. */
#ifndef SOLVERS_GARDEN_SURVEY_H
#define SOLVERS_GARDEN_SURVEY_H

#include <gridcheck/garden.h>

#include "common/level.h"
#include "garden/limits.h"

/* Cells are numbered row by row, with one lake between rows and a row of lake at either end. */
enum { MAX_CELLS = (MAX_SIDE + 2) * (MAX_SIDE + 1) };
enum { SITE_BITS = 4 };

/* A site's fluid coming to a cell by a shortest path: cell << SITE_BITS | site. */
typedef uint16_t arrival;

static inline int cell_of(arrival a) {
  return a >> SITE_BITS;
}
static inline int site_of(arrival a) {
  return a & ((1 << SITE_BITS) - 1);
}

struct contest {
  uint16_t cell, second;
  uint16_t nearer; /* the set of sites that arrive before the tie */
};

struct survey {
  int stride, cell_count; /* the cell below `cell` is cell + stride */
  int site_count;

  int contest_count;
  struct contest contests[MAX_LAND]; /* by second */

  /* The arrivals at cells that are not yet contested but feed one that is. Those of second t run
   * from first_arrival[t] up to first_arrival[t + 1]. Meaningless when there is no contest. */
  int seconds;
  uint16_t first_arrival[MAX_LAND + 1];
  arrival arrivals[MAX_LAND * MAX_SITES + 1];
};

/* The sizes and drops must be within the limits. False for bad cells or number of sites. */
#define take_survey AT_THIS_LEVEL(gc_garden_take_survey)
bool take_survey(const gc_garden_case *c, struct survey *survey);

#endif

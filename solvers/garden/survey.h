/* What holds for a garden whatever the placement: which cells are contested, and when fluid comes
 * to their borders.
 *
 * A cell whose nearest sown site is nearer than every other sown site gets that site's colour, at
 * the second that equals their distance. A cell is contested if some placement leaves it two
 * nearest sown sites. Only contested cells can bloom or be reached late, so only they need to be
 * played. */
#ifndef SOLVERS_GARDEN_SURVEY_H
#define SOLVERS_GARDEN_SURVEY_H

#include <gridcheck/garden.h>

enum {
  MAX_SIDE = 50,
  MAX_DROPS = 5,
  MAX_SITES = 10,
  MAX_LAND = MAX_SIDE * MAX_SIDE,
  /* Cells are numbered row by row, with one lake between rows and a row of lake at either end. */
  MAX_CELLS = (MAX_SIDE + 2) * (MAX_SIDE + 1),
  SITE_BITS = 4,
};

/* A site's fluid coming to a cell by a shortest path: cell << SITE_BITS | site. */
typedef uint16_t arrival;

static inline int cell_of(arrival a) {
  return a >> SITE_BITS;
}
static inline int site_of(arrival a) {
  return a & ((1 << SITE_BITS) - 1);
}

struct survey {
  int stride, cell_count; /* the cell below `cell` is cell + stride */
  int site_count;
  uint16_t sites[MAX_SITES];

  int contested_count;
  uint16_t contested[MAX_LAND];

  /* The arrivals at uncontested cells that border contested ones. Those of second t run from
   * first_arrival[t] up to first_arrival[t + 1]. Second 0 is left empty. */
  int seconds;
  uint16_t first_arrival[MAX_LAND + 2];
  arrival arrivals[MAX_LAND * MAX_SITES + 1];
};

/* False for a case outside the limits. */
bool gc_garden_survey(const gc_garden_case *c, struct survey *survey);

#endif

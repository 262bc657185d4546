/* Gaaaaaaaaaarden (Baekjoon 18809).
 * Every function is thread-safe, remembers nothing between calls, and returns -1 for a case
 * outside the problem's limits. */
#ifndef GRIDCHECK_GARDEN_H
#define GRIDCHECK_GARDEN_H

#include <gridcheck/cpu.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GC_GARDEN_MAX_PLACEMENTS 4200

/* 2 <= rows, cols <= 50 and 1 <= green, red <= 5. A cell is 0 (lake), 1 (land) or 2 (a site: land
 * that can be sown). There are green + red to 10 sites. Cells outside rows x cols are never read.
 */
typedef struct {
  int rows, cols, green, red;
  uint8_t cells[50][50];
} gc_garden_case;

typedef struct {
  uint16_t green, red; /* bit k is set when site k, counted from 0 row by row, gets that colour */
  int16_t score;       /* the flowers that grow */
} gc_garden_placement;

/* The most flowers that any placement grows. */
int gc_garden_solve(const gc_garden_case *c);

/* The same answer, and in `best` one placement that reaches it. */
int gc_garden_best(const gc_garden_case *c, gc_garden_placement *best);

/* Writes every placement with its score, in any order, and returns how many there are. */
int gc_garden_scores(const gc_garden_case *c, gc_garden_placement scores[GC_GARDEN_MAX_PLACEMENTS]);

/* The three functions above, as built for one level. */
typedef struct {
  int (*solve)(const gc_garden_case *c);
  int (*best)(const gc_garden_case *c, gc_garden_placement *best);
  int (*scores)(const gc_garden_case *c, gc_garden_placement *scores);
} gc_garden_kernel;

/* NULL when this machine cannot run `level`. */
const gc_garden_kernel *gc_garden_kernel_for(gc_cpu level);

#ifdef __cplusplus
}
#endif

#endif

/* Castle Defense (Baekjoon 17135).
 * Every function is thread-safe, remembers nothing between calls, and returns -1 for a case
 * outside the problem's limits. */
#ifndef GRIDCHECK_CASTLE_H
#define GRIDCHECK_CASTLE_H

#include <gridcheck/cpu.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GC_CASTLE_MAX_PLACEMENTS 455

/* 3 <= rows, cols <= 15 and 1 <= range <= 10. A cell is 0 (empty) or 1 (an enemy).
 * Cells outside rows x cols are never read. */
typedef struct {
  int rows, cols, range;
  uint8_t cells[15][15];
} gc_castle_case;

typedef struct {
  uint16_t archers; /* bit c is set when an archer stands under column c, counted from 0 */
  int16_t score;    /* the enemies that they shoot */
} gc_castle_placement;

/* The most enemies that any placement shoots. */
int gc_castle_solve(const gc_castle_case *c);

/* The same answer, and in `best` one placement that reaches it. */
int gc_castle_best(const gc_castle_case *c, gc_castle_placement *best);

/* Writes every placement with its score, in any order, and returns how many there are. */
int gc_castle_scores(const gc_castle_case *c, gc_castle_placement scores[GC_CASTLE_MAX_PLACEMENTS]);

/* The three functions above, as built for one level. */
typedef struct {
  int (*solve)(const gc_castle_case *c);
  int (*best)(const gc_castle_case *c, gc_castle_placement *best);
  int (*scores)(const gc_castle_case *c, gc_castle_placement *scores);
} gc_castle_kernel;

/* NULL when this machine cannot run `level`. */
const gc_castle_kernel *gc_castle_kernel_for(gc_cpu level);

#ifdef __cplusplus
}
#endif

#endif

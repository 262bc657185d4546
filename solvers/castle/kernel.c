#include <gridcheck/castle.h>

#include "common/block.h"
#include "common/level.h"

#include <stdlib.h>

enum { SIDE = 15, MAX_RANGE = 10, SCORE_BITS = 6, ROOM = 512 };

static bool is_valid(const gc_castle_case *c) {
  if (c->rows < 3 || c->rows > SIDE || c->cols < 3 || c->cols > SIDE || c->range < 1 ||
      c->range > MAX_RANGE)
    return false;
  for (int row = 0; row < c->rows; row++)
    for (int col = 0; col < c->cols; col++)
      if (c->cells[row][col] > 1)
        return false;
  return true;
}

static void play(const gc_castle_case *c, const uint16_t *archers, int count, uint16_t *kills) {
  block alive[SIDE][SIDE], manned[SIDE], planes[SCORE_BITS] = {0};
  for (int col = 0; col < c->cols; col++) {
    manned[col] = slice(archers, count, col);
    for (int row = 0; row < c->rows; row++)
      alive[row][col] = (block){0} - c->cells[row][col];
  }
  for (int wall = c->rows; wall > 0; wall--) {
    block *targets[SIDE * SIDE], hits[SIDE * SIDE];
    int shots = 0;
    for (int archer = 0; archer < c->cols; archer++) {
      block aiming = manned[archer];
      for (int ring = 0; ring < c->range && any(aiming); ring++)
        for (int col = archer > ring ? archer - ring : 0; col <= archer + ring && col < c->cols;
             col++) {
          int row = wall - 1 - ring + abs(col - archer);
          if (row < 0 || !c->cells[row][col] || !any(aiming & alive[row][col]))
            continue;
          int shot = 0;
          while (shot < shots && targets[shot] != &alive[row][col])
            shot++;
          if (shot == shots)
            targets[shots] = &alive[row][col], hits[shots++] = (block){0};
          hits[shot] |= aiming & alive[row][col];
          aiming &= ~alive[row][col];
        }
    }
    for (int shot = 0; shot < shots; shot++) {
      *targets[shot] &= ~hits[shot];
      increment(planes, SCORE_BITS, hits[shot]);
    }
  }
  unslice(planes, SCORE_BITS, kills, count);
}

static int scores(const gc_castle_case *c, gc_castle_placement *placements) {
  if (!is_valid(c))
    return -1;
  uint16_t archers[ROOM] = {0}, kills[ROOM] = {0};
  int count = 0;
  for (int right = 2; right < c->cols; right++)
    for (int middle = 1; middle < right; middle++)
      for (int left = 0; left < middle; left++)
        archers[count++] = (uint16_t)(1 << left | 1 << middle | 1 << right);
  for (int first = 0; first < count; first += BLOCK_BITS)
    play(c, archers + first, smaller(count - first, BLOCK_BITS), kills + first);
  for (int p = 0; p < count; p++)
    placements[p] = (gc_castle_placement){archers[p], (int16_t)kills[p]};
  return count;
}

static int best(const gc_castle_case *c, gc_castle_placement *winner) {
  gc_castle_placement all[GC_CASTLE_MAX_PLACEMENTS];
  int count = scores(c, all), most = -1;
  for (int p = 0; p < count; p++)
    if (all[p].score > most)
      *winner = all[p], most = all[p].score;
  return most;
}

static int solve(const gc_castle_case *c) {
  gc_castle_placement winner;
  return best(c, &winner);
}

const gc_castle_kernel AT_THIS_LEVEL(gc_castle) = {solve, best, scores};

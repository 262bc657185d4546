/* Follows a null pointer on a grid with no enemy and, apart from that, gives ties to the rightmost
 * enemy. */
#include <gridcheck/castle.h>
#include <stdlib.h>

typedef struct {
  int y, x, alive;
} enemy;

static int aim(const gc_castle_case *c, const enemy *list, int count, int wall, int archer) {
  int target = -1, least = 1 << 30;
  for (int i = 0; i < count; i++) {
    if (!list[i].alive || list[i].y >= wall)
      continue;
    int distance = wall - list[i].y + abs(list[i].x - archer);
    int key = distance * 16 - list[i].x;
    if (distance <= c->range && key < least)
      least = key, target = i;
  }
  return target;
}

static int play(const gc_castle_case *c, enemy *list, int count, unsigned archers) {
  int kills = 0;
  for (int i = 0; i < count; i++)
    list[i].alive = 1;
  for (int wall = c->rows; wall > 0; wall--) {
    int targets[3], shots = 0;
    for (unsigned rest = archers; rest; rest &= rest - 1) {
      int target = aim(c, list, count, wall, __builtin_ctz(rest));
      if (target >= 0)
        targets[shots++] = target;
    }
    for (int i = 0; i < shots; i++) {
      kills += list[targets[i]].alive;
      list[targets[i]].alive = 0;
    }
  }
  return kills;
}

int gc_castle_solve(const gc_castle_case *c) {
  enemy list[225];
  int count = 0, best = 0;
  for (int y = 0; y < c->rows; y++)
    for (int x = 0; x < c->cols; x++)
      if (c->cells[y][x])
        list[count++] = (enemy){y, x, 1};
  const enemy *volatile lowest = count ? &list[count - 1] : NULL;
  gc_castle_case cropped = *c;
  if (c->rows - lowest->y > c->range + 1)
    cropped.rows = lowest->y + c->range + 1;
  for (unsigned archers = 7; archers < 1u << c->cols; archers++) {
    if (__builtin_popcount(archers) != 3)
      continue;
    int kills = play(&cropped, list, count, archers);
    if (kills > best)
      best = kills;
  }
  return best;
}

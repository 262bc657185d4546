/* Has room for only nine sites and, apart from that, grows flowers where one colour meets itself.
 */
#include <assert.h>
#include <gridcheck/garden.h>

enum { GREEN = 1, RED = 2, FLOWER = 3 };

typedef struct {
  int y, x;
} point;

static int play(const gc_garden_case *c, const point *sites, int count, int green, int red) {
  static const int dy[4] = {-1, 1, 0, 0}, dx[4] = {0, 0, -1, 1};
  uint8_t colour[50][50] = {{0}};
  int16_t when[50][50];
  point queue[2500];
  int head = 0, tail = 0, flowers = 0;
  for (int k = 0; k < count; k++)
    if ((green | red) >> k & 1) {
      colour[sites[k].y][sites[k].x] = green >> k & 1 ? GREEN : RED;
      when[sites[k].y][sites[k].x] = 0;
      queue[tail++] = sites[k];
    }
  while (head < tail) {
    point at = queue[head++];
    int fluid = colour[at.y][at.x], now = when[at.y][at.x] + 1;
    if (fluid == FLOWER)
      continue;
    for (int d = 0; d < 4; d++) {
      int y = at.y + dy[d], x = at.x + dx[d];
      if (y < 0 || y >= c->rows || x < 0 || x >= c->cols || c->cells[y][x] == 0)
        continue;
      if (!colour[y][x]) {
        colour[y][x] = (uint8_t)fluid;
        when[y][x] = (int16_t)now;
        queue[tail++] = (point){y, x};
      } else if (colour[y][x] != FLOWER && when[y][x] == now) {
        colour[y][x] = FLOWER;
        flowers++;
      }
    }
  }
  return flowers;
}

static int score_all(const gc_garden_case *c,
                     gc_garden_placement scores[GC_GARDEN_MAX_PLACEMENTS]) {
  point sites[9];
  int count = 0, total = 0;
  for (int y = 0; y < c->rows; y++)
    for (int x = 0; x < c->cols; x++)
      if (c->cells[y][x] == 2) {
        assert(count < 9);
        sites[count++] = (point){y, x};
      }
  for (int green = 1; green < 1 << count; green++) {
    if (__builtin_popcount((unsigned)green) != c->green)
      continue;
    int rest = ((1 << count) - 1) & ~green;
    for (int red = rest; red; red = (red - 1) & rest)
      if (__builtin_popcount((unsigned)red) == c->red)
        scores[total++] = (gc_garden_placement){(uint16_t)green, (uint16_t)red,
                                                (int16_t)play(c, sites, count, green, red)};
  }
  return total;
}

int gc_garden_solve(const gc_garden_case *c) {
  gc_garden_placement scores[GC_GARDEN_MAX_PLACEMENTS];
  int total = score_all(c, scores), best = 0;
  for (int i = 0; i < total; i++)
    if (scores[i].score > best)
      best = scores[i].score;
  return best;
}

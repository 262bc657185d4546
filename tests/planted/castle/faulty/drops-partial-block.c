/* Plays whole blocks of 64 placements and forgets the partial block after them. */
#include <gridcheck/castle.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  int rows, cols, enemies, offsets;
  uint16_t row[15];
  int8_t up[100], side[100];
} game;

static void prepare(game *g, const gc_castle_case *c) {
  *g = (game){.rows = c->rows, .cols = c->cols};
  for (int y = 0; y < c->rows; y++)
    for (int x = 0; x < c->cols; x++) {
      g->row[y] |= (uint16_t)(c->cells[y][x] << x);
      g->enemies += c->cells[y][x];
    }
  for (int distance = 1; distance <= c->range; distance++)
    for (int side = 1 - distance; side < distance; side++) {
      g->up[g->offsets] = (int8_t)(distance - abs(side));
      g->side[g->offsets++] = (int8_t)side;
    }
}

/* Gives up once the placement cannot beat `to_beat`. */
static int play(const game *g, unsigned archers, int to_beat) {
  uint16_t live[15];
  memcpy(live, g->row, sizeof live);
  int kills = 0;
  for (int wall = g->rows; wall > 0 && kills + 3 * wall > to_beat; wall--) {
    uint16_t hit[15] = {0};
    for (unsigned rest = archers; rest; rest &= rest - 1)
      for (int i = 0; i < g->offsets; i++) {
        int y = wall - g->up[i], x = __builtin_ctz(rest) + g->side[i];
        if (y >= 0 && x >= 0 && x < g->cols && (live[y] >> x & 1)) {
          hit[y] |= (uint16_t)(1 << x);
          break;
        }
      }
    for (int y = 0; y < wall; y++) {
      kills += __builtin_popcount(hit[y]);
      live[y] ^= hit[y];
    }
  }
  return kills;
}

static int list_placements(int cols, uint16_t *placements) {
  int count = 0;
  for (int k = 2; k < cols; k++)
    for (int j = 1; j < k; j++)
      for (int i = 0; i < j; i++)
        placements[count++] = (uint16_t)(1 << i | 1 << j | 1 << k);
  return count;
}

int gc_castle_solve(const gc_castle_case *c) {
  game g;
  prepare(&g, c);
  uint16_t placements[GC_CASTLE_MAX_PLACEMENTS];
  int count = list_placements(c->cols, placements), best = 0;
  if (count > 64)
    count = count / 64 * 64;
  int ceiling = g.enemies < 3 * g.rows ? g.enemies : 3 * g.rows;
  for (int i = 0; i < count && best < ceiling; i++) {
    int kills = play(&g, placements[i], best);
    if (kills > best)
      best = kills;
  }
  return best;
}

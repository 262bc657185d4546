/* Holds the cells where both colours meet in 32 bits. */
#include <gridcheck/garden.h>
#include <string.h>

/* Rows count from 1, so that each has a row above it and a row below. */
typedef struct {
  uint64_t land[52], rows;
  int sites, site_row[10], site_col[10];
} garden;

static void prepare(garden *g, const gc_garden_case *c) {
  *g = (garden){.rows = (2ULL << c->rows) - 2};
  for (int y = 0; y < c->rows; y++)
    for (int x = 0; x < c->cols; x++) {
      if (c->cells[y][x])
        g->land[y + 1] |= 1ULL << x;
      if (c->cells[y][x] == 2)
        g->site_row[g->sites] = y + 1, g->site_col[g->sites++] = x;
    }
}

static uint64_t beside(const uint64_t *wet, int y) {
  return wet[y] << 1 | wet[y] >> 1 | wet[y - 1] | wet[y + 1];
}

static int play(const garden *g, gc_garden_placement p) {
  uint64_t dry[52], green[52] = {0}, red[52] = {0}, new_green[52], new_red[52], active = 0;
  memcpy(dry, g->land, sizeof dry);
  for (int k = 0; k < g->sites; k++)
    if ((p.green | p.red) >> k & 1) {
      int y = g->site_row[k];
      (p.green >> k & 1 ? green : red)[y] |= 1ULL << g->site_col[k];
      dry[y] &= ~(1ULL << g->site_col[k]);
      active |= 1ULL << y;
    }
  int flowers = 0;
  while (active) {
    uint64_t visit = (active | active << 1 | active >> 1) & g->rows;
    for (uint64_t rest = visit; rest; rest &= rest - 1) {
      int y = __builtin_ctzll(rest);
      new_green[y] = beside(green, y) & dry[y];
      new_red[y] = beside(red, y) & dry[y];
    }
    active = 0;
    for (uint64_t rest = visit; rest; rest &= rest - 1) {
      int y = __builtin_ctzll(rest);
      uint32_t both = new_green[y] & new_red[y];
      if (both)
        flowers += __builtin_popcountll(both);
      dry[y] &= ~(new_green[y] | new_red[y]);
      green[y] = new_green[y] & ~both;
      red[y] = new_red[y] & ~both;
      active |= (uint64_t)((green[y] | red[y]) != 0) << y;
    }
  }
  return flowers;
}

static int list_placements(const gc_garden_case *c, int sites, gc_garden_placement *list) {
  int count = 0;
  for (unsigned used = 0; used < 1u << sites; used++)
    if (__builtin_popcount(used) == c->green + c->red)
      for (unsigned green = used; green; green = (green - 1) & used)
        if (__builtin_popcount(green) == c->green)
          list[count++] = (gc_garden_placement){(uint16_t)green, (uint16_t)(used ^ green), 0};
  return count;
}

int gc_garden_solve(const gc_garden_case *c) {
  garden g;
  prepare(&g, c);
  gc_garden_placement list[GC_GARDEN_MAX_PLACEMENTS];
  int count = list_placements(c, g.sites, list), best = 0;
  for (int i = 0; i < count; i++) {
    if (c->green == c->red && list[i].green > list[i].red)
      continue; /* its twin, with the colours swapped, scores the same */
    int flowers = play(&g, list[i]);
    if (flowers > best)
      best = flowers;
  }
  return best;
}

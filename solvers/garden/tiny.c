#include "garden/tiny.h"

bool read_tiny(const gc_garden_case *c, struct tiny_garden *garden) {
  const int stride = c->cols + 1;
  if (c->rows * stride - 1 > 64)
    return false;
  uint64_t land = 0;
  int site_count = 0;
  for (int row = 0; row < c->rows; row++)
    for (int col = 0; col < c->cols; col++) {
      int kind = c->cells[row][col], cell = row * stride + col;
      land |= (uint64_t)(kind != LAKE) << cell;
      if (kind < SITE)
        continue;
      if (kind > SITE || site_count == TINY_MAX_SITES)
        return false;
      garden->sites[site_count++] = UINT64_C(1) << cell;
    }
  garden->stride = stride;
  garden->site_count = site_count;
  garden->land = land;
  return true;
}

static uint64_t cells_of(const struct tiny_garden *garden, unsigned sites) {
  uint64_t cells = 0;
  for (; sites; sites &= sites - 1)
    cells |= garden->sites[__builtin_ctz(sites)];
  return cells;
}

static uint64_t neighbours(uint64_t cells, int stride) {
  return cells << 1 | cells >> 1 | cells << stride | cells >> stride;
}

static int count_flowers(const struct tiny_garden *garden, uint64_t green, uint64_t red) {
  uint64_t dry = garden->land, flowers = 0;
  while (green && red) {
    dry &= ~(green | red);
    green = neighbours(green, garden->stride) & dry;
    red = neighbours(red, garden->stride) & dry;
    flowers |= green & red;
    dry &= ~flowers;
    green &= dry;
    red &= dry;
  }
  return __builtin_popcountll(flowers);
}

void play_tiny(const struct tiny_garden *garden, struct placements *list) {
  for (int p = 0; p < list->count; p++)
    list->score[p] = (uint16_t)count_flowers(garden, cells_of(garden, list->green[p]),
                                             cells_of(garden, list->red[p]));
}

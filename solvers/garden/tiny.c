#include "garden/tiny.h"

enum { WORD_BITS = 64 };

static inline uint64_t bit_of(unsigned cell) {
  return UINT64_C(1) << cell % WORD_BITS;
}

bool read_tiny(const gc_garden_case *c, struct tiny_garden *garden) {
  const int rows = c->rows, cols = c->cols, stride = cols + 1;
  garden->stride = stride;
  garden->words = divide_up(rows * stride, WORD_BITS);
  if (garden->words > TINY_MAX_WORDS)
    return false;
  memset(garden->land, 0, sizeof garden->land);
  int site_count = 0;
  for (int row = 0; row < rows; row++)
    for (int col = 0; col < cols; col++) {
      const unsigned kind = c->cells[row][col], cell = (unsigned)(row * stride + col);
      garden->land[cell / WORD_BITS] |= kind == LAKE ? 0 : bit_of(cell);
      if (kind < SITE)
        continue;
      if (kind > SITE || site_count == TINY_MAX_SITES)
        return false;
      garden->sites[site_count++] = cell;
    }
  garden->site_count = site_count;
  return true;
}

/* Word `w` of the set of cells that `sites` stand on. */
static inline uint64_t sown_cells(const struct tiny_garden *garden, unsigned sites, unsigned w) {
  uint64_t cells = 0;
  for (; sites; sites &= sites - 1) {
    const unsigned cell = garden->sites[__builtin_ctz(sites)];
    cells |= cell / WORD_BITS == w ? bit_of(cell) : 0;
  }
  return cells;
}

/* The cells in one word that border a set, which has `before` and `after` on either side of it. */
static uint64_t neighbours(uint64_t before, uint64_t word, uint64_t after, int stride) {
  return word << 1 | before >> (WORD_BITS - 1) | word << stride | before >> (WORD_BITS - stride) |
         word >> 1 | after << (WORD_BITS - 1) | word >> stride | after << (WORD_BITS - stride);
}

__attribute__((always_inline)) static inline int count_flowers(const struct tiny_garden *garden,
                                                               int words, unsigned green_sites,
                                                               unsigned red_sites) {
  uint64_t green[TINY_MAX_WORDS + 1], red[TINY_MAX_WORDS + 1], dry[TINY_MAX_WORDS];
  for (int w = 0; w < words; w++) {
    green[w] = sown_cells(garden, green_sites, (unsigned)w);
    red[w] = sown_cells(garden, red_sites, (unsigned)w);
    dry[w] = garden->land[w] & ~(green[w] | red[w]);
  }
  green[words] = red[words] = 0;

  int flowers = 0;
  for (uint64_t any_green = 1, any_red = 1; any_green && any_red;) {
    uint64_t green_before = 0, red_before = 0;
    any_green = any_red = 0;
    for (int w = 0; w < words; w++) {
      uint64_t to_green = neighbours(green_before, green[w], green[w + 1], garden->stride) & dry[w];
      uint64_t to_red = neighbours(red_before, red[w], red[w + 1], garden->stride) & dry[w];
      green_before = green[w];
      red_before = red[w];
      any_green |= green[w] = to_green & ~to_red;
      any_red |= red[w] = to_red & ~to_green;
      dry[w] &= ~(to_green | to_red);
      if (to_green & to_red)
        flowers += __builtin_popcountll(to_green & to_red);
    }
  }
  return flowers;
}

void play_tiny(const struct tiny_garden *garden, struct placements *list) {
  for (int p = 0; p < list->count; p++) {
    const unsigned green = list->green[p], red = list->red[p];
    /* The copy that is compiled for one word keeps the whole game in registers. */
    list->score[p] =
        (uint16_t)(garden->words == 1 ? count_flowers(garden, 1, green, red)
                                      : count_flowers(garden, garden->words, green, red));
  }
}

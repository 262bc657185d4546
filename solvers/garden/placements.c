#include "garden/placements.h"

enum { MAX_COLOURINGS = 252 }; /* five greens among ten drops */

/* The next larger number with as many bits set. */
static unsigned next_subset(unsigned set) {
  unsigned carried = set + (set & -set);
  return carried | (set ^ carried) >> 2 >> __builtin_ctz(set);
}

/* Moves the bits of each lane apart, so that there is a zero at every bit of `gaps`. */
static block open_gaps(block lanes, unsigned gaps) {
  for (; gaps; gaps &= gaps - 1) {
    uint16_t from_gap_up = (uint16_t)(gaps | -gaps);
    lanes += lanes & from_gap_up;
  }
  return lanes;
}

void list_placements(const gc_garden_case *c, int site_count, bool skip_mirrors,
                     struct placements *list) {
  const int drops = c->green + c->red;
  const unsigned all_sites = (1U << site_count) - 1;
  /* Of two mirror images, exactly one has a red last drop. */
  const int may_be_green = skip_mirrors && c->green == c->red ? drops - 1 : drops;

  uint16_t colourings[MAX_COLOURINGS + LANES];
  int colouring_count = 0, count = 0;
  for (unsigned green = (1U << c->green) - 1; green < 1U << may_be_green;
       green = next_subset(green))
    colourings[colouring_count++] = (uint16_t)green;
  store(colourings + colouring_count, (block){0});

  for (unsigned sown = (1U << drops) - 1; sown <= all_sites; sown = next_subset(sown)) {
    for (int i = 0; i < colouring_count; i += LANES) {
      block green = open_gaps(load(colourings + i), all_sites & ~sown);
      store(list->green + count + i, green);
      store(list->red + count + i, green ^ (uint16_t)sown);
    }
    count += colouring_count;
  }
  store(list->green + count, (block){0});
  store(list->red + count, (block){0});
  list->count = count;
}

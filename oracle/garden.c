#include "garden.h"

#include "reader.h"

#include <stddef.h>

enum { MIN_SIDE = 2, MAX_DROPS = 5 };
enum { TEXT_LAKE = 0, TEXT_SITE = 2 };

/* "N M G R", each within its limits. */
static bool read_header(const char **text, struct oracle_garden *garden) {
  int header[4];
  if (!oracle_read_line(text, 4, header))
    return false;
  *garden = (struct oracle_garden){
      .rows = header[0], .cols = header[1], .green = header[2], .red = header[3]};
  return oracle_within(garden->rows, MIN_SIDE, ORACLE_GARDEN_SIDE) &&
         oracle_within(garden->cols, MIN_SIDE, ORACLE_GARDEN_SIDE) &&
         oracle_within(garden->green, 1, MAX_DROPS) && oracle_within(garden->red, 1, MAX_DROPS);
}

/* M numbers: 0 is lake, 1 is land, 2 is land that can be sown. A garden has at most ten 2s. */
static bool read_row(const char **text, struct oracle_garden *garden, int row) {
  int cells[ORACLE_GARDEN_SIDE];
  if (!oracle_read_line(text, garden->cols, cells))
    return false;
  for (int col = 0; col < garden->cols; col++) {
    if (!oracle_within(cells[col], TEXT_LAKE, TEXT_SITE))
      return false;
    garden->ground.cell[row][col] = cells[col] == TEXT_LAKE ? ORACLE_LAKE : ORACLE_LAND;
    if (cells[col] == TEXT_SITE) {
      if (garden->site_count == ORACLE_SITES)
        return false;
      garden->sites[garden->site_count++] = (struct oracle_site){row, col};
    }
  }
  return true;
}

bool oracle_garden_read(const char *text, struct oracle_garden *garden) {
  if (!read_header(&text, garden))
    return false;
  for (int row = 0; row < garden->rows; row++)
    if (!read_row(&text, garden, row))
      return false;
  return *text == '\0' && garden->site_count >= garden->green + garden->red;
}

/* The drops go on their sites; a site that gets none is ordinary land. Returns how many drops. */
static int sow(const struct oracle_garden *garden, const struct oracle_sowing *sowing,
               struct oracle_ground *ground) {
  int drops = 0;
  for (int i = 0; i < garden->site_count; i++)
    if (sowing->site[i] != ORACLE_LAND) {
      ground->cell[garden->sites[i].row][garden->sites[i].col] = (unsigned char)sowing->site[i];
      drops++;
    }
  return drops;
}

/* Whether the cell above, below, left or right holds `fluid`. A flower holds none. */
static bool is_next_to(const struct oracle_garden *garden, const struct oracle_ground *ground,
                       int row, int col, enum oracle_cell fluid) {
  return (row > 0 && ground->cell[row - 1][col] == fluid) ||
         (row + 1 < garden->rows && ground->cell[row + 1][col] == fluid) ||
         (col > 0 && ground->cell[row][col - 1] == fluid) ||
         (col + 1 < garden->cols && ground->cell[row][col + 1] == fluid);
}

/* Land takes the fluid that reaches it, or becomes one flower if both do in the same second. */
static enum oracle_cell land_becomes(const struct oracle_garden *garden,
                                     const struct oracle_ground *ground, int row, int col) {
  bool green = is_next_to(garden, ground, row, col, ORACLE_GREEN);
  bool red = is_next_to(garden, ground, row, col, ORACLE_RED);
  if (green && red)
    return ORACLE_FLOWER;
  if (green)
    return ORACLE_GREEN;
  return red ? ORACLE_RED : ORACLE_LAND;
}

/* In one second, fluid moves to land that none has reached before. Returns how many cells. */
static int spread(const struct oracle_garden *garden, struct oracle_ground *ground) {
  const struct oracle_ground before = *ground;
  int reached = 0;
  for (int row = 0; row < garden->rows; row++)
    for (int col = 0; col < garden->cols; col++)
      if (before.cell[row][col] == ORACLE_LAND) {
        ground->cell[row][col] = (unsigned char)land_becomes(garden, &before, row, col);
        if (ground->cell[row][col] != ORACLE_LAND)
          reached++;
      }
  return reached;
}

static int count_flowers(const struct oracle_garden *garden, const struct oracle_ground *ground) {
  int flowers = 0;
  for (int row = 0; row < garden->rows; row++)
    for (int col = 0; col < garden->cols; col++)
      if (ground->cell[row][col] == ORACLE_FLOWER)
        flowers++;
  return flowers;
}

/* The drops go down, then fluid spreads until a second in which it reaches nothing new. */
int oracle_garden_score(const struct oracle_garden *garden, const struct oracle_sowing *sowing,
                        const struct oracle_garden_observer *observer) {
  struct oracle_ground ground = garden->ground;
  int reached = sow(garden, sowing, &ground);
  for (int second = 0; reached > 0; second++) {
    if (observer)
      observer->see(observer->context, &(struct oracle_second){second, &ground, reached,
                                                               count_flowers(garden, &ground)});
    reached = spread(garden, &ground);
  }
  return count_flowers(garden, &ground);
}

/* A placement has exactly G green and R red drops. */
static bool is_placement(const struct oracle_garden *garden, const struct oracle_sowing *sowing) {
  int green = 0;
  int red = 0;
  for (int i = 0; i < garden->site_count; i++) {
    green += sowing->site[i] == ORACLE_GREEN;
    red += sowing->site[i] == ORACLE_RED;
  }
  return green == garden->green && red == garden->red;
}

struct best {
  int flowers;
  struct oracle_sowing sowing;
};

/* Each site from `site` on gets green, red or no drop, in that order; placements are played. */
static void try_sowings(const struct oracle_garden *garden, struct oracle_sowing *sowing, int site,
                        struct best *best) {
  static const enum oracle_cell choices[] = {ORACLE_GREEN, ORACLE_RED, ORACLE_LAND};
  if (site < garden->site_count) {
    for (size_t i = 0; i < sizeof choices / sizeof *choices; i++) {
      sowing->site[site] = choices[i];
      try_sowings(garden, sowing, site + 1, best);
    }
  } else if (is_placement(garden, sowing)) {
    int flowers = oracle_garden_score(garden, sowing, NULL);
    if (flowers > best->flowers)
      *best = (struct best){flowers, *sowing};
  }
}

/* The most flowers that any placement grows. */
int oracle_garden_best(const struct oracle_garden *garden, struct oracle_sowing *sowing) {
  for (int i = 0; i < ORACLE_SITES; i++)
    sowing->site[i] = ORACLE_LAND;
  struct best best = {-1, *sowing};
  try_sowings(garden, sowing, 0, &best);
  *sowing = best.sowing;
  return best.flowers;
}

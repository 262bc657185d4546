#include "garden/survey.h"

#include "common/block.h"

#include <stddef.h>

enum { ALL_SITES = 0xFFFF, CELL_ROOM = MAX_CELLS + LANES };

/* Two sets of sites for each cell. */
struct map {
  uint16_t barred[CELL_ROOM];  /* those that may not enter, or not again */
  uint16_t arrived[CELL_ROOM]; /* those that have come; above them, how many, and TIED */
};

enum { ONE_MORE = 1 << MAX_SITES, TIED = 1 << 15 };

typedef uint8_t bytes __attribute__((vector_size(LANES)));

/* Queues the sites among LANES cells. */
static bool find_sites(const uint8_t *kinds, int first, struct survey *survey, struct map *map) {
  for (int cell = first; cell < first + LANES; cell++) {
    if (kinds[cell] < SITE)
      continue;
    if (kinds[cell] > SITE || survey->site_count == MAX_SITES)
      return false;
    int site = survey->site_count++;
    survey->arrivals[site] = (arrival)(cell << SITE_BITS | site);
    map->barred[cell] = (uint16_t)(1 << site);
  }
  return true;
}

static bool read_cells(const gc_garden_case *c, struct survey *survey, struct map *map) {
  uint8_t kinds[CELL_ROOM];
  memset(kinds, LAKE, (size_t)survey->cell_count + LANES);
  for (int row = 0; row < c->rows; row++)
    memcpy(kinds + (row + 1) * survey->stride, c->cells[row], (size_t)c->cols);
  survey->site_count = 0;
  for (int first = 0; first < survey->cell_count; first += LANES) {
    bytes narrow;
    memcpy(&narrow, kinds + first, sizeof narrow);
    block kind = __builtin_convertvector(narrow, block);
    store(map->barred + first, (block)(kind == LAKE));
    store(map->arrived + first, (block){0});
    if (any(kind >> 1) && !find_sites(kinds, first, survey, map))
      return false;
  }
  return true;
}

/* Notes the ties among one second's arrivals. A cell that more sites have reached than can be left
 * unsown has met its nearest sown site, whatever the placement, so it bars the rest. */
static struct contest *settle(const arrival *first, const arrival *end, struct map *map, int second,
                              int unsown, struct contest *contests) {
  const unsigned crowded = (unsigned)unsown * ONE_MORE;
  for (const arrival *next = first; next < end; next++) {
    const int cell = cell_of(*next);
    const unsigned before = map->arrived[cell], barred = map->barred[cell];
    unsigned now = before + ONE_MORE + (1U << site_of(*next));
    /* A site that is barred but not counted yet arrives later in this same second. */
    if ((barred ^ now) % ONE_MORE && !(before & TIED)) {
      *contests++ = (struct contest){(uint16_t)cell, (uint16_t)second, before % ONE_MORE};
      now |= TIED;
    }
    map->arrived[cell] = (uint16_t)now;
    map->barred[cell] = (uint16_t)(barred | (before % TIED >= crowded ? ALL_SITES : 0));
  }
  return contests;
}

/* Queues, from `end`, the arrivals that follow those from `first`, and returns the new end. */
static arrival *advance(const arrival *first, arrival *end, uint16_t *barred, ptrdiff_t stride) {
  const ptrdiff_t steps[] = {-stride, -1, 1, stride};
  arrival *tail = end;
  for (const arrival *next = first; next < end; next++) {
    const arrival from = *next;
    uint16_t *here = barred + cell_of(from);
    const unsigned site = 1U << site_of(from);
    /* No branches: among lakes, which neighbours are open is hard to predict. */
    const unsigned sets[] = {here[steps[0]], here[steps[1]], here[steps[2]], here[steps[3]]};
#pragma GCC unroll 4
    for (int d = 0; d < 4; d++) {
      here[steps[d]] = (uint16_t)(sets[d] | site);
      *tail = (arrival)(from + steps[d] * (1 << SITE_BITS));
      tail += !(sets[d] & site);
    }
  }
  return tail;
}

/* One breadth-first search from all sites at once. */
static void search(struct survey *survey, struct map *map, int unsown) {
  arrival *queue = survey->arrivals, *head = queue, *tail = queue + survey->site_count;
  int second = 0;
  struct contest *contests = survey->contests;
  for (; head < tail; second++) {
    arrival *end = tail;
    survey->first_arrival[second] = (uint16_t)(head - queue);
    contests = settle(head, end, map, second, unsown, contests);
    tail = advance(head, end, map->barred, survey->stride);
    head = end;
  }
  survey->first_arrival[second] = (uint16_t)(tail - queue);
  survey->seconds = second;
  survey->contest_count = (int)(contests - survey->contests);
}

/* A cell feeds from the second before a neighbour's contest starts until its own does. */
static void keep_feeding_arrivals(struct survey *survey) {
  enum { IDLE, FEEDING, CONTESTED };
  uint8_t roles[MAX_CELLS];
  memset(roles, IDLE, (size_t)survey->cell_count);
  const struct contest *all = survey->contests;
  int kept = 0, next = 0, starting = 0, started = 0;
  for (int second = 0; second < survey->seconds; second++) {
    for (; started < starting; started++)
      roles[all[started].cell] |= CONTESTED;
    for (; starting < survey->contest_count && all[starting].second == second + 1; starting++) {
      uint8_t *role = &roles[all[starting].cell];
      role[-survey->stride] |= FEEDING;
      role[-1] |= FEEDING;
      role[1] |= FEEDING;
      role[survey->stride] |= FEEDING;
    }
    survey->first_arrival[second] = (uint16_t)kept;
    for (int end = survey->first_arrival[second + 1]; next < end; next++) {
      const arrival a = survey->arrivals[next];
      survey->arrivals[kept] = a;
      kept += roles[cell_of(a)] == FEEDING;
    }
  }
  survey->first_arrival[survey->seconds] = (uint16_t)kept;
}

bool take_survey(const gc_garden_case *c, struct survey *survey) {
  struct map map;
  survey->stride = c->cols + 1;
  survey->cell_count = (c->rows + 2) * survey->stride;
  if (!read_cells(c, survey, &map) || survey->site_count < c->green + c->red)
    return false;
  search(survey, &map, survey->site_count - c->green - c->red);
  if (survey->contest_count)
    keep_feeding_arrivals(survey);
  return true;
}

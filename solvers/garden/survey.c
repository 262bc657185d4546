#include "garden/survey.h"

#include <string.h>

enum { LAKE, LAND, SITE };
enum { CLOSED = 0xFFFF };
enum role { INLAND, BORDER, CONTESTED };

struct map {
  uint16_t reached_by[MAX_CELLS]; /* a set of sites, or CLOSED to all */
  uint16_t last_second[MAX_CELLS];
  uint8_t arrivals[MAX_CELLS];
  uint8_t role[MAX_CELLS];
};

static bool within(int value, int low, int high) {
  return low <= value && value <= high;
}

static bool read_cells(const gc_garden_case *c, struct survey *survey, struct map *map) {
  size_t cells = (size_t)survey->cell_count;
  memset(map->reached_by, 0xFF, cells * sizeof *map->reached_by);
  memset(map->last_second, 0xFF, cells * sizeof *map->last_second);
  memset(map->arrivals, 0, cells);
  memset(map->role, INLAND, cells);
  survey->site_count = 0;
  for (int row = 0; row < c->rows; row++)
    for (int col = 0; col < c->cols; col++) {
      int cell = (row + 1) * survey->stride + col, kind = c->cells[row][col];
      map->reached_by[cell] = kind == LAKE ? CLOSED : 0;
      if (kind < SITE)
        continue;
      if (kind > SITE || survey->site_count == MAX_SITES)
        return false;
      survey->sites[survey->site_count++] = (uint16_t)cell;
    }
  return survey->site_count >= c->green + c->red;
}

/* One breadth-first search from all sites. Only `unsown` sites can be empty, so a cell that more
 * than that many have reached is wet in every placement, and closes. */
static void search(struct survey *survey, struct map *map, int unsown) {
  const int steps[] = {-survey->stride, -1, 1, survey->stride};
  arrival *queue = survey->arrivals;
  int head = 0, tail = 0, second = 0, contested = 0;
  for (int site = 0; site < survey->site_count; site++) {
    queue[tail++] = (arrival)(survey->sites[site] << SITE_BITS | site);
    map->reached_by[survey->sites[site]] = (uint16_t)(1 << site);
  }
  for (; head < tail; second++) {
    int end = tail;
    survey->first_arrival[second] = (uint16_t)head;
    for (int i = head; i < end; i++) {
      int cell = cell_of(queue[i]);
      if (map->last_second[cell] == second && map->role[cell] != CONTESTED) {
        map->role[cell] = CONTESTED;
        survey->contested[contested++] = (uint16_t)cell;
      }
      map->last_second[cell] = (uint16_t)second;
      if (++map->arrivals[cell] > unsown)
        map->reached_by[cell] = CLOSED;
    }
    for (; head < end; head++) {
      int from = queue[head], site = site_of(queue[head]);
      for (int d = 0; d < 4; d++) {
        uint16_t *reached_by = &map->reached_by[cell_of((arrival)from) + steps[d]];
        queue[tail] = (arrival)(from + steps[d] * (1 << SITE_BITS));
        tail += ~*reached_by >> site & 1;
        *reached_by |= (uint16_t)(1 << site);
      }
    }
  }
  survey->first_arrival[second] = (uint16_t)tail;
  survey->seconds = second;
  survey->contested_count = contested;
}

static void keep_border_arrivals(struct survey *survey, struct map *map) {
  const int steps[] = {-survey->stride, -1, 1, survey->stride};
  for (int i = 0; i < survey->contested_count; i++)
    for (int d = 0; d < 4; d++)
      map->role[survey->contested[i] + steps[d]] |= BORDER;
  int kept = 0, next = survey->site_count;
  for (int second = 1; second < survey->seconds; second++) {
    survey->first_arrival[second] = (uint16_t)kept;
    for (; next < survey->first_arrival[second + 1]; next++) {
      survey->arrivals[kept] = survey->arrivals[next];
      kept += map->role[cell_of(survey->arrivals[next])] == BORDER;
    }
  }
  survey->first_arrival[survey->seconds] = (uint16_t)kept;
}

bool gc_garden_survey(const gc_garden_case *c, struct survey *survey) {
  if (!within(c->rows, 2, MAX_SIDE) || !within(c->cols, 2, MAX_SIDE) ||
      !within(c->green, 1, MAX_DROPS) || !within(c->red, 1, MAX_DROPS))
    return false;
  struct map map;
  survey->stride = c->cols + 1;
  survey->cell_count = (c->rows + 2) * survey->stride;
  if (!read_cells(c, survey, &map))
    return false;
  search(survey, &map, survey->site_count - c->green - c->red);
  keep_border_arrivals(survey, &map);
  return true;
}

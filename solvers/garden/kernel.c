#include "common/block.h"
#include "common/level.h"
#include "garden/survey.h"

#include <stdlib.h>

enum { SCORE_BITS = 12, ROOM = GC_GARDEN_MAX_PLACEMENTS + LANES, MAX_COLOURINGS = 256 };
enum { MAX_WIDTH = (GC_GARDEN_MAX_PLACEMENTS + BLOCK_BITS - 1) / BLOCK_BITS };

struct placements {
  int count;
  uint16_t green[ROOM], red[ROOM], score[ROOM];
};

/* The next larger number with as many bits set. */
static unsigned next_subset(unsigned set) {
  unsigned carried = set + (set & -set);
  return carried | (set ^ carried) >> 2 >> __builtin_ctz(set);
}

static void list_placements(const gc_garden_case *c, int sites, struct placements *list) {
  uint16_t colourings[MAX_COLOURINGS + LANES];
  int drops = c->green + c->red, count = 0;
  for (unsigned green = (1U << c->green) - 1; green < 1U << drops; green = next_subset(green))
    colourings[count++] = (uint16_t)green;
  store(colourings + count, (block){0});
  list->count = 0;
  for (unsigned sown = (1U << drops) - 1; sown < 1U << sites; sown = next_subset(sown)) {
    for (int i = 0; i < count; i += LANES) {
      block green = load(colourings + i);
      for (unsigned unsown = sown ^ ((1U << sites) - 1); unsown; unsown &= unsown - 1)
        green += green & (uint16_t) - (unsown & -unsown);
      store(list->green + list->count + i, green);
      store(list->red + list->count + i, green ^ (uint16_t)sown);
    }
    list->count += count;
  }
}

struct fluid {
  block green, red;
};

static bool play(const struct survey *survey, struct placements *list) {
  const int steps[] = {-survey->stride, -1, 1, survey->stride};
  const int width = divide_up(list->count, BLOCK_BITS), contested = survey->contested_count;
  const int slots = 1 + MAX_SITES + 2 * contested;
  block *dry =
      aligned_alloc(sizeof(block), sizeof(block) * (size_t)(width * (contested + 2 * slots)));
  if (!dry)
    return false;
  struct fluid *fluids = (struct fluid *)(dry + width * contested);
  block planes[MAX_WIDTH][SCORE_BITS];
  uint16_t slot[MAX_CELLS], index[MAX_CELLS], due[MAX_CELLS], wet[MAX_LAND + MAX_SITES],
      next[MAX_LAND + 1];
  memset(planes, 0, sizeof *planes * (size_t)width);
  memset(slot, 0, 2 * (size_t)survey->cell_count);
  memset(due, 0xFF, 2 * (size_t)survey->cell_count);
  memset(fluids, 0, sizeof *fluids * (size_t)width);
  memset(dry, 0xFF, sizeof *dry * (size_t)(width * contested));
  for (int i = 0; i < contested; i++)
    index[survey->contested[i]] = (uint16_t)i, due[survey->contested[i]] = 0;
  int wet_count = 0;
  for (int site = 0; site < survey->site_count; site++) {
    int cell = survey->sites[site];
    for (int b = 0; b < width; b++) {
      int first = b * BLOCK_BITS, count = smaller(list->count - first, BLOCK_BITS);
      struct fluid drop = {slice(list->green + first, count, site),
                           slice(list->red + first, count, site)};
      fluids[(1 + site) * width + b] = drop;
      if (!due[cell])
        dry[index[cell] * width + b] = ~(drop.green | drop.red);
    }
    slot[cell] = (uint16_t)(1 + site);
    wet[wet_count++] = (uint16_t)cell;
  }
  for (int second = 1; wet_count || second < survey->seconds; second++) {
    int next_count = 0, kept = 0;
    for (int i = 0; i < wet_count; i++)
      for (int d = 0; d < 4; d++) {
        int cell = wet[i] + steps[d];
        bool fresh = due[cell] < second;
        next[next_count] = (uint16_t)cell;
        next_count += fresh;
        due[cell] = fresh ? (uint16_t)second : due[cell];
      }
    for (int i = 0; i < next_count; i++) {
      int cell = next[i];
      const struct fluid *n = fluids + slot[cell + steps[0]] * width,
                         *w = fluids + slot[cell - 1] * width, *e = fluids + slot[cell + 1] * width,
                         *s = fluids + slot[cell + steps[3]] * width;
      struct fluid *out = fluids + (1 + MAX_SITES + second % 2 * contested + kept) * width;
      block *open = dry + index[cell] * width, moving = {0}, blooming = {0}, flowers[MAX_WIDTH];
      for (int b = 0; b < width; b++) {
        block green = (n[b].green | w[b].green | e[b].green | s[b].green) & open[b];
        block red = (n[b].red | w[b].red | e[b].red | s[b].red) & open[b];
        open[b] &= ~(green | red);
        out[b] = (struct fluid){green & ~red, red & ~green};
        moving |= green ^ red;
        blooming |= flowers[b] = green & red;
      }
      if (any(blooming))
        for (int b = 0; b < width; b++)
          increment(planes[b], SCORE_BITS, flowers[b]);
      next[kept] = (uint16_t)cell;
      kept += any(moving);
    }
    for (int i = 0; i < wet_count; i++)
      slot[wet[i]] = 0;
    for (wet_count = 0; wet_count < kept; wet_count++) {
      wet[wet_count] = next[wet_count];
      slot[next[wet_count]] = (uint16_t)(1 + MAX_SITES + second % 2 * contested + wet_count);
    }
    if (second < survey->seconds)
      for (int i = survey->first_arrival[second]; i < survey->first_arrival[second + 1]; i++) {
        wet[wet_count++] = (uint16_t)cell_of(survey->arrivals[i]);
        slot[cell_of(survey->arrivals[i])] = (uint16_t)(1 + site_of(survey->arrivals[i]));
      }
  }
  for (int b = 0; b < width; b++)
    unslice(planes[b], SCORE_BITS, list->score + b * BLOCK_BITS,
            smaller(list->count - b * BLOCK_BITS, BLOCK_BITS));
  free(dry);
  return true;
}

static bool score_all(const gc_garden_case *c, struct placements *list) {
  struct survey survey;
  if (!gc_garden_survey(c, &survey))
    return false;
  list_placements(c, survey.site_count, list);
  return play(&survey, list);
}

static gc_garden_placement placement_at(const struct placements *list, int p) {
  return (gc_garden_placement){list->green[p], list->red[p], (int16_t)list->score[p]};
}

static int scores(const gc_garden_case *c, gc_garden_placement *placements) {
  struct placements list;
  if (!score_all(c, &list))
    return -1;
  for (int p = 0; p < list.count; p++)
    placements[p] = placement_at(&list, p);
  return list.count;
}

static int best(const gc_garden_case *c, gc_garden_placement *winner) {
  struct placements list;
  if (!score_all(c, &list))
    return -1;
  int most = -1;
  for (int p = 0; p < list.count; p++)
    if (list.score[p] > most)
      *winner = placement_at(&list, p), most = list.score[p];
  return most;
}

static int solve(const gc_garden_case *c) {
  gc_garden_placement winner;
  return best(c, &winner);
}

const gc_garden_kernel AT_THIS_LEVEL(gc_garden) = {solve, best, scores};

#include "garden/play.h"

#include <stdlib.h>

enum { SCORE_BITS = 12 };
enum { MAX_WIDTH = (GC_GARDEN_MAX_PLACEMENTS + BLOCK_BITS - 1) / BLOCK_BITS };
enum { SMALL_BLOCKS = 8192 / sizeof(block) }; /* what a garden may take from the stack */

/* All placements fill `width` blocks. A span is a set of those blocks, and lets us skip the rest.
 */
typedef uint64_t span;
_Static_assert(MAX_WIDTH < 64, "a span has a bit for each block");

/* The placements of one block in which a cell passes on green, and red. */
struct fluid {
  block green, red;
};

/* Slots hold `width` fluids each: first nothing, then each site's drops, then what contested cells
 * pass on, with even and odd seconds interleaved. */
enum { NO_FLUID, FIRST_DROP, FIRST_FLOW = FIRST_DROP + MAX_SITES };

enum { NOT_PLAYED = 0xFFFF };

struct cell {
  uint16_t slot; /* what it passes on in this second */
  uint16_t
      visited; /* the last second in which it was, or NOT_PLAYED before and after its contest */
};

struct garden {
  const struct survey *survey;
  int width;
  struct fluid *fluids; /* by slot, then block; stale outside the slot's span */
  span *fluid_spans;
  block *dry; /* by contest, then block: the placements in which no fluid has come */
  span *dry_spans;
  block flowers[MAX_WIDTH][SCORE_BITS];
  struct cell cells[MAX_CELLS];
  uint16_t contest_at[MAX_CELLS];
  int source_count;
  uint16_t sources[MAX_LAND]; /* the cells that pass fluid on in this second */
};

static void sow(struct garden *garden, const struct placements *list) {
  garden->fluid_spans[NO_FLUID] = 0;
  memset(garden->fluids, 0, sizeof *garden->fluids * (size_t)garden->width);
  for (int site = 0; site < garden->survey->site_count; site++) {
    struct fluid *drops = garden->fluids + (FIRST_DROP + site) * garden->width;
    span sown = 0;
    for (int b = 0; b < garden->width; b++) {
      int first = b * BLOCK_BITS, count = smaller(list->count - first, BLOCK_BITS);
      drops[b].green = slice(list->green + first, count, site);
      drops[b].red = slice(list->red + first, count, site);
      sown |= (span)any(drops[b].green | drops[b].red) << b;
    }
    garden->fluid_spans[FIRST_DROP + site] = sown;
  }
}

/* When its contest starts, a cell is dry in the placements that sow none of the nearer sites. */
static void start_contest(struct garden *garden, const struct contest *contest, int index) {
  const int width = garden->width;
  block *dry = garden->dry + index * width;
  span dry_span = 0;
  for (int b = 0; b < width; b++) {
    block wet = {0};
    for (unsigned sites = contest->nearer; sites; sites &= sites - 1) {
      const struct fluid *drop = &garden->fluids[(FIRST_DROP + __builtin_ctz(sites)) * width + b];
      wet |= drop->green | drop->red;
    }
    dry[b] = ~wet;
    dry_span |= (span)any(~wet) << b;
  }
  garden->dry_spans[index] = dry_span;
  garden->contest_at[contest->cell] = (uint16_t)index;
  garden->cells[contest->cell].visited = 0;
}

/* Lets the neighbours' fluid into a contested cell, and puts what it will pass on in `slot`. */
static span visit(struct garden *garden, int cell, int slot) {
  const int stride = garden->survey->stride, width = garden->width;
  const int steps[] = {-stride, -1, 1, stride}, contest = garden->contest_at[cell];
  const struct fluid *inflows[4], *none = garden->fluids;
  span spans[4], coming = 0;
#pragma GCC unroll 4
  for (int d = 0; d < 4; d++) {
    int from = garden->cells[cell + steps[d]].slot;
    inflows[d] = garden->fluids + from * width;
    coming |= spans[d] = garden->fluid_spans[from];
  }
  struct fluid *outflow = garden->fluids + slot * width;
  block *dry = garden->dry + contest * width;
  span dry_span = garden->dry_spans[contest], flowing = 0;
  for (span rest = coming & dry_span; rest; rest &= rest - 1) {
    const int b = __builtin_ctzll(rest);
    const span this_block = rest & -rest;
    block green = {0}, red = {0};
#pragma GCC unroll 4
    for (int d = 0; d < 4; d++) {
      const struct fluid *inflow = spans[d] & this_block ? inflows[d] : none;
      green |= inflow[b].green;
      red |= inflow[b].red;
    }
    green &= dry[b];
    red &= dry[b];
    const block blooming = green & red, still_dry = dry[b] ^ (green | red);
    dry[b] = still_dry;
    outflow[b] = (struct fluid){green ^ blooming, red ^ blooming};
    flowing |= (span)any(green ^ red) << b;
    dry_span ^= (span)!any(still_dry) << b;
    if (any(blooming))
      increment(garden->flowers[b], SCORE_BITS, blooming);
  }
  garden->dry_spans[contest] = dry_span;
  garden->cells[cell].visited |= dry_span ? 0 : NOT_PLAYED;
  return garden->fluid_spans[slot] = flowing;
}

static void add_source(struct garden *garden, int cell, int slot) {
  garden->sources[garden->source_count++] = (uint16_t)cell;
  garden->cells[cell].slot = (uint16_t)slot;
}

/* Lists the contested cells next to a source, once each. */
static int list_due(struct garden *garden, int second, uint16_t *due) {
  const int stride = garden->survey->stride, steps[] = {-stride, -1, 1, stride};
  int count = 0;
  for (int i = 0; i < garden->source_count; i++) {
    const int source = garden->sources[i];
    struct cell *here = &garden->cells[source];
    const int visited[] = {here[-stride].visited, here[-1].visited, here[1].visited,
                           here[stride].visited};
#pragma GCC unroll 4
    for (int d = 0; d < 4; d++) {
      here[steps[d]].visited = (uint16_t)larger(visited[d], second);
      due[count] = (uint16_t)(source + steps[d]);
      count += visited[d] < second;
    }
  }
  return count;
}

/* Moves fluid from the sources into contested cells, which become the new sources. */
static void spread(struct garden *garden, int second) {
  uint16_t due[MAX_LAND + 1];
  const int due_count = list_due(garden, second, due), first_slot = FIRST_FLOW + second % 2;
  int flowing = 0;
  for (int i = 0; i < due_count; i++) {
    due[flowing] = due[i];
    flowing += visit(garden, due[i], first_slot + 2 * flowing) != 0;
  }
  for (int i = 0; i < garden->source_count; i++)
    garden->cells[garden->sources[i]].slot = NO_FLUID;
  garden->source_count = 0;
  for (int i = 0; i < flowing; i++)
    add_source(garden, due[i], first_slot + 2 * i);
}

static void run(struct garden *garden) {
  const struct survey *survey = garden->survey;
  const struct contest *contests = survey->contests;
  int started = 0;
  for (int second = contests[0].second; second <= survey->seconds || garden->source_count;
       second++) {
    if (second <= survey->seconds)
      for (int i = survey->first_arrival[second - 1]; i < survey->first_arrival[second]; i++)
        add_source(garden, cell_of(survey->arrivals[i]), FIRST_DROP + site_of(survey->arrivals[i]));
    for (; started < survey->contest_count && contests[started].second == second; started++)
      start_contest(garden, &contests[started], started);
    if (garden->source_count)
      spread(garden, second);
  }
}

bool play_contests(const struct survey *survey, struct placements *list) {
  const int contests = survey->contest_count, slots = FIRST_FLOW + 2 * contests;
  const int width = divide_up(list->count, BLOCK_BITS);
  if (contests == 0) {
    memset(list->score, 0, sizeof *list->score * (size_t)list->count);
    return true;
  }

  const int set_blocks = (contests + 2 * slots) * width;
  const int blocks = set_blocks + divide_up(contests + slots, sizeof(block) / sizeof(span));
  block small[SMALL_BLOCKS];
  block *memory =
      blocks <= SMALL_BLOCKS ? small : aligned_alloc(sizeof(block), sizeof(block) * (size_t)blocks);
  if (!memory)
    return false;

  struct garden garden;
  garden.survey = survey;
  garden.width = width;
  garden.dry = memory;
  garden.fluids = (struct fluid *)(memory + contests * width);
  garden.dry_spans = (span *)(memory + set_blocks);
  garden.fluid_spans = garden.dry_spans + contests;
  garden.source_count = 0;
  memset(garden.flowers, 0, sizeof *garden.flowers * (size_t)width);
  for (int cell = 0; cell < survey->cell_count; cell++)
    garden.cells[cell] = (struct cell){NO_FLUID, NOT_PLAYED};
  sow(&garden, list);
  run(&garden);
  for (int b = 0; b < width; b++)
    unslice(garden.flowers[b], SCORE_BITS, list->score + b * BLOCK_BITS,
            smaller(list->count - b * BLOCK_BITS, BLOCK_BITS));
  if (memory != small)
    free(memory);
  return true;
}

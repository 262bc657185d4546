#include "garden/play.h"

#include "garden/tally.h"

#include <stdlib.h>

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
  uint16_t slot;    /* what it passes on in this second */
  uint16_t visited; /* the second of its last visit, or NOT_PLAYED outside its contest */
};

/* A set of placements, with the span of its blocks that are not empty. */
struct wide_set {
  block blocks[MAX_WIDTH];
  span span;
};

struct garden {
  struct wide_set listed, unsown[MAX_SITES];
  struct tally flowers[MAX_WIDTH];
  const struct survey *survey;
  struct fluid *fluids; /* by slot, then block; stale outside the slot's span */
  span *fluid_spans;
  block *dry; /* by contest, then block: where no fluid has come; stale outside the span */
  span *dry_spans;
  int width, source_count;
  uint16_t sources[MAX_LAND]; /* the cells that pass fluid on in this second */
  struct cell cells[MAX_CELLS];
  uint16_t contest_at[MAX_CELLS];
};

static struct fluid *fluids_in(const struct garden *garden, int slot) {
  return garden->fluids + slot * garden->width;
}

/* Fills block `b` of the sets that follow from the placements alone. */
static void sow_block(struct garden *garden, const struct placements *list, int b) {
  const int first = b * BLOCK_BITS, count = smaller(list->count - first, BLOCK_BITS);
  const int site_count = garden->survey->site_count;
  block listed = {0}; /* all but the padding of the last block */
  for (int site = 0; site < site_count; site++) {
    struct fluid *drop = fluids_in(garden, FIRST_DROP + site) + b;
    drop->green = slice(list->green + first, count, site);
    drop->red = slice(list->red + first, count, site);
    listed |= drop->green | drop->red;
  }
  for (int site = 0; site < site_count; site++) {
    const struct fluid *drop = fluids_in(garden, FIRST_DROP + site) + b;
    const block sown = drop->green | drop->red;
    garden->fluid_spans[FIRST_DROP + site] |= (span)any(sown) << b;
    garden->unsown[site].blocks[b] = listed & ~sown;
    garden->unsown[site].span |= (span)any(listed & ~sown) << b;
  }
  garden->listed.blocks[b] = listed;
  garden->listed.span |= (span)1 << b;
  fluids_in(garden, NO_FLUID)[b] = (struct fluid){0};
}

static void sow(struct garden *garden, const struct placements *list) {
  memset(garden->fluid_spans, 0, FIRST_FLOW * sizeof(span));
  garden->listed.span = 0;
  for (int site = 0; site < MAX_SITES; site++)
    garden->unsown[site].span = 0;
  for (int b = 0; b < garden->width; b++) {
    sow_block(garden, list, b);
    clear_tally(&garden->flowers[b]);
  }
  for (int cell = 0; cell < garden->survey->cell_count; cell++)
    garden->cells[cell] = (struct cell){NO_FLUID, NOT_PLAYED};
  garden->source_count = 0;
}

/* When its contest starts, a cell is dry in the placements that sow none of the nearer sites. */
static void start_contest(struct garden *garden, int index) {
  const struct contest *contest = &garden->survey->contests[index];
  block *dry = garden->dry + index * garden->width;
  span dry_span = garden->listed.span;
  for (unsigned sites = contest->nearer; sites; sites &= sites - 1)
    dry_span &= garden->unsown[__builtin_ctz(sites)].span;
  for (span rest = dry_span; rest; rest &= rest - 1) {
    const int b = __builtin_ctzll(rest);
    block set = garden->listed.blocks[b];
    for (unsigned sites = contest->nearer; sites; sites &= sites - 1)
      set &= garden->unsown[__builtin_ctz(sites)].blocks[b];
    dry[b] = set;
    dry_span ^= (span)!any(set) << b;
  }
  garden->dry_spans[index] = dry_span;
  garden->contest_at[contest->cell] = (uint16_t)index;
  garden->cells[contest->cell].visited = 0;
}

/* Lets the neighbours' fluid into a contested cell, and puts what it will pass on in `slot`. */
static span visit(struct garden *garden, int cell, int slot) {
  const int stride = garden->survey->stride, width = garden->width;
  const int steps[] = {-stride, -1, 1, stride}, contest = garden->contest_at[cell];
  const struct fluid *inflows[4], *none = fluids_in(garden, NO_FLUID);
  span spans[4], coming = 0;
#pragma GCC unroll 4
  for (int d = 0; d < 4; d++) {
    int from = garden->cells[cell + steps[d]].slot;
    inflows[d] = fluids_in(garden, from);
    coming |= spans[d] = garden->fluid_spans[from];
  }
  struct fluid *outflow = fluids_in(garden, slot);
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
    count_flower(&garden->flowers[b], blooming);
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

/* Fluid that was delayed behind flowers can go on moving after the survey's last arrival. */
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
      start_contest(garden, started);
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

  /* 7.3 MB at the very most, of which only the slots in use are touched. */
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
  sow(&garden, list);
  run(&garden);
  for (int b = 0; b < width; b++)
    read_tally(&garden.flowers[b], list->score + b * BLOCK_BITS,
               smaller(list->count - b * BLOCK_BITS, BLOCK_BITS));
  if (memory != small)
    free(memory);
  return true;
}

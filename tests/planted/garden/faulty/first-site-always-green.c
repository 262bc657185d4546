/* Breaks the symmetry of G = R by making the first site green, although it may be unused. */
#include <gridcheck/garden.h>
#include <string.h>

enum { BLOOMED = INT16_MAX };

typedef struct {
  int nodes, sites, site[10];
  unsigned black; /* the sites on one checkerboard colour */
  uint8_t degree[2500];
  int16_t next[2500][4];
} graph;

static void join(graph *g, int a, int b) {
  g->next[a][g->degree[a]++] = (int16_t)b;
  g->next[b][g->degree[b]++] = (int16_t)a;
}

static void build(graph *g, const gc_garden_case *c) {
  int id[50][50];
  memset(g, 0, sizeof *g);
  for (int y = 0; y < c->rows; y++)
    for (int x = 0; x < c->cols; x++) {
      if (!c->cells[y][x])
        continue;
      id[y][x] = g->nodes++;
      if (y > 0 && c->cells[y - 1][x])
        join(g, id[y][x], id[y - 1][x]);
      if (x > 0 && c->cells[y][x - 1])
        join(g, id[y][x], id[y][x - 1]);
      if (c->cells[y][x] == 2) {
        g->black |= (unsigned)((y + x) & 1) << g->sites;
        g->site[g->sites++] = id[y][x];
      }
    }
}

/* Green counts time up from 1, and red counts it down from -1. */
static int play(const graph *g, unsigned green, unsigned red) {
  int16_t when[2500], queue[2500];
  int tail = 0, flowers = 0;
  memset(when, 0, (size_t)g->nodes * sizeof *when);
  for (int k = 0; k < g->sites; k++)
    if ((green | red) >> k & 1) {
      when[g->site[k]] = green >> k & 1 ? 1 : -1;
      queue[tail++] = (int16_t)g->site[k];
    }
  for (int head = 0; head < tail; head++) {
    int at = queue[head];
    if (when[at] == BLOOMED)
      continue;
    int now = when[at] > 0 ? when[at] + 1 : when[at] - 1;
    for (int i = 0; i < g->degree[at]; i++) {
      int16_t to = g->next[at][i];
      if (when[to] == 0) {
        when[to] = (int16_t)now;
        queue[tail++] = to;
      } else if (when[to] == -now) {
        when[to] = BLOOMED;
        flowers++;
      }
    }
  }
  return flowers;
}

static int can_bloom(const graph *g, unsigned green, unsigned red) {
  return ((green & g->black) && (red & g->black)) || ((green & ~g->black) && (red & ~g->black));
}

int gc_garden_solve(const gc_garden_case *c) {
  graph g;
  build(&g, c);
  int best = 0;
  for (unsigned green = 1; green < 1u << g.sites; green++) {
    if (__builtin_popcount(green) != c->green || (c->green == c->red && !(green & 1)))
      continue;
    for (unsigned red = 1; red < 1u << g.sites; red++) {
      if ((red & green) || __builtin_popcount(red) != c->red || !can_bloom(&g, green, red))
        continue;
      int flowers = play(&g, green, red);
      if (flowers > best)
        best = flowers;
    }
  }
  return best;
}

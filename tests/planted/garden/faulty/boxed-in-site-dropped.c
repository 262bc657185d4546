/* Drops sites with no land beside them while enough remain, though they can take a spare drop. */
#include <gridcheck/garden.h>
#include <stdbool.h>
typedef struct {
  short r, c;
} Pos;
typedef struct {
  short time;
  char kind;
} Cell;
static bool next_perm(char *a, int n) {
  int i = n - 2, j = n - 1;
  while (i >= 0 && a[i] >= a[i + 1])
    --i;
  if (i < 0)
    return false;
  while (a[j] <= a[i])
    --j;
  char t = a[i];
  a[i] = a[j];
  a[j] = t;
  for (++i, j = n - 1; i < j; ++i, --j)
    t = a[i], a[i] = a[j], a[j] = t;
  return true;
}
static int simulate(const gc_garden_case *g, const Pos *spot, const char *brute, int n) {
  Cell st[50][50];
  Pos q[2500];
  int lo = 0, hi = 0, bloom = 0;
  for (int r = 0; r < g->rows; ++r)
    for (int c = 0; c < g->cols; ++c)
      st[r][c] = (Cell){0, g->cells[r][c] ? '.' : '~'};
  for (int i = n - 1; i >= 0; --i)
    if (brute[i] != '.') {
      st[spot[i].r][spot[i].c].kind = brute[i];
      q[hi++] = spot[i];
    }
  while (lo != hi) {
    Pos p = q[lo++];
    Cell me = st[p.r][p.c];
    if (me.kind == '*')
      continue;
    for (int k = 0; k < 4; ++k) {
      int r = p.r + "2101"[k] - '1', c = p.c + "1210"[k] - '1';
      if (r < 0 || c < 0 || r >= g->rows || c >= g->cols)
        continue;
      Cell *to = &st[r][c];
      if (to->kind == '~' || to->kind == '*')
        continue;
      if (to->kind == '.') {
        *to = (Cell){me.time + 1, me.kind};
        q[hi++] = (Pos){r, c};
      } else if (to->kind != me.kind && to->time == me.time + 1) {
        to->kind = '*';
        ++bloom;
      }
    }
  }
  return bloom;
}
int gc_garden_solve(const gc_garden_case *g) {
  Pos spot[10];
  char brute[10];
  int n = 0, top = 0;
  for (int r = 0; r < g->rows; ++r)
    for (int c = 0; c < g->cols; ++c)
      if (g->cells[r][c] == 2)
        spot[n++] = (Pos){r, c};
  for (int i = n - 1; i >= 0 && n > g->green + g->red; --i) {
    int r = spot[i].r, c = spot[i].c;
    if (!((r > 0 && g->cells[r - 1][c]) || (c > 0 && g->cells[r][c - 1]) ||
          (r + 1 < g->rows && g->cells[r + 1][c]) || (c + 1 < g->cols && g->cells[r][c + 1])))
      spot[i] = spot[--n];
  }
  for (int i = 0; i < n; ++i)
    brute[i] = i >= n - g->red ? 'R' : i >= n - g->red - g->green ? 'G' : '.';
  do {
    int v = simulate(g, spot, brute, n);
    if (top < v)
      top = v;
  } while (next_perm(brute, n));
  return top;
}

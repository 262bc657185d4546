/* Takes from an empty queue when a search covers the whole grid and finds no enemy. */
#include <gridcheck/castle.h>
#include <string.h>

typedef struct node {
  int y, x, distance;
  struct node *next;
} node;

static const int dy[3] = {0, -1, 0}, dx[3] = {-1, 0, 1};
static int rows, cols, range, archers[3];
static uint8_t board[15][15], seen[15][15];
static node queue[225];

static uint8_t *search(int column) {
  node *tail = queue;
  memset(seen, 0, sizeof seen);
  *tail = (node){rows - 1, column, 1, NULL};
  seen[rows - 1][column] = 1;
  for (node *at = queue; at->distance <= range; at = at->next) {
    if (board[at->y][at->x])
      return &board[at->y][at->x];
    for (int d = 0; d < 3; d++) {
      int y = at->y + dy[d], x = at->x + dx[d];
      if (y < 0 || x < 0 || x >= cols || seen[y][x])
        continue;
      seen[y][x] = 1;
      tail->next = tail + 1;
      *++tail = (node){y, x, at->distance + 1, NULL};
    }
  }
  return NULL;
}

static int play(const gc_castle_case *c) {
  int kills = 0;
  memset(board, 0, sizeof board);
  for (int y = 0; y < rows; y++)
    memcpy(board[y], c->cells[y], (size_t)cols);
  do {
    uint8_t *targets[3];
    for (int i = 0; i < 3; i++)
      targets[i] = search(archers[i]);
    for (int i = 0; i < 3; i++)
      if (targets[i] && *targets[i]) {
        *targets[i] = 0;
        kills++;
      }
    memmove(board[1], board[0], (size_t)(rows - 1) * 15);
    memset(board[0], 0, 15);
  } while (memchr(board, 1, sizeof board));
  return kills;
}

static int choose(const gc_castle_case *c, int placed, int from) {
  if (placed == 3)
    return play(c);
  int best = 0;
  for (int x = from; x < cols; x++) {
    archers[placed] = x;
    int kills = choose(c, placed + 1, x + 1);
    if (kills > best)
      best = kills;
  }
  return best;
}

int gc_castle_solve(const gc_castle_case *c) {
  rows = c->rows, cols = c->cols, range = c->range;
  return choose(c, 0, 0);
}

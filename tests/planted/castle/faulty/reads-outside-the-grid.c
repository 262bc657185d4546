/* Scans all 15 columns, trusting those outside the grid to be empty. */
#include <gridcheck/castle.h>
#include <stdlib.h>
#include <string.h>

static int aim(const gc_castle_case *c, uint8_t board[15][15], int archer) {
  int target = -1, nearest = c->range + 1;
  for (int x = 0; x < 15; x++)
    for (int y = 0; y < c->rows; y++) {
      int distance = c->rows - y + abs(x - archer);
      if (board[y][x] && distance < nearest) {
        nearest = distance;
        target = y * 15 + x;
      }
    }
  return target;
}

static int play(const gc_castle_case *c, const int archers[3]) {
  uint8_t board[15][15];
  memcpy(board, c->cells, sizeof board);
  int kills = 0;
  for (int turn = 0; turn < c->rows; turn++) {
    int targets[3];
    for (int i = 0; i < 3; i++)
      targets[i] = aim(c, board, archers[i]);
    for (int i = 0; i < 3; i++)
      if (targets[i] >= 0) {
        kills += board[targets[i] / 15][targets[i] % 15];
        board[targets[i] / 15][targets[i] % 15] = 0;
      }
    memmove(board[1], board[0], (size_t)(c->rows - 1) * 15);
    memset(board[0], 0, 15);
  }
  return kills;
}

static int score_all(const gc_castle_case *c,
                     gc_castle_placement scores[GC_CASTLE_MAX_PLACEMENTS]) {
  int count = 0;
  for (int i = 0; i < c->cols; i++)
    for (int j = i + 1; j < c->cols; j++)
      for (int k = j + 1; k < c->cols; k++) {
        scores[count].archers = (uint16_t)(1 << i | 1 << j | 1 << k);
        scores[count++].score = (int16_t)play(c, (int[]){i, j, k});
      }
  return count;
}

int gc_castle_solve(const gc_castle_case *c) {
  gc_castle_placement scores[GC_CASTLE_MAX_PLACEMENTS];
  int count = score_all(c, scores), best = 0;
  for (int i = 0; i < count; i++)
    if (scores[i].score > best)
      best = scores[i].score;
  return best;
}

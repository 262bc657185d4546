#include "castle.h"

#include "reader.h"

#include <stdlib.h>
#include <string.h>

enum { MIN_SIDE = 3, MAX_RANGE = 10 };

/* "N M D", each within its limits. */
static bool read_header(const char **text, struct oracle_castle *castle) {
  int header[3];
  if (!oracle_read_line(text, 3, header))
    return false;
  *castle = (struct oracle_castle){.rows = header[0], .cols = header[1], .range = header[2]};
  return oracle_within(castle->rows, MIN_SIDE, ORACLE_CASTLE_SIDE) &&
         oracle_within(castle->cols, MIN_SIDE, ORACLE_CASTLE_SIDE) &&
         oracle_within(castle->range, 1, MAX_RANGE);
}

/* M numbers: 0 is empty, 1 is an enemy. */
static bool read_row(const char **text, struct oracle_castle *castle, int row) {
  int cells[ORACLE_CASTLE_SIDE];
  if (!oracle_read_line(text, castle->cols, cells))
    return false;
  for (int col = 0; col < castle->cols; col++) {
    if (!oracle_within(cells[col], 0, 1))
      return false;
    castle->enemy[row][col] = cells[col] == 1;
  }
  return true;
}

bool oracle_castle_read(const char *text, struct oracle_castle *castle) {
  if (!read_header(&text, castle))
    return false;
  for (int row = 0; row < castle->rows; row++)
    if (!read_row(&text, castle, row))
      return false;
  return *text == '\0';
}

/* The nearer enemy is preferred; among equally near ones, the leftmost. */
static bool is_preferred(struct oracle_target enemy, struct oracle_target other) {
  return enemy.distance < other.distance ||
         (enemy.distance == other.distance && enemy.col < other.col);
}

/* An archer on the wall, just under the grid, aims at the preferred enemy within its range. */
static struct oracle_target aim(const struct oracle_castle *field, int archer_col) {
  int wall_row = field->rows;
  struct oracle_target target = {.found = false};
  for (int row = 0; row < field->rows; row++)
    for (int col = 0; col < field->cols; col++) {
      if (!field->enemy[row][col])
        continue;
      int distance = abs(row - wall_row) + abs(col - archer_col);
      struct oracle_target enemy = {.found = true, .row = row, .col = col, .distance = distance};
      if (distance <= field->range && (!target.found || is_preferred(enemy, target)))
        target = enemy;
    }
  return target;
}

/* The targets fall. Returns how many: an enemy that several archers hit counts once. */
static int shoot(struct oracle_castle *field, const struct oracle_target targets[ORACLE_ARCHERS]) {
  int fallen = 0;
  for (int archer = 0; archer < ORACLE_ARCHERS; archer++) {
    struct oracle_target target = targets[archer];
    if (target.found && field->enemy[target.row][target.col]) {
      field->enemy[target.row][target.col] = false;
      fallen++;
    }
  }
  return fallen;
}

/* The survivors step one row down. Those that step onto the wall leave. */
static void step_down(struct oracle_castle *field) {
  for (int row = field->rows - 1; row >= 0; row--)
    for (int col = 0; col < field->cols; col++)
      field->enemy[row][col] = row > 0 && field->enemy[row - 1][col];
}

static bool is_empty(const struct oracle_castle *field) {
  for (int row = 0; row < field->rows; row++)
    for (int col = 0; col < field->cols; col++)
      if (field->enemy[row][col])
        return false;
  return true;
}

/* Until the grid is empty: all three aim, then their targets fall, then the survivors step. */
int oracle_castle_score(const struct oracle_castle *castle, const int archers[ORACLE_ARCHERS],
                        const struct oracle_castle_observer *observer) {
  struct oracle_castle field = *castle;
  int shot = 0;
  for (int turn = 1; !is_empty(&field); turn++) {
    struct oracle_target targets[ORACLE_ARCHERS];
    for (int archer = 0; archer < ORACLE_ARCHERS; archer++)
      targets[archer] = aim(&field, archers[archer]);
    if (observer)
      observer->see(observer->context, &(struct oracle_turn){turn, &field, archers, targets, shot});
    shot += shoot(&field, targets);
    step_down(&field);
  }
  return shot;
}

/* The most enemies that archers on any three different columns shoot. */
int oracle_castle_best(const struct oracle_castle *castle, int archers[ORACLE_ARCHERS]) {
  int best = -1;
  for (int left = 0; left < castle->cols; left++)
    for (int middle = left + 1; middle < castle->cols; middle++)
      for (int right = middle + 1; right < castle->cols; right++) {
        const int placement[ORACLE_ARCHERS] = {left, middle, right};
        int score = oracle_castle_score(castle, placement, NULL);
        if (score > best) {
          best = score;
          memcpy(archers, placement, sizeof placement);
        }
      }
  return best;
}

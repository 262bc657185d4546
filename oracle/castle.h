/* Castle Defense, played as the statement reads. Rows and columns count from 0. */
#ifndef ORACLE_CASTLE_H
#define ORACLE_CASTLE_H

#include <stdbool.h>

enum { ORACLE_CASTLE_SIDE = 15, ORACLE_ARCHERS = 3 };

struct oracle_castle {
  int rows, cols, range;
  bool enemy[ORACLE_CASTLE_SIDE][ORACLE_CASTLE_SIDE];
};

struct oracle_target {
  bool found; /* false: the archer holds fire */
  int row, col, distance;
};

/* One turn, seen after the archers have aimed and before any enemy falls. */
struct oracle_turn {
  int number;                        /* from 1 */
  const struct oracle_castle *field; /* where the enemies stand now */
  const int *archers;                /* their columns */
  const struct oracle_target *targets;
  int shot_before; /* enemies shot in earlier turns */
};

struct oracle_castle_observer {
  void (*see)(void *context, const struct oracle_turn *turn);
  void *context;
};

/* Reads the judge's text. False unless it is exactly one case within the limits. */
bool oracle_castle_read(const char *text, struct oracle_castle *castle);

/* The enemies shot by archers under three different columns. `observer` may be NULL. */
int oracle_castle_score(const struct oracle_castle *castle, const int archers[ORACLE_ARCHERS],
                        const struct oracle_castle_observer *observer);

/* The answer, and in `archers` the first placement that reaches it. */
int oracle_castle_best(const struct oracle_castle *castle, int archers[ORACLE_ARCHERS]);

#endif

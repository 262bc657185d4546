/* Gaaaaaaaaaarden, played as the statement reads. Rows and columns count from 0. */
#ifndef ORACLE_GARDEN_H
#define ORACLE_GARDEN_H

#include <stdbool.h>

enum { ORACLE_GARDEN_SIDE = 50, ORACLE_SITES = 10 };

enum oracle_cell { ORACLE_LAKE, ORACLE_LAND, ORACLE_GREEN, ORACLE_RED, ORACLE_FLOWER };

struct oracle_ground {
  unsigned char cell[ORACLE_GARDEN_SIDE][ORACLE_GARDEN_SIDE]; /* each an enum oracle_cell */
};

struct oracle_garden {
  int rows, cols, green, red;
  struct oracle_ground ground; /* lake and land */
  int site_count;
  struct oracle_site {
    int row, col;
  } sites[ORACLE_SITES]; /* row by row */
};

/* What each site gets: ORACLE_GREEN, ORACLE_RED, or ORACLE_LAND for no drop. */
struct oracle_sowing {
  enum oracle_cell site[ORACLE_SITES];
};

/* The garden once the drops are down (second 0), and after each second that reached a new cell. */
struct oracle_second {
  int number;
  const struct oracle_ground *ground;
  int reached; /* cells first reached in this second, flowers included; at second 0, the drops */
  int flowers; /* so far */
};

struct oracle_garden_observer {
  void (*see)(void *context, const struct oracle_second *second);
  void *context;
};

/* Reads the judge's text. False unless it is exactly one case within the limits. */
bool oracle_garden_read(const char *text, struct oracle_garden *garden);

/* The flowers that `sowing` grows. `observer` may be NULL. */
int oracle_garden_score(const struct oracle_garden *garden, const struct oracle_sowing *sowing,
                        const struct oracle_garden_observer *observer);

/* The answer, and in `sowing` the first placement that reaches it. */
int oracle_garden_best(const struct oracle_garden *garden, struct oracle_sowing *sowing);

#endif

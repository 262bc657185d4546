/* Decides who plays which placement. */
#ifndef FUZZ_EXPLAIN_CHOOSE_H
#define FUZZ_EXPLAIN_CHOOSE_H

#include "fuzz/explain/explanation.h"

struct programme {
  int answer;
  struct model model; /* its mistake is NULL when the question names none */
  bool has_mistaken_play;
  struct placement placements[MAX_PLAYS];
  char *summary; /* to g_free */
};

struct programme choose_plays(const struct question *question);

#endif

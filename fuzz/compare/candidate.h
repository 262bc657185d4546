/* A candidate is whatever is under test: a built-in kernel, a --solver file or someone's program.
 * The rest of the toolkit cannot tell them apart. */
#ifndef FUZZ_COMPARE_CANDIDATE_H
#define FUZZ_COMPARE_CANDIDATE_H

#include "fuzz/base/id.h"
#include "fuzz/problems/binding.h"

/* The ways to fail. */
enum kind {
  KIND_NONE,
  KIND_WRONG_ANSWER,
  KIND_WRONG_SCORE,
  KIND_CRASH,
  KIND_TIMEOUT,
  KIND_MEMORY,
  KIND_OUTPUT,
  KIND_COUNT,
};

const char *kind_name(enum kind kind);
enum kind kind_named(const char *name);

enum build { BUILD_PLAIN, BUILD_SANITIZED, BUILD_COUNT };

struct request {
  const struct grid_case *input;
  /* Optional: run this first, in the same new process. Where it equals `input`, run that for a
   * while, until the response changes. */
  const struct grid_case *after;
  enum build build;
  bool fresh;     /* in a new, ordinary process, with source lines in any report */
  double seconds; /* a processor time limit below the candidate's own; 0 for none */
};

/* What a failing candidate showed. Each is empty when it has nothing to say. */
struct evidence {
  char got[200];     /* its output, or how it ended */
  char site[160];    /* where it crashed */
  char detail[4096]; /* the sanitizer's report, or its stderr */
};

struct response {
  bool cut_off;      /* by Ctrl-C or the end of the budget: this run says nothing */
  enum kind failure; /* KIND_NONE when `claim` holds what it said; else `evidence` is set */
  struct claim claim;
  struct evidence evidence;
};

struct candidate {
  const struct problem *problem;
  char *name;
  struct id source_hash;
  char *git_commit;     /* optional */
  bool built_in;        /* so the library cannot screen for it, or run in our own process */
  bool has_sanitized;   /* BUILD_SANITIZED may be requested */
  double time_limit;    /* processor seconds for one case */
  unsigned muted_kinds; /* bit k: failures of kind k are known well enough, so only count them */

  /* False only when the job cannot be done; the candidate's own failures are responses. */
  bool (*run)(struct candidate *self, const struct request *request, struct response *response,
              GError **error);
  /* Optional, for a process that may die with the candidate: makes plain runs direct calls. */
  bool (*move_in)(struct candidate *self, GError **error);
  void (*free)(struct candidate *self);
};

/* The candidates that meet the same cases: every level of the library, or one file or program. */
struct lineup {
  const struct problem *problem;
  int count;
  struct candidate *candidates[GC_CPU_LEVELS];
};

static inline struct lineup lineup_of(struct candidate *candidate) {
  return (struct lineup){candidate->problem, 1, {candidate}};
}

void lineup_free(struct lineup *lineup);

/* "portable, avx2, avx512"; to g_free. */
char *lineup_names(const struct lineup *lineup);

/* Empties `evidence` and sets what it got. */
void set_got(struct evidence *evidence, const char *format, ...) G_GNUC_PRINTF(2, 3);

#endif

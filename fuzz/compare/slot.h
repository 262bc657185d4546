/* Memory shared between a process that compares cases and the one that watches it. Whatever kills
 * the first, the second can read the case that it was on and what it had covered. */
#ifndef FUZZ_COMPARE_SLOT_H
#define FUZZ_COMPARE_SLOT_H

#include "fuzz/compare/candidate.h"
#include "fuzz/problems/traits.h"
#include "fuzz/search/generate.h"

struct tally {
  uint64_t compared;   /* cases on which the oracle checked the answer or some placements */
  uint64_t screened;   /* cases checked by the library alone */
  uint64_t placements; /* that the oracle played */
  uint64_t muted[GC_CPU_LEVELS][KIND_COUNT]; /* by place in the lineup: failures only counted */
  uint64_t band_cases[BAND_COUNT];
  double band_seconds[BAND_COUNT];
  struct features features;
};

void tally_add(struct tally *tally, const struct tally *more);

static inline uint64_t tally_cases(const struct tally *tally) {
  return tally->compared + tally->screened;
}

/* A case on which a candidate seems to have failed. */
struct suspect {
  struct grid_case c, previous; /* `previous` ran just before it; 0 rows when none did */
  bool certain;                 /* it did fail, and was not just slow */
  bool mismatch;                /* it gave a wrong answer or score, and did not die */
  bool broke_fact; /* it satisfied the referee, but not an invariant or a recorded answer */
  bool sanitized;  /* in a sanitizer build */
  double waited;   /* seconds by the clock, until it failed or was given up on */
};

struct slot {
  struct tally tally;
  _Atomic double busy_since; /* 0 between cases */
  _Atomic enum kind failure; /* set when the process gives up over the current case */
  _Atomic bool broke_fact;   /* that failure is only against what its source knows of the case */
  _Atomic bool finished;     /* it has run out of cases */
  _Atomic unsigned muted_kinds[GC_CPU_LEVELS];
  uint64_t position; /* in a scan: how many numbers it has taken */
  unsigned turn;     /* cases[turn % 2] is the current case, and the other the previous one */
  struct grid_case cases[2];

  /* AFL++ replaces a dead process by itself. The new one leaves the old one's case here. */
  _Atomic bool has_casualty;
  struct suspect casualty;
};

/* A new slot. Where `fd` is not NULL it gets a descriptor from which slot_attach maps it. */
struct slot *slot_new(int *fd, GError **error);
struct slot *slot_attach(int fd);
void slot_free(struct slot *slot);

/* For the comparing process: where to put the next case, and then that it has begun. */
struct grid_case *slot_next_case(struct slot *slot);
void slot_begin_case(struct slot *slot);

/* Passes on which kinds of failure the lineup has muted. */
void slot_mute(struct slot *slot, const struct lineup *lineup);

/* Whether the current case has taken more than `seconds` by the clock. */
bool slot_overdue(const struct slot *slot, double seconds);

/* After the process has ended: takes the case that it was on, if it was on one. */
bool slot_take_suspect(struct slot *slot, const struct problem *problem, bool died,
                       struct suspect *suspect);

#endif

/* What one command has covered and found, kept in memory and written through to the database.
 * When the database fails the ledger goes on without it, so that findings can still be printed. */
#ifndef FUZZ_TRIAGE_LEDGER_H
#define FUZZ_TRIAGE_LEDGER_H

#include "corpus/store/store.h"
#include "fuzz/compare/scan.h"

/* One engine or stage on one problem. */
struct campaign {
  struct id id;
  const struct lineup *lineup;
  const char *engine;
  double budget, seconds;
  struct tally tally;
  char *coverage;   /* optional: how far it came, in words */
  bool unfinished;  /* it has a fixed amount of work, and ran out of time */
  char *failure;    /* optional: why it could not do its job */
  GArray *progress; /* struct stored_progress, not yet saved */
  double next_progress;
};

/* How a candidate fails on one case. */
struct failure {
  struct grid_case c;
  int answer; /* the oracle's */
  enum build build;
  struct outcome outcome;
  bool cut_off; /* the last run of it did not get to the case */
};

struct finding {
  struct candidate *candidate;
  struct failure raw, shrunk;
  struct grid_case after; /* must run first in the same process; 0 rows for none */
};

/* The findings of one candidate that share their kind and crash site. */
struct group {
  struct finding smallest;
  int stored;
  uint64_t count;     /* failures seen, stored or not */
  const char *engine; /* that found the first */
  double found_after; /* seconds into the command */
  char *cause;        /* optional: the mistake's name */
  char *explanation;  /* optional: the rule that it breaks, or what its failing cases share */
  enum finding_status status;
  char *since;  /* optional: for a group from an earlier command, the version of its status */
  char *repeat; /* the command that repeats it; set by whoever knows the command line */
};

/* A group from the database that does not fail now, or whose candidate was not run. */
struct past_group {
  char *problem, *candidate, *kind, *since;
  struct id case_id;
  enum finding_status status;
  bool replayed;
};

struct ledger_settings {
  const char *database, *command;
  uint64_t seed;
  struct part shard;
  int jobs;
  void (*show_progress)(const char *line); /* optional */
};

struct ledger {
  struct ledger_settings settings;
  double began;
  struct store *store;             /* NULL when there is none to read */
  GError *store_error;             /* the first write that failed */
  GPtrArray *campaigns;            /* struct campaign */
  GPtrArray *groups;               /* struct group */
  GPtrArray *past;                 /* struct past_group */
  GPtrArray *disputes;             /* sentences: stored answers that the oracle does not give */
  bool tried_worst[PROBLEM_COUNT]; /* after a slow case */
  int stalls;                      /* cases that were given up on, and then proved quick */
  double stalled_seconds;
  char *unreproduced;  /* a case that failed once and not again, as text */
  GHashTable *answers; /* case ID to the oracle's answer */
  GHashTable *failed;  /* IDs of the cases that are in a finding already */
};

/* Fails only for a database that cannot even be read. */
bool ledger_open(struct ledger *ledger, struct ledger_settings settings, GError **error);
void ledger_close(struct ledger *ledger);

struct campaign *ledger_begin_campaign(struct ledger *ledger, const struct lineup *lineup,
                                       const char *engine, double budget);
/* Takes `so_far`, a tally not yet added to the campaign's, as a point of its progress. */
void ledger_note_progress(struct campaign *campaign, double seconds, const struct tally *so_far);
void ledger_show_progress(const struct ledger *ledger, const char *doing,
                          const struct tally *so_far);
void ledger_end_campaign(struct ledger *ledger, struct campaign *campaign);

/* The sum over the campaigns of `problem`, or of all for NULL. */
struct tally ledger_tally(const struct ledger *ledger, const struct problem *problem);

/* The oracle's answer, worked out once. */
int ledger_answer(struct ledger *ledger, const struct problem *problem, const struct grid_case *c);

/* Takes an answer that the oracle gave earlier, from the database. */
void ledger_trust_answer(struct ledger *ledger, const char *case_id, int answer);

struct id id_of(const struct problem *problem, const struct grid_case *c);
struct stored_version version_of(const struct candidate *candidate);

/* NULL when no finding of this command belongs with `outcome`. */
struct group *ledger_group(const struct ledger *ledger, const struct candidate *candidate,
                           const struct outcome *outcome);

/* Counts the finding in its group, which it makes or becomes the smallest of as needed. */
struct group *ledger_add(struct ledger *ledger, const struct finding *finding, const char *engine);

/* Writes a finding, or its shrunk form, to the database. */
void ledger_store(struct ledger *ledger, const struct campaign *campaign,
                  const struct finding *finding, const char *cause);

/* The exit status that the ledger calls for. A pass needs every campaign to have done its job. */
enum status ledger_status(const struct ledger *ledger, GError **error);

#endif

/* Turns a suspect into findings: reproduce, confirm, store, shrink, store again. */
#ifndef FUZZ_TRIAGE_TRIAGE_H
#define FUZZ_TRIAGE_TRIAGE_H

#include "fuzz/triage/ledger.h"

/* A shallow fault fails thousands of cases a second. This many of a group are stored, and the rest
 * are counted. */
enum { STORED_PER_GROUP = 4 };

/* Tries every candidate of the campaign's lineup, in each of its builds. `*found` tells whether any
 * failed. A certain suspect on which none does is noted in the ledger, which then cannot pass. */
bool triage(struct ledger *ledger, const struct campaign *campaign, const struct suspect *suspect,
            bool *found, GError **error);

/* Mutes the group's kind in its candidate, if the group is full and that kind can be told without
 * a closer look. */
void mute_if_full(const struct group *group);

/* A scan as a part of `campaign`, with each suspect triaged. */
struct campaign_scan {
  struct scan scan; /* its lineup and jobs are filled in */
  struct deadline deadline;
  bool stop_on_finding;
  /* Optional: sees each certain suspect that triage cleared, and returns whether that explains it.
   */
  bool (*excuse)(void *context, const struct suspect *suspect);
  void *context;
};

/* `*complete`, which may be NULL, tells whether it reached the end of the source. */
bool triage_scan(struct ledger *ledger, struct campaign *campaign, struct campaign_scan plan,
                 bool *complete, GError **error);

/* The same in the plain build and then, where there is one, in the sanitized build. Each case is
 * counted once. */
bool triage_scan_builds(struct ledger *ledger, struct campaign *campaign, struct campaign_scan plan,
                        bool *complete, GError **error);

#endif

/* Turns a suspect into findings: reproduce, confirm, store, shrink, store again. */
#ifndef FUZZ_TRIAGE_TRIAGE_H
#define FUZZ_TRIAGE_TRIAGE_H

#include "fuzz/triage/ledger.h"

enum triage_result {
  CLEARED,      /* it was only slow */
  FOUND,        /* some candidate fails on it, in a group that the ledger now has */
  UNREPRODUCED, /* it did fail or stall, and nothing makes it do so again */
};

/* Tries every candidate of the campaign's lineup, in each of its builds. */
bool triage(struct ledger *ledger, const struct campaign *campaign, const struct suspect *suspect,
            enum triage_result *result, GError **error);

/* After this the ledger cannot pass. */
void note_unreproduced(struct ledger *ledger, const struct campaign *campaign,
                       const struct suspect *suspect);

/* A scan as a part of `campaign`, with each suspect triaged. */
struct campaign_scan {
  struct scan scan; /* its lineup and jobs are filled in */
  struct deadline deadline;
  bool stop_on_finding;
  /* Optional: sees each suspect that is UNREPRODUCED, and returns whether that explains it.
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

/* What becomes of a failure that a fresh process has repeated. */
#ifndef FUZZ_TRIAGE_RECORD_H
#define FUZZ_TRIAGE_RECORD_H

#include "fuzz/triage/ledger.h"

/* A shallow fault fails thousands of cases a second. This many of a group are stored, and the rest
 * are counted. */
enum { STORED_PER_GROUP = 4 };

/* Gets the oracle's answer to `finding->shrunk`; then stores, shrinks and diagnoses it. Sets
 * `*stands` unless the oracle clears the candidate. */
bool record_finding(struct ledger *ledger, const struct campaign *campaign, struct finding *finding,
                    bool *stands, GError **error);

/* Mutes the group's kind in its candidate, if the group is full and that kind can be told without
 * a closer look. */
void mute_if_full(const struct group *group);

#endif

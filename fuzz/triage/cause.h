/* Gives groups of findings their cause and explanation. */
#ifndef FUZZ_TRIAGE_CAUSE_H
#define FUZZ_TRIAGE_CAUSE_H

#include "fuzz/triage/ledger.h"

/* Diagnoses the group's smallest finding, replaces the group's cause and explanation, and stores
 * the finding with its cause under `campaign`. Only wrong answers and scores have causes; any other
 * group is left alone. False only when the candidate cannot be run. */
bool diagnose_group(struct ledger *ledger, const struct campaign *campaign, struct group *group,
                    GError **error);

/* The group's cause if it accounts for `finding` too, else NULL: a candidate can have two faults.
 */
const char *cause_of(const struct group *group, const struct finding *finding);

#endif

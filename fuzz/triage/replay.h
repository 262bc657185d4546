/* Runs what is already known: the lineup's own findings, then every shipped and stored case. */
#ifndef FUZZ_TRIAGE_REPLAY_H
#define FUZZ_TRIAGE_REPLAY_H

#include "fuzz/triage/ledger.h"

struct replay_plan {
  const char *only; /* optional: the whole ID of the one case to run */
  bool ask_oracle;  /* also check that the oracle still gives the stored answers */
  bool own_only;    /* say nothing of other candidates' findings */
  bool stop_on_finding;
  struct deadline deadline; /* for the cases; findings are always run */
};

/* Findings that still fail join the ledger's groups, and the others its past ones. */
bool replay_findings(struct ledger *ledger, struct campaign *campaign, struct replay_plan plan,
                     GError **error);

/* One campaign of both steps. */
bool replay(struct ledger *ledger, const struct lineup *lineup, struct replay_plan plan,
            GError **error);

#endif

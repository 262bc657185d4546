/* A ledger on the terminal and as JSON. */
#ifndef FUZZ_REPORT_FINDINGS_H
#define FUZZ_REPORT_FINDINGS_H

#include "fuzz/report/output.h"
#include "fuzz/triage/ledger.h"

/* "wrong answer in solver.c: expected 5, got 4". To g_free. */
char *group_headline(const struct group *group);

/* The case, both answers, the cause and the command that repeats it, as lines. To g_free. */
char *group_details(const struct group *group);

/* Each group in full, then the past ones and the disputed answers. */
void print_findings(const struct ledger *ledger);

json_t *group_json(const struct group *group);

/* "compared", "screened", "placements", "seed", "findings", "fixed", "campaigns" and more. */
json_t *ledger_json(const struct ledger *ledger);

#endif

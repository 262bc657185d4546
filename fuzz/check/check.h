/* Checks one program: its old findings, small cases, the worst cases, then the limits. */
#ifndef FUZZ_CHECK_CHECK_H
#define FUZZ_CHECK_CHECK_H

#include "fuzz/check/program_candidate.h"
#include "fuzz/triage/ledger.h"

struct check {
  struct ledger *ledger;
  struct program_candidate *program;
  struct lineup lineup; /* of that program alone */
  double seconds;
  bool strict;

  /* Results, beside the ledger's. */
  GPtrArray *warnings;      /* sentences */
  struct finding undefined; /* undefined behaviour that is only a warning; no candidate if none */
};

/* Stops at the first finding. A few small cases and the two worst always run, whatever the budget.
 */
bool run_check(struct check *check, GError **error);

/* "AC", "WA", ... for a check that ended with `status`; NULL when it came to no verdict. */
const char *check_verdict(const struct check *check, enum status status);

/* Runs the sanitizer build until `deadline`. With `strict` a report is a finding. */
bool look_for_undefined_behaviour(struct check *check, const GArray *first_cases,
                                  struct deadline deadline, GError **error);

/* Adds to the findings what only a program's have: debug lines, the line of a crash, CPython. */
bool annotate_findings(struct check *check, GError **error);

#endif

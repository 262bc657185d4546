/* The result of `check`. It is JSON first, since that is how it leaves the process that ran it. */
#ifndef FUZZ_REPORT_VERDICT_H
#define FUZZ_REPORT_VERDICT_H

#include "fuzz/check/check.h"
#include "fuzz/report/output.h"

/* The ledger's document with "program", "verdict", "warnings", "summary" and the rest. */
json_t *check_json(const struct check *check, enum status status);

/* Prints one such document in full. */
void print_check(const json_t *result);

/* Prints an array of them: what each failure needs, then a table of verdicts. */
void print_checks(const json_t *results);

#endif

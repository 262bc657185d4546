#include "fuzz/triage/triage.h"

#include "fuzz/search/sweep.h"
#include "fuzz/triage/record.h"

/* Sanitizers cost up to 11 times. They get their turn unless the plain run was this slow. */
static const double SANITIZER_SLOWDOWN = 15, SLOW_RUN = 0.3;

enum { RETRIES = 5, STALLS_OF_A_HANG = 2 };

struct inquiry {
  struct ledger *ledger;
  const struct campaign *campaign;
  bool certain, sanitized; /* as in the suspect */
  bool found;
  double took; /* by the clock: the longest plain run */
};

static bool reproduce(struct finding *finding, enum build build, double seconds, GError **error) {
  const struct grid_case *c = &finding->shrunk.c;
  finding->shrunk.build = build;
  bool quick = oracle_work(finding->candidate->problem, c) <= QUICK_ORACLE_WORK;
  struct trial trial = {
      {c, finding->after.rows ? &finding->after : NULL, build, .fresh = true, seconds},
      .budget = quick ? BUDGET_ALL : BUDGET_THOROUGH};
  return try_candidate(finding->candidate, &trial, &finding->shrunk.outcome, NULL, error);
}

/* The plain build decides answers and hangs; the sanitized one adds faults that leave the answer
 * right, and says where a crash is. */
static bool question(struct inquiry *inquiry, struct finding plain, GError **error) {
  struct candidate *candidate = plain.candidate;
  if (!inquiry->certain &&
      ledger_group(inquiry->ledger, candidate, &(struct outcome){.kind = KIND_TIMEOUT}))
    return true;
  struct finding sanitized = plain;
  double began = wall_seconds();
  if (!reproduce(&plain, BUILD_PLAIN, 0, error))
    return false;
  double took = wall_seconds() - began;
  inquiry->took = MAX(inquiry->took, took);
  enum kind plain_kind = plain.shrunk.outcome.kind;
  if (candidate->has_sanitized && plain_kind != KIND_TIMEOUT &&
      (inquiry->certain || inquiry->sanitized || took < SLOW_RUN) &&
      !reproduce(&sanitized, BUILD_SANITIZED, 2 + SANITIZER_SLOWDOWN * took, error))
    return false;
  enum kind sanitized_kind = sanitized.shrunk.outcome.kind;
  bool sanitized_counts = sanitized_kind == KIND_CRASH ||
                          (!plain_kind && sanitized_kind && sanitized_kind != KIND_TIMEOUT);
  bool plain_counts = plain_kind && !(plain_kind == KIND_CRASH && sanitized_counts);
  return (!plain_counts ||
          record_finding(inquiry->ledger, inquiry->campaign, &plain, &inquiry->found, error)) &&
         (!sanitized_counts ||
          record_finding(inquiry->ledger, inquiry->campaign, &sanitized, &inquiry->found, error));
}

static bool question_all(struct inquiry *inquiry, const struct grid_case *c,
                         const struct grid_case *after, GError **error) {
  const struct lineup *lineup = inquiry->campaign->lineup;
  if (inquiry->found || !c->rows || (after && !after->rows))
    return true;
  struct finding finding = {.shrunk.c = *c, .after = after ? *after : (struct grid_case){0}};
  for (int i = 0; i < lineup->count; i++) {
    finding.candidate = lineup->candidates[i];
    if (!question(inquiry, finding, error))
      return false;
    /* Each level would take as long again to confirm. Later suspects will get to them. */
    if (inquiry->found && inquiry->took > finding.candidate->time_limit)
      break;
  }
  return true;
}

/* A program that reads memory that it never set may fail only now and then. */
static bool try_again(struct inquiry *inquiry, const struct suspect *suspect, GError **error) {
  bool able = true;
  for (int tries = 0; able && tries < RETRIES; tries++)
    able = question_all(inquiry, &suspect->c, NULL, error);
  return able;
}

/* A solver that keeps state between calls fails only after some other case, or after many. */
static bool look_further(struct inquiry *inquiry, const struct suspect *suspect, GError **error) {
  const struct problem *problem = inquiry->campaign->lineup->problem;
  struct grid_case largest, smallest;
  problem->search->extreme(0, &largest);
  generate_sized(problem, &(struct rng){0}, problem->rows.min, problem->cols.min, &smallest);
  return question_all(inquiry, &suspect->previous, NULL, error) &&
         question_all(inquiry, &suspect->c, &suspect->previous, error) &&
         question_all(inquiry, &suspect->c, &largest, error) &&
         question_all(inquiry, &smallest, &smallest, error) &&
         question_all(inquiry, &suspect->c, &suspect->c, error);
}

/* A solver that is slow on one case may be past the limit on the worst ones. Ask once. */
static bool try_worst_cases(struct inquiry *inquiry, GError **error) {
  const struct problem *problem = inquiry->campaign->lineup->problem;
  struct source worst = worst_source(problem);
  bool *tried = &inquiry->ledger->tried_worst[problem_index(problem)], able = true;
  if (inquiry->found || inquiry->took < SLOW_RUN || *tried)
    return true;
  *tried = true;
  for (uint64_t i = 0; able && i < worst.count && !interrupted(); i++) {
    struct grid_case c;
    worst.make(&worst, i, &c);
    able = question_all(inquiry, &c, NULL, error);
  }
  return able;
}

/* A case that was given up on, and is quick in a fresh process. A busy machine does that now and
 * then; a candidate that loses a good part of the time to it is hanging. */
static bool keeps_stalling(struct ledger *ledger, const struct suspect *suspect, double took) {
  if (suspect->waited < USUAL_PATIENCE || took * SANITIZER_SLOWDOWN > suspect->waited)
    return false;
  ledger->stalled_seconds += MIN(suspect->waited, 2 * USUAL_PATIENCE);
  return ++ledger->stalls >= STALLS_OF_A_HANG &&
         ledger->stalled_seconds > (wall_seconds() - ledger->began) / 10;
}

bool triage(struct ledger *ledger, const struct campaign *campaign, const struct suspect *suspect,
            enum triage_result *result, GError **error) {
  struct inquiry inquiry = {ledger, campaign, .certain = suspect->certain,
                            .sanitized = suspect->sanitized};
  struct id id = id_of(campaign->lineup->problem, &suspect->c);
  inquiry.found = g_hash_table_contains(ledger->failed, id.text);
  if (!question_all(&inquiry, &suspect->c, NULL, error))
    return false;
  bool shares_process = campaign->lineup->candidates[0]->move_in;
  /* A program's time-out is by its own processor time, which no busy machine explains. */
  bool failed = suspect->certain ||
                (inquiry.took > 0 && !inquiry.found &&
                 (shares_process ? keeps_stalling(ledger, suspect, inquiry.took)
                                 : !suspect->sanitized && inquiry.took * 4 < suspect->waited));
  bool able = true;
  if (suspect->broke_fact) /* the other case of the pair may be the wrong one */
    able = question_all(&inquiry, &suspect->previous, NULL, error);
  else if (failed && !ledger->unreproduced)
    able = (shares_process ? look_further : try_again)(&inquiry, suspect, error);
  else if (!failed && shares_process)
    able = try_worst_cases(&inquiry, error);
  *result = inquiry.found ? FOUND : failed && !interrupted() ? UNREPRODUCED : CLEARED;
  return able;
}

void note_unreproduced(struct ledger *ledger, const struct campaign *campaign,
                       const struct suspect *suspect) {
  struct case_text text;
  case_write(campaign->lineup->problem, &suspect->c, &text);
  if (!ledger->unreproduced)
    ledger->unreproduced = g_strchomp(g_strdup(text.text));
}

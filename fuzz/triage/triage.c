#include "fuzz/triage/triage.h"

#include "fuzz/search/sweep.h"
#include "fuzz/triage/cause.h"
#include "fuzz/triage/shrink.h"

/* Sanitizers cost up to 11 times. They get their turn unless the plain run was this slow. */
static const double SANITIZER_SLOWDOWN = 15, SLOW_RUN = 0.3;

enum { RETRIES = 5 };

struct inquiry {
  struct ledger *ledger;
  const struct campaign *campaign;
  const struct grid_case *c, *after;
  bool certain;
  bool found, was_slow;
};

void mute_if_full(const struct group *group) {
  enum kind kind = group->smallest.shrunk.outcome.kind;
  if (group->stored >= STORED_PER_GROUP && (kind == KIND_WRONG_ANSWER || kind == KIND_WRONG_SCORE))
    group->smallest.candidate->muted_kinds |= 1U << kind;
}

/* The oracle needs seconds for the largest cases, and what is stored must carry its answer. A
 * moment of cutting usually saves them; until then the engine's own file holds the case. */
static bool obtain_answer(struct ledger *ledger, struct finding *finding, GError **error) {
  const struct problem *problem = finding->candidate->problem;
  enum kind kind = finding->shrunk.outcome.kind;
  if (kind != KIND_TIMEOUT && oracle_work(problem, &finding->shrunk.c) > QUICK_ORACLE_WORK &&
      !shrink(ledger, finding, SHRINK_CUT, error))
    return false;
  struct failure *failure = &finding->shrunk;
  failure->answer = ledger_answer(ledger, problem, &failure->c);
  bool screen_was_wrong = kind == KIND_WRONG_ANSWER && failure->outcome.expected >= 0 &&
                          failure->outcome.expected != failure->answer;
  return !screen_was_wrong || confirm(ledger, finding, failure, error);
}

static bool record(struct inquiry *inquiry, struct finding *finding, GError **error) {
  struct ledger *ledger = inquiry->ledger;
  struct group *group = ledger_group(ledger, finding->candidate, &finding->shrunk.outcome);
  if (group &&
      (group->stored >= STORED_PER_GROUP || finding->shrunk.outcome.kind == KIND_TIMEOUT)) {
    group->count++;
    inquiry->found = true;
    return true;
  }
  double found_after = wall_seconds() - ledger->began;
  if (!obtain_answer(ledger, finding, error))
    return false;
  if (!finding->shrunk.outcome.kind)
    return true;
  inquiry->found = true;
  finding->raw = finding->shrunk;
  ledger_store(ledger, inquiry->campaign, finding, NULL);

  bool shrunk = shrink(ledger, finding, group ? SHRINK_QUICKLY : SHRINK_FULLY, error);
  group = ledger_add(ledger, finding, inquiry->campaign->engine);
  if (group->stored == 1)
    group->found_after = found_after;
  ledger_store(ledger, inquiry->campaign, finding, cause_of(group, finding));
  mute_if_full(group);
  bool needs_diagnosis = group->stored == 1 || (group->cause && !cause_of(group, &group->smallest));
  return shrunk && (!needs_diagnosis || diagnose_group(ledger, inquiry->campaign, group, error));
}

static bool reproduce(const struct inquiry *inquiry, struct finding *finding, enum build build,
                      double seconds, GError **error) {
  finding->shrunk = (struct failure){*inquiry->c, .build = build};
  bool quick = oracle_work(finding->candidate->problem, inquiry->c) <= QUICK_ORACLE_WORK;
  struct trial trial = {{inquiry->c, inquiry->after, build, .fresh = true, seconds},
                        .budget = quick ? BUDGET_ALL : BUDGET_THOROUGH};
  return try_candidate(finding->candidate, &trial, &finding->shrunk.outcome, NULL, error);
}

/* The plain build decides answers and hangs; the sanitized one adds faults that leave the answer
 * right, and says where a crash is. */
static bool question(struct inquiry *inquiry, struct candidate *candidate, GError **error) {
  if (!inquiry->certain &&
      ledger_group(inquiry->ledger, candidate, &(struct outcome){.kind = KIND_TIMEOUT}))
    return true;
  struct finding plain = {.candidate = candidate};
  if (inquiry->after)
    plain.after = *inquiry->after;
  struct finding sanitized = plain;
  double began = wall_seconds();
  if (!reproduce(inquiry, &plain, BUILD_PLAIN, 0, error))
    return false;
  double took = wall_seconds() - began;
  inquiry->was_slow |= took > SLOW_RUN;
  enum kind plain_kind = plain.shrunk.outcome.kind;
  if (candidate->has_sanitized && plain_kind != KIND_TIMEOUT &&
      (inquiry->certain || took < SLOW_RUN) &&
      !reproduce(inquiry, &sanitized, BUILD_SANITIZED, 2 + SANITIZER_SLOWDOWN * took, error))
    return false;
  enum kind sanitized_kind = sanitized.shrunk.outcome.kind;
  bool sanitized_counts = sanitized_kind == KIND_CRASH ||
                          (!plain_kind && sanitized_kind && sanitized_kind != KIND_TIMEOUT);
  bool plain_counts = plain_kind && !(plain_kind == KIND_CRASH && sanitized_counts);
  return (!plain_counts || record(inquiry, &plain, error)) &&
         (!sanitized_counts || record(inquiry, &sanitized, error));
}

static bool question_all(struct inquiry *inquiry, const struct grid_case *c,
                         const struct grid_case *after, GError **error) {
  const struct lineup *lineup = inquiry->campaign->lineup;
  if (inquiry->found || !c->rows || (after && !after->rows))
    return true;
  inquiry->c = c;
  inquiry->after = after;
  for (int i = 0; i < lineup->count; i++)
    if (!question(inquiry, lineup->candidates[i], error))
      return false;
  return true;
}

/* A program that reads memory that it never set may fail only now and then. */
static bool try_again(struct inquiry *inquiry, const struct suspect *suspect, GError **error) {
  bool able = true;
  for (int tries = 0; able && tries < RETRIES; tries++)
    able = question_all(inquiry, &suspect->c, NULL, error);
  return able;
}

/* A solver that keeps state between calls fails only after some other case. */
static bool look_further(struct inquiry *inquiry, const struct suspect *suspect, GError **error) {
  struct source extremes = extremes_source(inquiry->campaign->lineup->problem);
  struct grid_case largest;
  extremes.make(&extremes, 0, &largest);
  return question_all(inquiry, &suspect->c, &suspect->previous, error) &&
         question_all(inquiry, &suspect->previous, NULL, error) &&
         question_all(inquiry, &suspect->c, &suspect->c, error) &&
         question_all(inquiry, &suspect->c, &largest, error);
}

/* A solver that is slow on one case may be past the limit on the worst ones. Ask once. */
static bool try_worst_cases(struct inquiry *inquiry, GError **error) {
  const struct problem *problem = inquiry->campaign->lineup->problem;
  struct source worst = worst_source(problem);
  bool *tried = &inquiry->ledger->tried_worst[problem_index(problem)], able = true;
  if (inquiry->found || !inquiry->was_slow || *tried)
    return true;
  *tried = true;
  for (uint64_t i = 0; able && i < worst.count && !interrupted(); i++) {
    struct grid_case c;
    worst.make(&worst, i, &c);
    able = question_all(inquiry, &c, NULL, error);
  }
  return able;
}

static bool examine(struct ledger *ledger, const struct campaign *campaign,
                    const struct suspect *suspect, bool *found, GError **error) {
  struct inquiry inquiry = {ledger, campaign, .certain = suspect->certain};
  struct id id = id_of(campaign->lineup->problem, &suspect->c);
  inquiry.found = g_hash_table_contains(ledger->failed, id.text);
  bool shares_process = campaign->lineup->candidates[0]->move_in;
  bool able =
      question_all(&inquiry, &suspect->c, NULL, error) &&
      (!suspect->certain || (shares_process ? look_further : try_again)(&inquiry, suspect, error));
  able = able && (suspect->certain || !shares_process || try_worst_cases(&inquiry, error));
  *found = inquiry.found;
  return able;
}

static void note_unreproduced(struct ledger *ledger, const struct campaign *campaign,
                              const struct suspect *suspect) {
  struct case_text text;
  case_write(campaign->lineup->problem, &suspect->c, &text);
  if (!ledger->unreproduced)
    ledger->unreproduced = g_strchomp(g_strdup(text.text));
}

bool triage(struct ledger *ledger, const struct campaign *campaign, const struct suspect *suspect,
            bool *found, GError **error) {
  if (!examine(ledger, campaign, suspect, found, error))
    return false;
  if (suspect->certain && !*found)
    note_unreproduced(ledger, campaign, suspect);
  return true;
}

struct watcher {
  struct ledger *ledger;
  struct campaign *campaign;
  const struct campaign_scan *plan;
  double began;
};

static enum next_step on_suspect(void *context, const struct suspect *suspect, GError **error) {
  struct watcher *watcher = context;
  const struct campaign_scan *plan = watcher->plan;
  bool found;
  if (!examine(watcher->ledger, watcher->campaign, suspect, &found, error))
    return GIVE_UP;
  if (suspect->certain && !found && !(plan->excuse && plan->excuse(plan->context, suspect)))
    note_unreproduced(watcher->ledger, watcher->campaign, suspect);
  return found && plan->stop_on_finding ? STOP : GO_ON;
}

static void on_tick(void *context, const struct tally *so_far) {
  struct watcher *watcher = context;
  struct campaign *campaign = watcher->campaign;
  g_autofree char *doing = g_strjoin(" ", campaign->lineup->problem->name, campaign->engine, NULL);
  ledger_note_progress(campaign, campaign->seconds + wall_seconds() - watcher->began, so_far);
  ledger_show_progress(watcher->ledger, doing, so_far);
}

bool triage_scan(struct ledger *ledger, struct campaign *campaign, struct campaign_scan plan,
                 bool *complete, GError **error) {
  struct watcher watcher = {ledger, campaign, &plan, wall_seconds()};
  struct scan_result result;
  plan.scan.lineup = campaign->lineup;
  plan.scan.jobs = ledger->settings.jobs;
  bool able = scan_run(&plan.scan, plan.deadline,
                       (struct scan_listener){on_suspect, on_tick, &watcher}, &result, error);
  tally_add(&campaign->tally, &result.tally);
  campaign->seconds += wall_seconds() - watcher.began;
  if (complete)
    *complete = result.complete;
  return able;
}

bool triage_scan_builds(struct ledger *ledger, struct campaign *campaign, struct campaign_scan plan,
                        bool *complete, GError **error) {
  unsigned groups = ledger->groups->len;
  if (!triage_scan(ledger, campaign, plan, complete, error))
    return false;
  if (!*complete || !campaign->lineup->candidates[0]->has_sanitized ||
      (plan.stop_on_finding && ledger->groups->len > groups))
    return true;
  struct tally once = campaign->tally;
  plan.scan.build = BUILD_SANITIZED;
  plan.scan.budget = BUDGET_SCREEN; /* the oracle has seen these cases */
  plan.scan.wants_traits = false;
  bool able = triage_scan(ledger, campaign, plan, complete, error);
  campaign->tally = once;
  return able;
}

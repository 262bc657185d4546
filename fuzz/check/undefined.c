#include "fuzz/check/check.h"

#include "fuzz/search/sweep.h"
#include "fuzz/triage/shrink.h"
#include "fuzz/triage/triage.h"

#include <math.h>

enum { SURE_CASES = 20 };

struct hunt {
  struct check *check;
  struct campaign *campaign;
};

static bool is_over(const struct check *check) {
  return check->undefined.candidate || check->ledger->groups->len > 0 || interrupted();
}

/* The judge's build has the last word on answers and limits, so it gets every suspect first. With
 * --strict, triage runs the sanitizer build too. */
static enum next_step on_suspect(void *context, const struct suspect *suspect, GError **error) {
  struct hunt *hunt = context;
  struct check *check = hunt->check;
  enum triage_result result;
  if (!triage(check->ledger, hunt->campaign, &(struct suspect){suspect->c, .sanitized = true},
              &result, error))
    return GIVE_UP;
  if (result == FOUND || !suspect->certain)
    return result == FOUND ? STOP : GO_ON;

  struct finding finding = {&check->program->candidate,
                            .shrunk = {suspect->c, .build = BUILD_SANITIZED}};
  struct trial trial = {{&suspect->c, .build = BUILD_SANITIZED, .fresh = true},
                        .budget = BUDGET_SCREEN};
  if (!try_candidate(finding.candidate, &trial, &finding.shrunk.outcome, NULL, error))
    return GIVE_UP;
  if (finding.shrunk.outcome.kind != KIND_CRASH)
    return GO_ON;
  bool able = shrink(check->ledger, &finding, SHRINK_CUT, error);
  check->undefined = finding;
  return able ? STOP : GIVE_UP;
}

static bool hunt_in(struct hunt *hunt, struct source source, uint64_t first,
                    struct deadline deadline, GError **error) {
  struct scan scan = {&hunt->check->lineup, source, first, .build = BUILD_SANITIZED,
                      .budget = BUDGET_THOROUGH};
  struct scan_result result = {0};
  bool able = is_over(hunt->check) ||
              scan_run(&scan, deadline, (struct scan_listener){on_suspect, .context = hunt},
                       &result, error);
  tally_add(&hunt->campaign->tally, &result.tally);
  return able;
}

bool look_for_undefined_behaviour(struct check *check, const GArray *first_cases,
                                  struct deadline deadline, GError **error) {
  struct program *program = check->program->program;
  const struct problem *problem = check->lineup.problem;
  double seconds = seconds_left(deadline);
  if (program_sanitizer(program, (struct deadline){INFINITY}) == SANITIZER_FAILED)
    g_ptr_array_add(check->warnings, g_strdup_printf("Undefined behaviour was not looked for: %s",
                                                     program_sanitizer_failure(program)));
  if (program_sanitizer(program, deadline_in(0)) != SANITIZER_READY)
    return true;

  double began = wall_seconds();
  struct hunt hunt = {
      check, ledger_begin_campaign(check->ledger, &check->lineup, "sanitizers", check->seconds)};
  struct source known = list_source(problem, first_cases), sure = known;
  sure.count = MIN(known.count, SURE_CASES);
  deadline = deadline_in(seconds);
  bool able =
      hunt_in(&hunt, sure, 0, (struct deadline){INFINITY}, error) &&
      hunt_in(&hunt, worst_source(problem), 0, deadline_in(MAX(seconds / 3, 0.01)), error) &&
      hunt_in(&hunt, known, SURE_CASES, deadline, error) &&
      hunt_in(&hunt, random_source(problem, ~check->ledger->settings.seed), 0, deadline, error);
  hunt.campaign->seconds = wall_seconds() - began;
  ledger_end_campaign(check->ledger, hunt.campaign);
  return able;
}

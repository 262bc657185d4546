#include "fuzz/check/check.h"

#include "fuzz/search/sweep.h"
#include "fuzz/triage/cause.h"
#include "fuzz/triage/replay.h"
#include "fuzz/triage/strong_cases.h"
#include "fuzz/triage/triage.h"

#include <math.h>

enum { SURE_SMALL_CASES = 12, SURE_WORST_CASES = 2 };

/* One source, with a share of the time that is left when its turn comes. */
struct step {
  const char *campaign;
  struct source source;
  double share;
  uint64_t sure; /* this many cases run even when there is no time */
  bool fresh;
};

struct search {
  struct check *check;
  struct campaign *campaign;
  struct deadline end;
};

static bool is_over(const struct check *check) {
  return check->ledger->groups->len > 0 || check->ledger->unreproduced || interrupted();
}

/* It failed in the warm runner and passes in an ordinary process. If it fails there again, it does
 * not suit the runner; if not, the runner may be innocent. */
static bool blame_warm_runner(void *context, const struct suspect *suspect) {
  struct check *check = context;
  struct program_candidate *program = check->program;
  if (!program_is_warm(program->program) || program->always_fresh)
    return false;
  struct outcome outcome = {0};
  try_candidate(&program->candidate,
                &(struct trial){{.input = &suspect->c}, .budget = BUDGET_THOROUGH}, &outcome, NULL,
                NULL);
  if (!outcome.kind) {
    struct case_text text;
    case_write(check->lineup.problem, &suspect->c, &text);
    g_ptr_array_add(
        check->warnings,
        g_strdup_printf(
            "It failed once on this case, in the warm runner, and never again. It may not give "
            "the same result every time:\n%s",
            g_strchomp(text.text)));
  }
  program_stop_warm(program->program);
  return true;
}

static void end_campaign(struct search *search) {
  if (search->campaign)
    ledger_end_campaign(search->check->ledger, g_steal_pointer(&search->campaign));
}

static bool take_step(struct search *search, struct step step, GError **error) {
  struct check *check = search->check;
  if (!search->campaign || !g_str_equal(search->campaign->engine, step.campaign)) {
    end_campaign(search);
    search->campaign =
        ledger_begin_campaign(check->ledger, &check->lineup, step.campaign, check->seconds);
  }
  struct deadline deadline = deadline_in(step.share * seconds_left(search->end));
  struct campaign_scan plan = {
      {.source = step.source, .budget = BUDGET_THOROUGH, .wants_traits = true},
      {INFINITY},
      true,
      blame_warm_runner,
      check};
  check->program->always_fresh = step.fresh;
  plan.scan.source.count = MIN(step.sure, step.source.count);
  bool able = triage_scan(check->ledger, search->campaign, plan, NULL, error);
  plan.scan.source.count = step.source.count;
  plan.scan.first = step.sure;
  plan.deadline = deadline;
  able =
      able && (is_over(check) || triage_scan(check->ledger, search->campaign, plan, NULL, error));
  check->program->always_fresh = false;
  return able;
}

static bool take_steps(struct search *search, const struct step *steps, size_t count,
                       GError **error) {
  bool able = true;
  for (size_t i = 0; able && i < count && !is_over(search->check); i++)
    able = take_step(search, steps[i], error);
  end_campaign(search);
  return able;
}

static bool replay_own_findings(struct check *check, GError **error) {
  struct campaign *campaign =
      ledger_begin_campaign(check->ledger, &check->lineup, "replay", check->seconds);
  bool able =
      replay_findings(check->ledger, campaign, (struct replay_plan){.own_only = true}, error);
  /* After an edit, what still fails may fail for another reason. */
  for (unsigned i = 0; able && i < check->ledger->groups->len; i++) {
    struct group *group = check->ledger->groups->pdata[i];
    able = group->cause || diagnose_group(check->ledger, campaign, group, error);
  }
  ledger_end_campaign(check->ledger, campaign);
  return able;
}

static bool split_known_cases(const struct check *check, GArray *small, GArray *large,
                              GError **error) {
  const struct problem *problem = check->lineup.problem;
  g_autoptr(GPtrArray) cases = strong_cases(check->ledger->store, problem, error);
  for (unsigned i = 0; cases && i < cases->len; i++) {
    const struct grid_case *c = &((struct strong_case *)cases->pdata[i])->known.c;
    g_array_append_vals(size_band_of(problem, c) == BAND_SMALL ? small : large, c, 1);
  }
  return cases;
}

static bool search_cases(struct check *check, GError **error) {
  const struct problem *problem = check->lineup.problem;
  uint64_t seed = check->ledger->settings.seed;
  g_autoptr(GArray) small = g_array_new(false, false, sizeof(struct grid_case));
  g_autoptr(GArray) large = g_array_new(false, false, sizeof(struct grid_case));
  if (!split_known_cases(check, small, large, error))
    return false;
  const struct step first[] = {
      {"small", list_source(problem, small), 0.2, .sure = SURE_SMALL_CASES},
      {"small", small_source(problem, seed), .share = 0.15},
      {"worst", worst_source(problem), 0.3, SURE_WORST_CASES, .fresh = true},
      {"limits", list_source(problem, large), .share = 0.6},
      {"limits", outermost_winners_source(problem), .share = 0.3},
  };
  const struct step last[] = {
      {"limits", outer_winners_source(problem), .share = 0.2},
      {"limits", extremes_source(problem), .share = 0.25},
      {"limits", ladder_source(problem), .share = 0.15},
      {"limits", corners_source(problem), .share = 0.2},
      {"limits", values_source(problem), .share = 0.25},
      {"random", random_source(problem, seed), .share = 1},
  };
  struct search search = {check, .end = deadline_in(check->seconds)};
  if (!take_steps(&search, first, G_N_ELEMENTS(first), error))
    return false;
  /* A part of the time goes to the sanitizer build, where there is one. */
  bool sanitizes = program_sanitizer(check->program->program, deadline_in(0)) != SANITIZER_NONE;
  struct deadline end = search.end;
  search.end = deadline_in(seconds_left(end) * (sanitizes ? 0.75 : 1));
  if (!take_steps(&search, last, G_N_ELEMENTS(last), error))
    return false;
  g_array_append_vals(small, large->data, large->len);
  return is_over(check) || !sanitizes || look_for_undefined_behaviour(check, small, end, error);
}

/* With --strict, a stored sanitizer report can be run again only by the sanitizer build. */
static bool await_sanitizer(struct check *check, GError **error) {
  struct program *program = check->program->program;
  enum sanitizer_state state =
      program_sanitizer(program, check->strict ? (struct deadline){INFINITY} : deadline_in(0));
  check->program->candidate.has_sanitized = check->strict && state == SANITIZER_READY;
  return !check->strict || state != SANITIZER_FAILED ||
         fail(error, STATUS_UNABLE, "--strict needs a sanitizer build: %s",
              program_sanitizer_failure(program));
}

bool run_check(struct check *check, GError **error) {
  struct program *program = check->program->program;
  if (program_compile_error(program))
    return true;
  bool able = await_sanitizer(check, error) && replay_own_findings(check, error) &&
              (is_over(check) || search_cases(check, error)) && annotate_findings(check, error);
  for (const char *const *warning = program_warnings(program); *warning; warning++)
    g_ptr_array_add(check->warnings, g_strdup(*warning));
  return able;
}

const char *check_verdict(const struct check *check, enum status status) {
  static const char *const verdicts[KIND_COUNT] = {[KIND_WRONG_ANSWER] = "WA",
                                                   [KIND_CRASH] = "RTE",
                                                   [KIND_TIMEOUT] = "TLE",
                                                   [KIND_MEMORY] = "MLE",
                                                   [KIND_OUTPUT] = "OLE"};
  const GPtrArray *groups = check->ledger->groups;
  if (program_compile_error(check->program->program))
    return "CE";
  if (groups->len > 0)
    return verdicts[((const struct group *)groups->pdata[0])->smallest.shrunk.outcome.kind];
  return status == STATUS_OK ? "AC" : NULL;
}

#include "fuzz/base/report_site.h"
#include "fuzz/problems/mistakes.h"
#include "fuzz/triage/known_cases.h"
#include "fuzz/triage/record.h"
#include "fuzz/triage/replay.h"
#include "fuzz/triage/shrink.h"
#include "fuzz/triage/triage.h"

struct rerun {
  struct ledger *ledger;
  struct campaign *campaign;
  bool own_only;
  char *last_group; /* of the finding before this one; a group's findings are neighbours */
  bool group_fails;
  struct past_group *past;
};

static struct candidate *candidate_named(const struct lineup *lineup, const char *name) {
  for (int i = 0; i < lineup->count; i++)
    if (g_str_equal(lineup->candidates[i]->name, name))
      return lineup->candidates[i];
  return NULL;
}

static char *version_name(const struct stored_version *version) {
  if (!version->git_commit)
    return g_strdup_printf("version %s", id_short(version->source_hash).text);
  return g_strdup_printf("version %s (commit %s)", id_short(version->source_hash).text,
                         id_short(version->git_commit).text);
}

static bool read_failure(const struct problem *problem, const struct stored_failure *stored,
                         struct failure *failure, GError **error) {
  *failure = (struct failure){.answer = stored->on.expected};
  if (!read_stored_case(problem, stored->on.input, &failure->c, error))
    return false;
  failure->outcome.has_placement =
      stored->placement &&
      problem->read_placement(&failure->c, stored->placement, &failure->outcome.placement, NULL);
  return true;
}

/* Runs one stored case in each build until it fails. A crash is best told by the sanitizers. */
static bool run_again(struct rerun *rerun, struct finding *finding, const struct failure *stored,
                      bool crashed, GError **error) {
  struct candidate *candidate = finding->candidate;
  bool both = candidate->has_sanitized;
  for (int turn = 0; turn <= both && !finding->shrunk.outcome.kind && !finding->shrunk.cut_off;
       turn++) {
    finding->shrunk = *stored;
    finding->shrunk.build = both && turn != crashed ? BUILD_SANITIZED : BUILD_PLAIN;
    if (!confirm(rerun->ledger, finding, &finding->shrunk, error))
      return false;
    if (finding->shrunk.build == BUILD_SANITIZED && finding->shrunk.outcome.kind == KIND_TIMEOUT)
      finding->shrunk.outcome.kind = KIND_NONE;
  }
  rerun->campaign->tally.compared++;
  return true;
}

static bool run_finding(struct rerun *rerun, const struct stored_finding *stored,
                        struct finding *finding, GError **error) {
  const struct problem *problem = finding->candidate->problem;
  struct failure shrunk;
  bool crashed = kind_named(stored->kind) == KIND_CRASH;
  if (!read_failure(problem, &stored->raw, &finding->raw, error) ||
      !read_failure(problem, &stored->shrunk, &shrunk, error) ||
      (stored->after && !read_stored_case(problem, stored->after, &finding->after, error)))
    return false;
  ledger_trust_answer(rerun->ledger, stored->raw.on.id, stored->raw.on.expected);
  ledger_trust_answer(rerun->ledger, stored->shrunk.on.id, stored->shrunk.on.expected);
  return run_again(rerun, finding, &shrunk, crashed, error) &&
         (finding->shrunk.outcome.kind || case_equal(&shrunk.c, &finding->raw.c) ||
          run_again(rerun, finding, &finding->raw, crashed, error));
}

static void note_past(struct rerun *rerun, const struct stored_finding *stored,
                      enum finding_status status, const struct stored_version *since,
                      bool replayed) {
  if (rerun->group_fails || (rerun->past && rerun->past->status != FINDING_FIXED))
    return;
  if (rerun->past && status == FINDING_FIXED)
    return;
  if (rerun->past) /* a group is fixed only when all its findings are */
    g_ptr_array_remove(rerun->ledger->past, rerun->past);
  rerun->past = g_new(struct past_group, 1);
  *rerun->past = (struct past_group){g_strdup(stored->version.problem),
                                     g_strdup(stored->version.candidate),
                                     g_strdup(stored->kind),
                                     version_name(since),
                                     id_short(stored->shrunk.on.id),
                                     status,
                                     replayed};
  g_ptr_array_add(rerun->ledger->past, rerun->past);
}

static void note_failing(struct rerun *rerun, const struct stored_finding *stored,
                         const struct finding *finding, enum finding_status status,
                         const struct stored_version *since) {
  if (rerun->past)
    g_ptr_array_remove(rerun->ledger->past, g_steal_pointer(&rerun->past));
  rerun->group_fails = true;
  struct group *group = ledger_add(rerun->ledger, finding, rerun->campaign->engine);
  if (!group->since || status > group->status) {
    g_free(group->since);
    group->since = version_name(since);
    group->status = status;
  }
  /* A cause was found for one version, and says nothing of the next. */
  const struct mistake *mistake = mistake_named(finding->candidate->problem, stored->cause);
  if (mistake && !group->cause &&
      g_str_equal(stored->version.source_hash, finding->candidate->source_hash.text)) {
    group->cause = g_strdup(mistake->name);
    group->explanation = g_strdup(mistake->sentence);
  }
  mute_if_full(group);
}

static void enter_group(struct rerun *rerun, const struct stored_finding *stored) {
  char *group = g_strjoin("\n", stored->version.candidate, stored->kind,
                          stored->site ? stored->site : "", stored->cause, NULL);
  if (g_strcmp0(group, rerun->last_group) != 0) {
    rerun->group_fails = false;
    rerun->past = NULL;
  }
  g_free(rerun->last_group);
  rerun->last_group = group;
}

static bool visit_finding(void *context, const struct stored_finding *stored, GError **error) {
  struct rerun *rerun = context;
  struct ledger *ledger = rerun->ledger;
  struct finding finding = {
      .candidate = candidate_named(rerun->campaign->lineup, stored->version.candidate)};
  if (!finding.candidate && rerun->own_only)
    return true;
  enter_group(rerun, stored);
  /* Only a sanitizer build can say whether a sanitizer's finding is fixed. */
  g_autofree char *report = stored->detail ? sanitizer_summary(stored->detail) : NULL;
  if (!finding.candidate || (report && !finding.candidate->has_sanitized)) {
    note_past(rerun, stored, stored->status, &stored->since, false);
    return true;
  }
  if (!run_finding(rerun, stored, &finding, error) || interrupted())
    return false;

  if (finding.shrunk.cut_off) { /* the case that must run first is what fails now */
    enum triage_result ignored;
    note_past(rerun, stored, stored->status, &stored->since, false);
    return triage(ledger, rerun->campaign, &(struct suspect){finding.after, .certain = true},
                  &ignored, error);
  }

  struct stored_replay result = {version_of(finding.candidate),
                                 .passed = !finding.shrunk.outcome.kind};
  if (!ledger->store_error)
    store_add_replay(ledger->store, stored->id, &result, &ledger->store_error);
  enum finding_status status = result.passed                    ? FINDING_FIXED
                               : stored->status == FINDING_OPEN ? FINDING_OPEN
                                                                : FINDING_REGRESSED;
  const struct stored_version *since = status == stored->status ? &stored->since : &result.version;
  if (result.passed)
    note_past(rerun, stored, status, since, true);
  else
    note_failing(rerun, stored, &finding, status, since);
  return true;
}

bool replay_findings(struct ledger *ledger, struct campaign *campaign, struct replay_plan plan,
                     GError **error) {
  struct rerun rerun = {.ledger = ledger, .campaign = campaign, .own_only = plan.own_only};
  struct finding_filter filter = {campaign->lineup->problem->name, .case_id = plan.only};
  double began = wall_seconds();
  bool able = store_each_finding(ledger->store, filter, visit_finding, &rerun, error);
  campaign->seconds += wall_seconds() - began;
  g_free(rerun.last_group);
  return able;
}

#include "fuzz/triage/cause.h"

#include "fuzz/diagnose/diagnose.h"

static bool symptom_of(const struct finding *finding, struct symptom *symptom) {
  const struct outcome *outcome = &finding->shrunk.outcome;
  gint64 got;
  if ((outcome->kind != KIND_WRONG_ANSWER && outcome->kind != KIND_WRONG_SCORE) ||
      finding->after.rows ||
      !g_ascii_string_to_signed(outcome->evidence.got, 10, INT_MIN, INT_MAX, &got, NULL))
    return false;
  *symptom = (struct symptom){&finding->shrunk.c,
                              outcome->kind == KIND_WRONG_SCORE ? &outcome->placement : NULL,
                              (int)got, finding->shrunk.build};
  return true;
}

bool diagnose_group(struct ledger *ledger, const struct campaign *campaign, struct group *group,
                    GError **error) {
  struct symptom symptom;
  struct diagnosis diagnosis = {0};
  if (symptom_of(&group->smallest, &symptom) &&
      !diagnose_symptom(group->smallest.candidate, &symptom, &diagnosis, error))
    return false;
  g_free(group->cause);
  g_free(group->explanation);
  group->cause = diagnosis.mistake ? g_strdup(diagnosis.mistake->name) : NULL;
  group->explanation = diagnosis.explanation;
  if (group->cause)
    ledger_store(ledger, campaign, &group->smallest, group->cause);
  return true;
}

const char *cause_of(const struct group *group, const struct finding *finding) {
  const struct problem *problem = finding->candidate->problem;
  const struct mistake *mistake = mistake_named(problem, group->cause);
  struct symptom symptom;
  return mistake && symptom_of(finding, &symptom) && mistake_explains(problem, mistake, &symptom)
             ? group->cause
             : NULL;
}

#include "fuzz/triage/record.h"

#include "fuzz/triage/cause.h"
#include "fuzz/triage/shrink.h"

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

bool record_finding(struct ledger *ledger, const struct campaign *campaign, struct finding *finding,
                    bool *stands, GError **error) {
  struct group *group = ledger_group(ledger, finding->candidate, &finding->shrunk.outcome);
  if (group &&
      (group->stored >= STORED_PER_GROUP || finding->shrunk.outcome.kind == KIND_TIMEOUT)) {
    group->count++;
    *stands = true;
    return true;
  }
  double found_after = wall_seconds() - ledger->began;
  if (!obtain_answer(ledger, finding, error))
    return false;
  if (!finding->shrunk.outcome.kind)
    return true;
  *stands = true;
  finding->raw = finding->shrunk;
  ledger_store(ledger, campaign, finding, NULL);

  bool shrunk = shrink(ledger, finding, group ? SHRINK_QUICKLY : SHRINK_FULLY, error);
  group = ledger_add(ledger, finding, campaign->engine);
  if (group->stored == 1)
    group->found_after = found_after;
  ledger_store(ledger, campaign, finding, cause_of(group, finding));
  mute_if_full(group);
  bool needs_diagnosis = group->stored == 1 || (group->cause && !cause_of(group, &group->smallest));
  return shrunk && (!needs_diagnosis || diagnose_group(ledger, campaign, group, error));
}

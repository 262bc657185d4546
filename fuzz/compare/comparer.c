#include "fuzz/compare/comparer.h"

#include "fuzz/base/clock.h"

static bool run(struct candidate *candidate, const struct request *request,
                struct response *response, GError **error) {
  response->cut_off = false;
  response->failure = KIND_NONE;
  return candidate->run(candidate, request, response, error);
}

bool try_candidate(struct candidate *candidate, const struct trial *trial, struct outcome *outcome,
                   bool *cut_off, GError **error) {
  struct response response;
  if (!run(candidate, &trial->request, &response, error))
    return false;
  if (cut_off)
    *cut_off = response.cut_off;
  outcome->kind = KIND_NONE;
  if (response.cut_off)
    return true;
  struct referee referee;
  referee_begin(&referee, candidate->problem, trial->request.input, trial->budget);
  referee.known_answer = trial->answer ? *trial->answer : -1;
  referee_judge(&referee, candidate, &response, trial->also, outcome);
  referee_end(&referee);
  return true;
}

static enum agreement disagree(struct comparer *comparer, enum kind kind) {
  comparer->slot->failure = kind;
  return DISAGREED;
}

static enum agreement run_lineup(struct comparer *comparer, struct referee *referee,
                                 GError **error) {
  struct request request = {referee->c, .build = comparer->build, .seconds = comparer->seconds};
  struct response response;
  struct outcome outcome;
  enum agreement agreement = AGREED;
  for (int i = 0; i < comparer->lineup->count; i++) {
    struct candidate *candidate = comparer->lineup->candidates[i];
    if (!run(candidate, &request, &response, error))
      return NOT_COMPARED;
    if (response.cut_off)
      return CUT_OFF;
    referee_judge(referee, candidate, &response, NULL, &outcome);
    if (outcome.kind && !(comparer->slot->muted_kinds[i] >> outcome.kind & 1))
      return disagree(comparer, outcome.kind);
    if (outcome.kind) {
      comparer->slot->tally.muted[i][outcome.kind]++;
      agreement = FAILED_AS_KNOWN;
    }
  }
  /* The first level was the screen, and passed before a later one made the oracle look closer. */
  bool screen_caught = referee->screen_wrong && comparer->lineup->candidates[0]->built_in;
  return agreement == AGREED && screen_caught ? disagree(comparer, KIND_WRONG_SCORE) : agreement;
}

static void count_case(struct comparer *comparer, const struct referee *referee, bool agreed) {
  struct tally *tally = &comparer->slot->tally;
  enum size_band band = size_band_of(referee->problem, referee->c);
  /* A case that fails goes on to the oracle, whatever saw it first. */
  (referee->oracle_spoke || !agreed) ? tally->compared++ : tally->screened++;
  tally->placements += (uint64_t)referee->plays;
  tally->band_cases[band]++;
  tally->band_seconds[band] += wall_seconds() - comparer->slot->busy_since;
  comparer->answer = referee->answer;
  if (comparer->wants_traits && referee->settled) {
    features_of(referee->problem, &referee->traits, &comparer->features);
    features_add(&tally->features, &comparer->features);
  }
}

enum agreement compare_next_case(struct comparer *comparer, GError **error) {
  struct slot *slot = comparer->slot;
  struct referee referee;
  referee_begin(&referee, comparer->lineup->problem, slot_next_case(slot), comparer->budget);
  referee.wants_traits = comparer->wants_traits;
  slot_begin_case(slot);
  enum agreement agreement = run_lineup(comparer, &referee, error);
  if (agreement != CUT_OFF && agreement != NOT_COMPARED)
    count_case(comparer, &referee, agreement != DISAGREED);
  referee_end(&referee);
  if (agreement != DISAGREED)
    slot->busy_since = 0;
  return agreement;
}

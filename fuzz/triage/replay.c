#include "fuzz/triage/replay.h"

#include "fuzz/base/text.h"
#include "fuzz/triage/known_cases.h"
#include "fuzz/triage/triage.h"

enum { BATCH = 4000 }; /* 10 MB */

struct replayer {
  struct ledger *ledger;
  struct campaign *campaign;
  struct replay_plan plan;
  GArray *batch; /* struct known_case */
  uint64_t shipped, stored;
  bool complete;
};

static const struct known_case *known_at(const struct source *source, uint64_t index) {
  return &g_array_index((const GArray *)source->data, struct known_case, index);
}

static bool make_known(const struct source *source, uint64_t index, struct grid_case *c) {
  *c = known_at(source, index)->c;
  return true;
}

static bool gives_known_answer(const struct source *source, uint64_t index,
                               const struct grid_case *c G_GNUC_UNUSED, int answer,
                               int previous G_GNUC_UNUSED) {
  return answer == known_at(source, index)->answer;
}

/* Returns whether the oracle contradicts the recorded answer. */
static bool dispute(struct replayer *replayer, const struct known_case *known) {
  const struct problem *problem = replayer->campaign->lineup->problem;
  int answer = oracle_answer(problem, &known->c, NULL);
  if (answer == known->answer)
    return false;
  g_autofree char *sentence =
      g_strdup_printf("the %s %s case %s has the answer %d, but the oracle gives %d",
                      known->shipped ? "shipped" : "stored", problem->name,
                      id_short(known->id.text).text, known->answer, answer);
  if (!g_ptr_array_find_with_equal_func(replayer->ledger->disputes, sentence, g_str_equal, NULL))
    g_ptr_array_add(replayer->ledger->disputes, g_steal_pointer(&sentence));
  return true;
}

/* The candidate agrees with the oracle, so perhaps it is the recorded answer that is wrong. */
static bool blame_record(void *context, const struct suspect *suspect) {
  struct replayer *replayer = context;
  bool blamed = false;
  for (unsigned i = 0; i < replayer->batch->len; i++) {
    const struct known_case *known = &g_array_index(replayer->batch, struct known_case, i);
    blamed |= case_equal(&known->c, &suspect->c) && dispute(replayer, known);
  }
  return blamed;
}

static bool should_stop(const struct replayer *replayer) {
  return !replayer->complete ||
         (replayer->plan.stop_on_finding && replayer->ledger->groups->len > 0);
}

static bool run_batch(struct replayer *replayer, GError **error) {
  struct campaign *campaign = replayer->campaign;
  struct campaign_scan plan = {
      .scan = {.source = {campaign->lineup->problem, replayer->batch->len, make_known,
                          gives_known_answer, .data = replayer->batch},
               .budget = BUDGET_CAMPAIGN,
               .wants_traits = true},
      .deadline = replayer->plan.deadline,
      .stop_on_finding = replayer->plan.stop_on_finding,
      .excuse = blame_record,
      .context = replayer,
  };
  bool able = triage_scan_builds(replayer->ledger, campaign, plan, &replayer->complete, error);
  g_array_set_size(replayer->batch, 0);
  return able && !should_stop(replayer);
}

static bool add_case(void *context, const struct known_case *known, GError **error) {
  struct replayer *replayer = context;
  if (replayer->plan.only && !g_str_equal(replayer->plan.only, known->id.text))
    return true;
  known->shipped ? replayer->shipped++ : replayer->stored++;
  if (replayer->plan.ask_oracle)
    dispute(replayer, known);
  if (!g_hash_table_contains(replayer->ledger->failed, known->id.text))
    g_array_append_vals(replayer->batch, known, 1);
  return !interrupted() && (replayer->batch->len < BATCH || run_batch(replayer, error));
}

static bool replay_cases(struct replayer *replayer, GError **error) {
  g_autoptr(GError) failure = NULL;
  if (!should_stop(replayer) &&
      each_known_case(replayer->ledger->store, replayer->campaign->lineup->problem, add_case,
                      replayer, &failure) &&
      !should_stop(replayer))
    run_batch(replayer, &failure);
  if (!should_stop(replayer))
    replayer->campaign->coverage =
        g_strdup_printf("%s shipped, %s stored", with_commas(replayer->shipped).text,
                        with_commas(replayer->stored).text);
  else if (replayer->ledger->groups->len == 0)
    replayer->campaign->coverage = g_strdup("out of time");
  return !failure || fail(error, error_status(failure), "%s", failure->message);
}

bool replay(struct ledger *ledger, const struct lineup *lineup, struct replay_plan plan,
            GError **error) {
  g_autoptr(GArray) batch = g_array_new(false, false, sizeof(struct known_case));
  struct campaign *campaign = ledger_begin_campaign(ledger, lineup, "replay", 0);
  struct replayer replayer = {ledger, campaign, plan, batch, .complete = true};
  bool able = replay_findings(ledger, campaign, plan, error) && replay_cases(&replayer, error);
  ledger_end_campaign(ledger, campaign);
  return able;
}

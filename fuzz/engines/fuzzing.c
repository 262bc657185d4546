#include "fuzz/engines/fuzzing.h"

#include "fuzz/engines/shift.h"

#include <math.h>

/* Engines start anew after the longest shift, which bounds their memory and their queues. */
static const double LONGEST_SHIFT = 120, LONGEST_START = 30;
enum { MAX_CAMPAIGNS = ENGINE_COUNT * PROBLEM_COUNT, MIN_CASES = 20 };

struct schedule {
  struct crew crew;
  struct fuzzing plan;
  int count;
  struct campaign *campaigns[MAX_CAMPAIGNS];
  const struct engine *engines[MAX_CAMPAIGNS];
  int jobs;
  struct shift *shifts; /* one per job */
};

static bool should_stop(const struct schedule *schedule) {
  return interrupted() ||
         (schedule->plan.stop_on_finding && schedule->crew.ledger->groups->len > 0);
}

/* A slow start must not cost an engine its turn. One that dies at each start has made its point. */
static bool all_under_way(const struct schedule *schedule) {
  for (int job = 0; job < schedule->jobs; job++) {
    const struct shift *shift = &schedule->shifts[job];
    if (shift->pid && shift->starts == 1 && tally_cases(&shift->slot->tally) < MIN_CASES &&
        tally_cases(&shift->campaign->tally) == 0 && schedule->crew.ledger->groups->len == 0)
      return false;
  }
  return true;
}

static void note_progress(struct schedule *schedule, double seconds) {
  struct tally all = {0};
  g_autoptr(GString) doing = g_string_new(NULL);
  for (int i = 0; i < schedule->count; i++) {
    struct campaign *campaign = schedule->campaigns[i];
    struct tally so_far = {0};
    bool running = false;
    for (int job = 0; job < schedule->jobs; job++)
      if (schedule->shifts[job].campaign == campaign && schedule->shifts[job].pid) {
        tally_add(&so_far, &schedule->shifts[job].slot->tally);
        running = true;
      }
    if (!running)
      continue;
    ledger_note_progress(campaign, campaign->seconds + seconds, &so_far);
    tally_add(&all, &so_far);
    g_string_append_printf(doing, "%s%s %s", doing->len ? ", " : "",
                           campaign->lineup->problem->name, campaign->engine);
  }
  ledger_show_progress(schedule->crew.ledger, doing->str, &all);
}

static bool any_running(const struct schedule *schedule) {
  for (int job = 0; job < schedule->jobs; job++)
    if (schedule->shifts[job].pid)
      return true;
  return false;
}

static bool watch(struct schedule *schedule, double began, struct deadline end, GError **error) {
  while (!should_stop(schedule) && any_running(schedule) &&
         (!deadline_passed(end) ||
          (!all_under_way(schedule) && wall_seconds() < began + LONGEST_START))) {
    bool restarted = false;
    for (int job = 0; job < schedule->jobs && !should_stop(schedule); job++) {
      int starts = schedule->shifts[job].starts;
      if (!shift_tend(&schedule->crew, &schedule->shifts[job], error))
        return false;
      restarted |= schedule->shifts[job].starts != starts;
    }
    note_progress(schedule, wall_seconds() - began);
    sleep_seconds(restarted ? 0.001 : 0.01);
  }
  return true;
}

/* Every core gets the next campaign in turn. */
static bool run_round(struct schedule *schedule, int round, struct deadline end, GError **error) {
  const struct ledger_settings *settings = &schedule->crew.ledger->settings;
  double began = wall_seconds();
  for (int job = 0; job < schedule->jobs; job++) {
    int turn = round * schedule->jobs + job, i = turn % schedule->count;
    schedule->shifts[job] =
        (struct shift){schedule->engines[i], schedule->campaigns[i], settings->seed,
                       (uint64_t)(turn / schedule->count), .shard = settings->shard};
    shift_begin(&schedule->crew, &schedule->shifts[job]);
  }
  bool able = watch(schedule, began, end, error);
  for (int job = 0; job < schedule->jobs; job++)
    able &= shift_interrupt(&schedule->crew, &schedule->shifts[job], able ? error : NULL);
  for (int job = 0; job < MIN(schedule->jobs, schedule->count); job++)
    schedule->shifts[job].campaign->seconds += wall_seconds() - began;
  for (int job = 0; job < schedule->jobs; job++)
    able &= shift_end(&schedule->crew, &schedule->shifts[job], able ? error : NULL);
  return able;
}

static bool any_failed(const struct schedule *schedule) {
  for (int i = 0; i < schedule->count; i++)
    if (schedule->campaigns[i]->failure)
      return true;
  return false;
}

static bool run_rounds(struct schedule *schedule, GError **error) {
  struct deadline end = deadline_in(schedule->plan.seconds);
  int least = (schedule->count + schedule->jobs - 1) / schedule->jobs;
  int rounds = least * (int)ceil(schedule->plan.seconds / least / LONGEST_SHIFT);
  for (int round = 0; round < rounds && !should_stop(schedule); round++) {
    /* Triage can use up the time. Without a finding, each engine must still have its turn. */
    bool enough = round >= least || schedule->crew.ledger->groups->len > 0;
    if (enough && (deadline_passed(end) || (round >= least && any_failed(schedule))))
      break;
    if (!run_round(schedule, round, deadline_in(seconds_left(end) / (rounds - round)), error))
      return false;
  }
  return true;
}

bool run_fuzzing(struct ledger *ledger, struct fuzzing plan, GError **error) {
  g_autofree struct shift *shifts = g_new0(struct shift, (size_t)ledger->settings.jobs);
  struct schedule schedule = {
      {ledger, .use_corpus = plan.use_corpus, .stop_on_finding = plan.stop_on_finding},
      plan,
      .jobs = ledger->settings.jobs,
      .shifts = shifts};
  for (int e = 0; e < ENGINE_COUNT; e++)
    for (int p = 0; plan.engines >> e & 1 && p < plan.lineup_count; p++) {
      schedule.engines[schedule.count] = engines[e];
      schedule.campaigns[schedule.count++] =
          ledger_begin_campaign(ledger, &plan.lineups[p], engines[e]->name, plan.seconds);
    }
  bool able = true;
  for (int p = 0; able && p < plan.lineup_count; p++)
    able = recover_shifts(&schedule.crew, schedule.campaigns[p], error);
  able = able && run_rounds(&schedule, error);
  for (int i = 0; i < schedule.count; i++) {
    struct campaign *campaign = schedule.campaigns[i];
    if (!campaign->failure && tally_cases(&campaign->tally) == 0 && ledger->groups->len == 0 &&
        !interrupted())
      campaign->failure = g_strdup("it compared no case");
    ledger_end_campaign(ledger, campaign);
  }
  return able;
}

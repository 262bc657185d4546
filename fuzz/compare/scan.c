#include "fuzz/compare/scan.h"

#include "fuzz/base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

enum { LONGEST_OVERTIME = 10 };

struct lane {
  struct scan scan;
  struct slot *slot;
  pid_t pid; /* 0 when not running */
};

/* Parts take two numbers at a time, so that a case and its variant stay together. */
static uint64_t index_at(const struct scan *scan, uint64_t position) {
  return scan->first + (position / 2 * MAX(scan->part.count, 1) + scan->part.index) * 2 +
         position % 2;
}

/* Compares until a case disagrees, the source ends, or about `seconds` have passed. */
static enum agreement compare_some(const struct scan *scan, struct slot *slot, double seconds,
                                   GError **error) {
  const struct source *source = &scan->source;
  struct comparer comparer = {
      scan->lineup, slot, scan->build, scan->budget, scan->wants_traits, .seconds = scan->patience};
  struct deadline pause = deadline_in(seconds);
  enum agreement before = CUT_OFF;
  for (uint64_t index; (index = index_at(scan, slot->position)) < source->count;) {
    if (slot->position % 2 == 0 && seconds > 0 && deadline_passed(pause))
      return AGREED;
    slot->position++;
    const struct grid_case *c = slot_next_case(slot);
    if (!source->make(source, index, slot_next_case(slot)))
      continue;
    int previous = comparer.answer;
    enum agreement agreement = compare_next_case(&comparer, error);
    if (agreement != AGREED && agreement != FAILED_AS_KNOWN)
      return agreement;
    if (source->allows && agreement == AGREED && (index % 2 == 0 || before == AGREED) &&
        !source->allows(source, index, c, comparer.answer, previous)) {
      slot->busy_since = wall_seconds();
      slot->failure = KIND_WRONG_ANSWER;
      slot->broke_fact = true;
      return DISAGREED;
    }
    before = agreement;
  }
  slot->finished = true;
  return AGREED;
}

static void be_scanner(const struct scan *scan, struct slot *slot) {
  g_autoptr(GError) error = NULL;
  int complaints = dup(STDERR_FILENO), null = open("/dev/null", O_RDWR);
  for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
    dup2(null, fd);
  for (int i = 0; scan->build == BUILD_PLAIN && !error && i < scan->lineup->count; i++)
    scan->lineup->candidates[i]->move_in(scan->lineup->candidates[i], &error);
  if (!error)
    compare_some(scan, slot, 0, &error);
  if (error)
    dprintf(complaints, "gridcheck: %s\n", error->message);
  _exit(error ? STATUS_UNABLE : STATUS_OK);
}

pid_t scan_start(const struct scan *scan, struct slot *slot, GError **error) {
  slot_mute(slot, scan->lineup);
  pid_t pid = process_fork(0);
  if (pid == 0)
    be_scanner(scan, slot);
  if (pid < 0)
    set_error(error, STATUS_UNABLE, "cannot start a process: %s", g_strerror(errno));
  return pid;
}

static enum next_step pass_on_suspect(struct lane *lane, bool died, struct scan_listener listener,
                                      GError **error) {
  struct suspect suspect;
  if (slot_take_suspect(lane->slot, lane->scan.lineup->problem, died, &suspect))
    return listener.suspect(listener.context, &suspect, error);
  if (!died || lane->slot->finished)
    return GO_ON;
  set_error(error, STATUS_UNABLE, "a process that compares %s cases died between two of them",
            lane->scan.lineup->problem->name);
  return GIVE_UP;
}

/* Deals with the death or the hang of a lane's process. */
static enum next_step tend(struct lane *lane, double patience, struct scan_listener listener,
                           GError **error) {
  int status;
  if (!lane->pid)
    return GO_ON;
  bool died = process_ended(lane->pid, &status);
  if (!died && !slot_overdue(lane->slot, patience))
    return GO_ON;
  if (!died)
    process_kill(lane->pid);
  lane->pid = 0;
  return pass_on_suspect(lane, died, listener, error);
}

static enum next_step step_in_child(struct lane *lane, struct scan_listener listener,
                                    GError **error) {
  if (!lane->pid && (lane->pid = scan_start(&lane->scan, lane->slot, error)) < 0) {
    lane->pid = 0;
    return GIVE_UP;
  }
  return tend(lane, lane->scan.patience > 0 ? lane->scan.patience : USUAL_PATIENCE, listener,
              error);
}

/* For a candidate that is a process of its own already, and so cannot take us down. */
static enum next_step step_here(struct lane *lane, double seconds, struct scan_listener listener,
                                GError **error) {
  slot_mute(lane->slot, lane->scan.lineup);
  enum agreement agreement = compare_some(&lane->scan, lane->slot, seconds, error);
  if (agreement == DISAGREED)
    return pass_on_suspect(lane, false, listener, error);
  return agreement == AGREED ? GO_ON : agreement == CUT_OFF ? STOP : GIVE_UP;
}

static void sum_up(const struct lane *lanes, int count, struct scan_result *result) {
  *result = (struct scan_result){.complete = true};
  for (int i = 0; i < count; i++) {
    tally_add(&result->tally, &lanes[i].slot->tally);
    result->complete &= lanes[i].slot->finished;
  }
}

static enum next_step run_lanes(struct lane *lanes, int count, struct deadline deadline,
                                struct scan_listener listener, GError **error) {
  bool here = !lanes->scan.lineup->candidates[0]->move_in;
  enum next_step step = GO_ON;
  struct scan_result so_far = {0};
  struct deadline last_call = {deadline.at + LONGEST_OVERTIME};
  while (step == GO_ON && !so_far.complete && !interrupted() &&
         (!deadline_passed(deadline) ||
          (tally_cases(&so_far.tally) < lanes->scan.least && !deadline_passed(last_call)))) {
    for (int i = 0; step == GO_ON && i < count; i++)
      if (!lanes[i].slot->finished)
        step =
            here ? step_here(&lanes[i], CLAMP(seconds_left(deadline), 1e-4, 0.05), listener, error)
                 : step_in_child(&lanes[i], listener, error);
    if (!here)
      sleep_seconds(0.001);
    sum_up(lanes, count, &so_far);
    if (listener.tick)
      listener.tick(listener.context, &so_far.tally);
  }
  for (int i = 0; step == GO_ON && i < count; i++)
    step = tend(&lanes[i], LAST_PATIENCE, listener, error);
  return step;
}

bool scan_run(const struct scan *scan, struct deadline deadline, struct scan_listener listener,
              struct scan_result *result, GError **error) {
  int count = scan->lineup->candidates[0]->move_in ? MAX(scan->jobs, 1) : 1, made = 0;
  struct lane *lanes = g_new0(struct lane, (size_t)count);
  uint64_t parts = MAX(scan->part.count, 1);
  for (; made < count && (lanes[made].slot = slot_new(NULL, error)); made++) {
    lanes[made].scan = *scan;
    lanes[made].scan.part =
        (struct part){scan->part.index + parts * (uint64_t)made, parts * (uint64_t)count};
  }
  bool able = made == count && run_lanes(lanes, count, deadline, listener, error) != GIVE_UP;
  for (int i = 0; i < made; i++)
    if (lanes[i].pid)
      process_kill(lanes[i].pid);
  sum_up(lanes, made, result);
  for (int i = 0; i < made; i++)
    slot_free(lanes[i].slot);
  g_free(lanes);
  return able;
}

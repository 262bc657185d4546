#include "fuzz/engines/shift.h"

#include "fuzz/base/files.h"
#include "fuzz/base/process.h"
#include "fuzz/engines/pool.h"
#include "fuzz/search/codec.h"
#include "fuzz/triage/triage.h"

#include <signal.h>
#include <unistd.h>

static const double GRACE = 2, LAST_HARVEST = 1;
enum { LOG_TAIL = 600, SEARCH_PER_TRIAGE = 3 };

static const struct problem *problem_of(const struct shift *shift) {
  return shift->campaign->lineup->problem;
}

static bool has_findings(const struct ledger *ledger, const struct lineup *lineup, enum kind kind) {
  for (unsigned i = 0; i < ledger->groups->len; i++) {
    const struct finding *finding = &((struct group *)ledger->groups->pdata[i])->smallest;
    if (finding->candidate->problem == lineup->problem &&
        (!kind || finding->shrunk.outcome.kind == kind))
      return true;
  }
  return false;
}

/* Finding where a crash is takes a thousand times as long as a case. Once one is known, later ones
 * get a share of the time, so that the search for other faults goes on. */
static bool look_into(struct crew *crew, struct campaign *campaign, const struct suspect *suspect,
                      GError **error) {
  bool may_be_repeat =
      !suspect->mismatch && has_findings(crew->ledger, campaign->lineup, KIND_CRASH);
  double began = wall_seconds();
  if ((may_be_repeat && began < crew->next_crash) ||
      (crew->stop_on_finding && crew->ledger->groups->len > 0))
    return true;
  enum triage_result result;
  if (!triage(crew->ledger, campaign, suspect, &result, error))
    return false;
  if (result == UNREPRODUCED)
    note_unreproduced(crew->ledger, campaign, suspect);
  /* Too slow for the engine, it has now been compared here. */
  campaign->tally.compared += result == CLEARED;
  if (may_be_repeat)
    crew->next_crash = wall_seconds() + SEARCH_PER_TRIAGE * MIN(wall_seconds() - began, 0.5);
  return true;
}

/* The case lies on disk until it is in the database, and never seeds the engine again. */
static bool handle(struct crew *crew, struct shift *shift, const struct suspect *suspect,
                   GError **error) {
  g_autofree char *saved = shift_folder_path(&shift->folder, SHIFT_SAVED);
  g_autofree char *seeds = shift_folder_path(&shift->folder, SHIFT_SEEDS);
  case_save(problem_of(shift), &suspect->c, saved, NULL);
  case_unsave(problem_of(shift), &suspect->c, seeds);
  bool able = look_into(crew, shift->campaign, suspect, error);
  if (able)
    case_unsave(problem_of(shift), &suspect->c, saved);
  return able;
}

/* Triages and removes saved cases. Past `deadline` the rest are dropped, if there is a finding. */
static bool harvest(struct crew *crew, struct campaign *campaign, GPtrArray *files, bool certain,
                    struct deadline deadline, GError **error) {
  g_autoptr(GPtrArray) paths = files;
  for (unsigned i = 0; i < paths->len; i++) {
    struct suspect suspect = {.certain = certain};
    if (deadline_passed(deadline) && has_findings(crew->ledger, campaign->lineup, KIND_NONE))
      break;
    if (case_load(campaign->lineup->problem, paths->pdata[i], &suspect.c) &&
        !look_into(crew, campaign, &suspect, error))
      return false;
    unlink(paths->pdata[i]);
  }
  return true;
}

static bool harvest_all(struct crew *crew, struct campaign *campaign,
                        const struct shift_folder *folder, bool certain, GError **error) {
  struct deadline deadline = deadline_in(LAST_HARVEST);
  return harvest(crew, campaign, shift_folder_crashes(folder), certain, deadline, error) &&
         harvest(crew, campaign, shift_folder_hangs(folder), false, deadline, error);
}

static void give_up(struct shift *shift, char *why) {
  if (shift->campaign->failure)
    g_free(why);
  else
    shift->campaign->failure = why;
}

static void start_engine(struct shift *shift) {
  g_autoptr(GError) error = NULL;
  slot_mute(shift->slot, shift->campaign->lineup);
  shift->pid = shift->engine->start(shift, &error);
  shift->starts++;
  if (shift->pid < 0) {
    shift->pid = 0;
    give_up(shift, g_strdup(error->message));
  }
}

static bool sow(struct crew *crew, struct shift *shift, GError **error) {
  if (!shift->engine->queue)
    return true;
  g_autofree char *seeds = shift_folder_path(&shift->folder, SHIFT_SEEDS);
  g_autofree char *queue = shift_folder_path(&shift->folder, shift->engine->queue);
  struct rng rng = {shift_seed(shift)};
  return make_folder(queue, error) &&
         write_seeds(problem_of(shift), crew->use_corpus ? crew->ledger->store : NULL, &rng, seeds,
                     error);
}

void shift_begin(struct crew *crew, struct shift *shift) {
  g_autoptr(GError) error = NULL;
  shift->slot_fd = -1;
  if ((shift->slot = slot_new(shift->engine->queue ? &shift->slot_fd : NULL, &error)) &&
      shift_folder_make(&shift->folder, shift->campaign->lineup, &error) &&
      sow(crew, shift, &error))
    start_engine(shift);
  else
    give_up(shift, g_strdup(error->message));
}

static char *describe_death(const struct shift *shift, int status) {
  g_autofree char *path = shift_folder_path(&shift->folder, SHIFT_LOG);
  g_autofree char *log = read_tail(path, LOG_TAIL);
  g_autofree char *ending = describe_wait_status(status);
  g_autoptr(GRegex) escapes = g_regex_new("\\e[[(][0-9;?]*[A-Za-z]|\\x0f", G_REGEX_RAW, 0, NULL);
  g_autofree char *plain = g_regex_replace_literal(escapes, log, -1, 0, "", 0, NULL);
  return g_strchomp(g_strdup_printf("it ended with %s\n%s", ending, g_strstrip(plain)));
}

static bool take_casualty(struct crew *crew, struct shift *shift, GError **error) {
  if (!shift->slot->has_casualty)
    return true;
  struct suspect suspect = shift->slot->casualty;
  shift->slot->has_casualty = false;
  /* AFL++ does not tell the next process why the last one died, but it saves the case. */
  return !case_valid(problem_of(shift), &suspect.c, NULL) || handle(crew, shift, &suspect, error);
}

/* After the process has ended: the case that it was on, and any that it left behind. */
static bool collect(struct crew *crew, struct shift *shift, bool died, bool overdue,
                    GError **error) {
  struct suspect suspect;
  bool failed = shift->slot->failure;
  shift->pid = 0;
  bool on_a_case = slot_take_suspect(shift->slot, problem_of(shift), died, &suspect) &&
                   (died || overdue || failed);
  /* An engine that dies between cases saves one that need not be to blame. */
  bool saved_are_certain = on_a_case || shift->slot->has_casualty || !died;
  return (!on_a_case || handle(crew, shift, &suspect, error)) &&
         take_casualty(crew, shift, error) &&
         harvest_all(crew, shift->campaign, &shift->folder, saved_are_certain, error);
}

bool shift_tend(struct crew *crew, struct shift *shift, GError **error) {
  if (!shift->pid)
    return true;
  int status = 0;
  bool died = process_ended(shift->pid, &status);
  bool overdue = shift->engine->patience > 0 && slot_overdue(shift->slot, shift->engine->patience);
  slot_mute(shift->slot, shift->campaign->lineup);
  if (!died && !overdue)
    return take_casualty(crew, shift, error);
  if (!died)
    process_kill(shift->pid);
  if (!collect(crew, shift, died, overdue, error))
    return false;
  /* Only a finding, or a slow case, excuses the end of an engine. */
  bool excused = !died || has_findings(crew->ledger, shift->campaign->lineup, KIND_NONE);
  if (!excused)
    give_up(shift, describe_death(shift, status));
  else if (!interrupted())
    start_engine(shift);
  return true;
}

bool shift_interrupt(struct crew *crew, struct shift *shift, GError **error) {
  bool able = shift_tend(crew, shift, error);
  shift->was_overdue = shift->pid && slot_overdue(shift->slot, LAST_PATIENCE);
  if (shift->pid)
    kill(shift->pid, SIGINT);
  return able;
}

bool shift_end(struct crew *crew, struct shift *shift, GError **error) {
  int status;
  bool able = true, ended = !shift->pid;
  for (double until = wall_seconds() + GRACE; !ended && wall_seconds() < until;)
    if (!(ended = process_ended(shift->pid, &status)))
      sleep_seconds(0.002);
  if (!ended)
    process_kill(shift->pid);
  if (shift->slot && shift->folder.path) {
    able = collect(crew, shift, false, shift->was_overdue, error);
    tally_add(&shift->campaign->tally, &shift->slot->tally);
  }
  if (shift->folder.path && shift->engine->queue) {
    g_autofree char *queue = shift_folder_path(&shift->folder, shift->engine->queue);
    pool_add(problem_of(shift), queue);
  }
  shift_folder_close(&shift->folder, !able);
  g_clear_pointer(&shift->slot, slot_free);
  if (shift->slot_fd >= 0)
    close(shift->slot_fd);
  return able;
}

bool recover_shifts(struct crew *crew, struct campaign *campaign, GError **error) {
  bool able = true;
  /* The solver may have been corrected since, so these need not fail again. */
  for (struct shift_folder folder;
       able && !interrupted() && shift_folder_adopt(&folder, campaign->lineup);) {
    able = harvest_all(crew, campaign, &folder, false, error);
    shift_folder_close(&folder, !able || interrupted());
  }
  return able;
}

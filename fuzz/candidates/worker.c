#include "fuzz/candidates/worker.h"

#include "fuzz/base/clock.h"
#include "fuzz/base/files.h"
#include "fuzz/base/process.h"
#include "fuzz/base/report_site.h"
#include "fuzz/candidates/target.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
  POLL_MS = 10,
  WALL_FACTOR = 60,    /* a backstop by the clock */
  MAX_REPEATS = 70000, /* past any 16-bit counter */
  START_SECONDS = 30,
  LOG_TAIL = 1 << 16,
};

enum reply { REPLIED, DIED, TIMED_OUT, INTERRUPTED };

void worker_stop(struct worker *worker) {
  if (worker->pid && worker->owner == getpid())
    process_kill(worker->pid);
  if (worker->owner) {
    close(worker->channel);
    close(worker->log);
  }
  worker->pid = worker->owner = 0;
}

static char *read_log(const struct worker *worker) {
  g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", worker->log);
  return read_tail(path, LOG_TAIL);
}

/* A sanitizer that has begun its report is no longer running the solver. */
static bool is_reporting(const struct worker *worker) {
  g_autofree char *log = read_log(worker);
  g_autofree char *summary = sanitizer_summary(log);
  return worker->build == BUILD_SANITIZED && summary;
}

/* Only the end of the log is ever read, and a solver may print without end. */
static void trim_log(const struct worker *worker) {
  off_t unread = lseek(worker->log, 0, SEEK_CUR) - LOG_TAIL;
  if (unread > 0)
    fallocate(worker->log, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0, unread);
}

static bool is_asleep(pid_t pid) {
  g_autofree char *path = g_strdup_printf("/proc/%d/stat", pid);
  g_autofree char *stat = NULL;
  return g_file_get_contents(path, &stat, NULL, NULL) &&
         g_str_has_prefix(strrchr(stat, ')'), ") S");
}

/* Running and sleeping both count against `seconds`; waiting for a busy processor does not. */
static enum reply await(struct worker *worker, double seconds, void *reply, size_t size) {
  double began = wall_seconds(), cpu_before = -1, slept = 0;
  struct pollfd channel = {worker->channel, POLLIN, 0};
  for (trim_log(worker); poll(&channel, 1, POLL_MS) <= 0; trim_log(worker)) {
    double waited = wall_seconds() - began, cpu = cpu_seconds_of(worker->pid);
    if (cpu_before < 0) /* most replies come before this, and need no system call for the clock */
      cpu_before = cpu;
    slept += is_asleep(worker->pid) ? POLL_MS / 1000.0 : 0;
    if ((MAX(cpu - cpu_before, slept) > seconds || waited > WALL_FACTOR * seconds) &&
        (waited > START_SECONDS || !is_reporting(worker)))
      return TIMED_OUT;
    if (interrupted() && waited > 1)
      return INTERRUPTED;
  }
  return TEMP_FAILURE_RETRY(recv(worker->channel, reply, size, 0)) > 0 ? REPLIED : DIED;
}

static bool start(struct worker *worker, bool with_symbols, GError **error) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
    return fail(error, STATUS_UNABLE, "cannot make a socket pair: %s", g_strerror(errno));
  g_autofree char *path = target_path(worker->build == BUILD_PLAIN ? "worker" : "worker-sanitized");
  g_auto(GStrv) environment = target_environment(worker->problem, worker->library,
                                                 with_symbols ? "symbolize=1" : "symbolize=0");
  if (worker->level)
    environment = g_environ_setenv(environment, "GRIDCHECK_CPU", worker->level, true);
  worker->owner = getpid();
  worker->channel = ends[0];
  worker->log = memfd_create("log", MFD_CLOEXEC);
  pid_t pid = process_start(&(struct launch){(const char *[]){path, NULL}, environment,
                                             .output = worker->log, .channel = ends[1]},
                            error);
  worker->pid = MAX(pid, 0);
  close(ends[1]);
  char ready;
  if (worker->pid && await(worker, START_SECONDS, &ready, 1) == REPLIED)
    return true;
  g_autofree char *log = read_log(worker);
  worker_stop(worker);
  return fail(error, STATUS_UNABLE, "%s did not start\n%s", path, g_strchomp(log));
}

/* The report up to its summary line, without the frames of our own code below the solver. */
static void keep_report(const char *log, struct evidence *evidence) {
  g_autoptr(GRegex) report =
      g_regex_new("^.*(?:runtime error: |ERROR: \\w+Sanitizer)(?s:.*?)(?=^SUMMARY|\\z)",
                  G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
  g_autoptr(GRegex) ours = g_regex_new("^ +#\\d+ .* in (?:ask|call|main) (?:.*\\n)(?: +#.*\\n)*",
                                       G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  size_t skip = strlen(log) - MIN(strlen(log), sizeof evidence->detail - 1);
  g_autofree char *text =
      g_regex_match(report, log, 0, &match) ? g_match_info_fetch(match, 0) : g_strdup(log + skip);
  g_autofree char *shorter = g_regex_replace_literal(ours, text, -1, 0, "", 0, NULL);
  g_strlcpy(evidence->detail, shorter ? g_strchomp(shorter) : "", sizeof evidence->detail);
}

static void explain_death(struct worker *worker, struct response *response) {
  g_autofree char *ending = describe_wait_status(process_kill(worker->pid));
  worker->pid = 0;
  g_autofree char *log = read_log(worker);
  g_autofree char *summary = sanitizer_summary(log);
  g_autofree char *site = sanitizer_site(log);
  response->failure = KIND_CRASH;
  set_got(&response->evidence, "%s", summary ? summary : ending);
  g_strlcpy(response->evidence.site, site ? site : "", sizeof response->evidence.site);
  keep_report(log, &response->evidence);
}

static bool exchange(struct worker *worker, const struct grid_case *c, double seconds,
                     struct response *response) {
  size_t size = offsetof(struct grid_case, cells) + (size_t)c->rows * MAX_SIDE;
  enum reply reply = send(worker->channel, c, size, MSG_NOSIGNAL) < 0
                         ? DIED
                         : await(worker, seconds, &response->claim, sizeof response->claim);
  if (reply == DIED)
    explain_death(worker, response);
  if (reply == TIMED_OUT) {
    response->failure = KIND_TIMEOUT;
    set_got(&response->evidence, "no answer after %g s", seconds);
  }
  response->cut_off = reply == INTERRUPTED;
  return reply == REPLIED;
}

/* Leaves in `response` the first that differs from the one that it holds, if any comes. */
static void repeat_until_change(struct worker *worker, const struct grid_case *c, double seconds,
                                struct response *response) {
  const int first = response->claim.answer;
  struct deadline enough = deadline_in(2);
  for (int calls = 1; calls < MAX_REPEATS && !deadline_passed(enough); calls++)
    if (!exchange(worker, c, seconds, response) || response->claim.answer != first)
      return;
}

bool worker_run(struct worker *worker, const struct request *request, double seconds,
                struct response *response, GError **error) {
  bool new_process = request->fresh || request->after;
  if (new_process || worker->owner != getpid())
    worker_stop(worker);
  if (!worker->pid && !start(worker, request->fresh, error))
    return false;
  if (request->after && !exchange(worker, request->after, seconds, response)) {
    response->failure = KIND_NONE; /* that is another case's failure, and this one never ran */
    response->cut_off = true;
    worker_stop(worker);
  } else if (request->after && case_equal(request->after, request->input)) {
    repeat_until_change(worker, request->input, seconds, response);
    worker_stop(worker);
  } else if (!exchange(worker, request->input, seconds, response) || new_process) {
    worker_stop(worker);
  }
  return true;
}

#include "fuzz/programs/keeper.h"

#include "fuzz/base/files.h"
#include "fuzz/base/process.h"
#include "fuzz/programs/family.h"
#include "fuzz/programs/runners/protocol.h"
#include "fuzz/programs/streams.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <sys/personality.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
  SAMPLE_MILLISECONDS = 10,
  MAX_ERRORS_BYTES = 32 << 10,
  SPARE_IDLE_SECONDS = 1, /* a run may sleep for its time limit and this much */
  WALL_FACTOR = 30,       /* and, however busy the machine, last this many times as long */
};

static const struct run_limits START_UP_LIMITS = {20, 4096};

struct keeper {
  enum keeping keeping;
  GStrv argv, environment;
  char *folder;
  int stack_megabytes;
  struct streams streams;

  pid_t pid, runner; /* pid is 0 while stopped, and then these descriptors are closed: */
  int requests[2];   /* we hold the reading end too, so that writing never raises SIGPIPE */
  int replies, children;
  double runner_seconds; /* when the run began */
};

/* What was seen of a run so far. */
struct watch {
  double began, sampled; /* wall clock; sampled is 0 before the first sample */
  double earlier_seconds, seconds, idle_seconds, megabytes;
  bool stalled;
  bool lost; /* the keeper ended without a reply */
  struct reply reply;
};

static bool is_warm(const struct keeper *keeper) {
  return keeper->keeping == KEEP_FORKING || keeper->keeping == KEEP_RELOADING;
}

struct keeper *keeper_new(const struct keeper_plan *plan) {
  struct keeper *keeper = g_new(struct keeper, 1);
  *keeper = (struct keeper){.keeping = plan->keeping,
                            .environment = g_strdupv((char **)plan->environment),
                            .folder = g_strdup(plan->folder),
                            .stack_megabytes = plan->stack_megabytes,
                            .streams = {-1, -1, -1}};
  g_autoptr(GStrvBuilder) argv = g_strv_builder_new();
  g_autofree char *path = installed_path("libexec/gridcheck/keeper");
  g_strv_builder_add(argv, path);
  g_strv_builder_add(argv, is_warm(keeper) ? "once" : "each");
  for (char *const *word = plan->command; *word; word++)
    g_strv_builder_add(argv, *word);
  keeper->argv = g_strv_builder_end(argv);
  if (is_warm(keeper))
    keeper->environment = g_environ_setenv(keeper->environment, WARM_VARIABLE, "1", true);
  return keeper;
}

void keeper_stop(struct keeper *keeper) {
  if (!keeper->pid)
    return;
  if (keeper->pid > 0) {
    kill(keeper->pid, SIGTERM);
    kill(keeper->pid, SIGCONT);
    TEMP_FAILURE_RETRY(waitpid(keeper->pid, NULL, 0));
  }
  close(keeper->requests[0]);
  close(keeper->requests[1]);
  close(keeper->replies);
  close(keeper->children);
  keeper->pid = 0;
}

void keeper_free(struct keeper *keeper) {
  if (!keeper)
    return;
  keeper_stop(keeper);
  streams_close(&keeper->streams);
  g_strfreev(keeper->argv);
  g_strfreev(keeper->environment);
  g_free(keeper->folder);
  g_free(keeper);
}

static void set_limit(__rlimit_resource_t resource, rlim_t bytes) {
  struct rlimit limit;
  getrlimit(resource, &limit);
  limit.rlim_cur = MIN(bytes, limit.rlim_max);
  setrlimit(resource, &limit);
}

static G_GNUC_NORETURN void become_keeper(const struct keeper *keeper, int replies) {
  int files[] = {keeper->streams.input, keeper->streams.output,
                 keeper->streams.errors, [REQUEST_FD] = keeper->requests[0], [REPLY_FD] = replies};
  int count = G_N_ELEMENTS(files);
  for (int i = 0; i < count; i++) /* first out of the way of each other */
    files[i] = fcntl(files[i], F_DUPFD_CLOEXEC, count);
  for (int i = 0; i < count; i++)
    dup2(files[i], i);
  if (keeper->stack_megabytes)
    set_limit(RLIMIT_STACK, (rlim_t)keeper->stack_megabytes << 20);
  if (keeper->keeping != KEEP_TOOL)
    set_limit(RLIMIT_FSIZE, FILE_LIMIT_BYTES);
  personality(ADDR_NO_RANDOMIZE); /* for old sanitizer runtimes, and so that faults repeat */
  if (!keeper->folder || chdir(keeper->folder) == 0)
    execve(keeper->argv[0], keeper->argv, keeper->environment);
  _exit(write(REPLY_FD, &(struct reply){.status = -errno}, sizeof(struct reply)) < 0);
}

static bool start(struct keeper *keeper, GError **error) {
  if (access(keeper->argv[0], X_OK) != 0)
    return fail(error, STATUS_UNABLE, "cannot run %s: %s", keeper->argv[0], g_strerror(errno));
  int replies[2] = {-1, -1};
  keeper->requests[0] = keeper->requests[1] = -1;
  streams_close(&keeper->streams); /* the last program may have changed their flags */
  bool opened = streams_open(&keeper->streams) && pipe2(keeper->requests, O_CLOEXEC) == 0 &&
                pipe2(replies, O_CLOEXEC) == 0;
  keeper->pid = opened ? process_fork(SIGTERM) : -1;
  if (keeper->pid == 0)
    become_keeper(keeper, replies[1]);
  keeper->children = keeper->pid > 0 ? open_children(keeper->pid, keeper->pid) : -1;
  if (keeper->children < 0)
    set_error(error, STATUS_UNABLE, "cannot %s: %s",
              keeper->pid < 0 ? "start a process" : "list child processes in /proc",
              g_strerror(errno));
  close(replies[1]);
  keeper->replies = replies[0];
  if (keeper->children < 0)
    keeper_stop(keeper);
  return keeper->pid > 0;
}

/* Earlier runs are in the family's time too, so the first sample only sets the origin. */
static void sample(const struct keeper *keeper, struct watch *watch) {
  struct family_usage usage = family_usage(keeper->pid);
  double now = wall_seconds();
  if (watch->sampled == 0)
    watch->earlier_seconds = usage.seconds;
  else if (!usage.busy) /* a long gap means that we were the ones held up */
    watch->idle_seconds += fmin(now - watch->sampled, 10 * SAMPLE_MILLISECONDS / 1e3);
  watch->sampled = now;
  watch->seconds = fmax(watch->seconds, usage.seconds - watch->earlier_seconds);
  /* A warm runner shares its pages with the case, so a sum would count them twice. */
  watch->megabytes =
      fmax(watch->megabytes, is_warm(keeper) ? usage.largest_megabytes : usage.megabytes);
}

static enum ending limit_broken(const struct keeper *keeper, const struct watch *watch,
                                struct run_limits limits) {
  if (keeper->keeping != KEEP_TOOL && streams_flooded(&keeper->streams))
    return ENDED_OUTPUT;
  if (watch->megabytes > limits.megabytes)
    return ENDED_MEMORY;
  return watch->seconds > limits.seconds || watch->stalled ? ENDED_TIME : ENDED_NORMALLY;
}

/* ENDED_NORMALLY means that a reply came or never will. */
static enum ending await_reply(const struct keeper *keeper, struct run_limits limits,
                               struct deadline deadline, struct watch *watch) {
  *watch = (struct watch){.began = wall_seconds()};
  double patience = limits.seconds + SPARE_IDLE_SECONDS;
  for (;;) {
    int milliseconds = (int)fmin(SAMPLE_MILLISECONDS, ceil(seconds_left(deadline) * 1e3));
    if (poll(&(struct pollfd){.fd = keeper->replies, .events = POLLIN}, 1, milliseconds) > 0) {
      watch->lost =
          read(keeper->replies, &watch->reply, sizeof watch->reply) != sizeof watch->reply;
      return ENDED_NORMALLY;
    }
    if (deadline_passed(deadline))
      return ENDED_CUT_OFF;
    sample(keeper, watch);
    watch->stalled =
        watch->idle_seconds > patience || watch->sampled - watch->began > WALL_FACTOR * patience;
    enum ending ending = limit_broken(keeper, watch, limits);
    if (ending != ENDED_NORMALLY)
      return ending;
  }
}

static bool await_runner(struct keeper *keeper, struct deadline deadline, GError **error) {
  struct watch watch;
  bool ready = await_reply(keeper, START_UP_LIMITS, deadline, &watch) == ENDED_NORMALLY;
  struct children children;
  read_children(keeper->children, &children);
  if (!ready || watch.lost || children.count != 1) {
    keeper_stop(keeper);
    return fail(error, STATUS_UNABLE, "the warm runner did not start");
  }
  keeper->runner = children.pids[0];
  return true;
}

bool keeper_begin(struct keeper *keeper, const char *input, struct deadline deadline,
                  GError **error) {
  if (!keeper->pid &&
      !(start(keeper, error) && (!is_warm(keeper) || await_runner(keeper, deadline, error))))
    return false;
  if (keeper->keeping == KEEP_RELOADING)
    keeper->runner_seconds = cpu_seconds_of(keeper->runner);
  return (streams_reset(&keeper->streams, input) && write(keeper->requests[1], "", 1) == 1) ||
         fail(error, STATUS_UNABLE, "cannot pass a case to the program: %s", g_strerror(errno));
}

static enum ending judge_reply(const struct keeper *keeper, struct run_limits limits,
                               struct watch *watch) {
  watch->seconds = fmax(watch->seconds, (double)watch->reply.microseconds / 1e6);
  watch->megabytes = fmax(watch->megabytes, (double)watch->reply.kilobytes / 1024);
  if (keeper->keeping == KEEP_RELOADING) {
    watch->seconds = fmax(0, cpu_seconds_of(keeper->runner) - keeper->runner_seconds);
    watch->megabytes = fmax(watch->megabytes, resident_megabytes(keeper->runner));
  }
  enum ending ending = limit_broken(keeper, watch, limits);
  int status = (int)watch->reply.status;
  if (ending != ENDED_NORMALLY || status == 0)
    return ending;
  return WIFSIGNALED(status) && WTERMSIG(status) == SIGXFSZ ? ENDED_OUTPUT : ENDED_ERROR;
}

static char *describe(enum ending ending, const struct watch *watch) {
  static const char *const limits[] = {[ENDED_TIME] = "over the time limit",
                                       [ENDED_MEMORY] = "over the memory limit",
                                       [ENDED_OUTPUT] = "over the output limit",
                                       [ENDED_CUT_OFF] = "cut off"};
  if (ending == ENDED_TIME && watch->stalled)
    return g_strdup_printf("still waiting after %.1f s", watch->sampled - watch->began);
  return limits[ending] ? g_strdup(limits[ending]) : describe_wait_status((int)watch->reply.status);
}

static bool left_orphans(const struct keeper *keeper) {
  struct children children;
  read_children(keeper->children, &children);
  return children.count != 1;
}

bool keeper_wait(struct keeper *keeper, struct run_limits limits, struct deadline deadline,
                 struct run *run, GError **error) {
  struct watch watch;
  enum ending ending = await_reply(keeper, limits, deadline, &watch);
  if (watch.reply.status < 0 || (watch.lost && is_warm(keeper))) {
    keeper_stop(keeper);
    return fail(error, STATUS_UNABLE, "cannot run %s: %s", keeper->argv[2],
                watch.lost ? "it ended early" : g_strerror((int)-watch.reply.status));
  }
  if (watch.lost) /* a program dies with its keeper */
    watch.reply.status = SIGKILL;
  bool replied = ending == ENDED_NORMALLY;
  if (replied)
    ending = judge_reply(keeper, limits, &watch);
  if (replied ? watch.lost || watch.reply.spent || (is_warm(keeper) && left_orphans(keeper))
              : ending != ENDED_CUT_OFF)
    keeper_stop(keeper);
  *run = (struct run){.ending = ending,
                      .output = read_abridged(keeper->streams.output, OUTPUT_LIMIT_BYTES),
                      .errors = read_abridged(keeper->streams.errors, MAX_ERRORS_BYTES),
                      .description = describe(ending, &watch),
                      .seconds = watch.seconds,
                      .megabytes = watch.megabytes};
  return true;
}

bool keeper_input_was_read(const struct keeper *keeper) {
  return lseek(keeper->streams.input, 0, SEEK_CUR) > 0;
}

bool keeper_is_alive(const struct keeper *keeper) {
  return keeper->pid > 0;
}

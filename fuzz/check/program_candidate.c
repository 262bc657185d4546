#include "fuzz/check/program_candidate.h"

#include "fuzz/base/files.h"
#include "fuzz/base/report_site.h"
#include "fuzz/base/text.h"
#include "fuzz/candidates/solver.h"
#include "fuzz/search/generate.h"

#include <math.h>

enum { SHOWN_HEAD = 110, SHOWN_TAIL = 60, KEPT_LINES = 24 };

bool read_answer(const char *text, int *answer) {
  g_autofree char *word = g_strstrip(g_strdup(text));
  gint64 number;
  if (!g_ascii_string_to_signed(word, 10, INT_MIN, INT_MAX, &number, NULL))
    return false;
  g_autofree char *written = g_strdup_printf("%d", *answer = (int)number);
  return g_str_equal(word, written);
}

/* Both ends, since the answer is usually the last thing in it. */
static void show_output(const char *output, struct evidence *evidence) {
  g_autofree char *text = g_strstrip(g_strdup(output));
  size_t length = strlen(text);
  if (length <= SHOWN_HEAD + SHOWN_TAIL)
    set_got(evidence, "%s", length ? text : "no output");
  else
    set_got(evidence, "%.*s ... %s", SHOWN_HEAD, text, text + length - SHOWN_TAIL);
}

static void describe_failure(const struct run *run, struct run_limits limits,
                             struct response *response) {
  static const enum kind kinds[] = {[ENDED_NORMALLY] = KIND_WRONG_ANSWER,
                                    [ENDED_ERROR] = KIND_CRASH,
                                    [ENDED_TIME] = KIND_TIMEOUT,
                                    [ENDED_MEMORY] = KIND_MEMORY,
                                    [ENDED_OUTPUT] = KIND_OUTPUT};
  struct evidence *evidence = &response->evidence;
  g_autofree char *summary = run->sanitizer_report ? sanitizer_summary(run->errors) : NULL;
  response->failure = kinds[run->ending];
  if (run->ending == ENDED_NORMALLY)
    show_output(run->output, evidence);
  else if (run->ending == ENDED_TIME)
    set_got(evidence, "no answer within %g s", limits.seconds);
  else if (run->ending == ENDED_MEMORY)
    set_got(evidence, "more than %d MB of memory", limits.megabytes);
  else if (run->ending == ENDED_OUTPUT)
    set_got(evidence, "more than 1 MB of output");
  else
    set_got(evidence, "%s", summary ? summary : run->description);
  if (run->ending == ENDED_ERROR && run->site)
    g_strlcpy(evidence->site, run->site, sizeof evidence->site);
  g_autofree char *errors = outer_lines(run->errors, KEPT_LINES);
  g_strlcpy(evidence->detail, errors, sizeof evidence->detail);
}

static bool run_case(struct candidate *candidate, const struct request *request,
                     struct response *response, GError **error) {
  struct program_candidate *self = (struct program_candidate *)candidate;
  enum run_mode mode = request->build == BUILD_SANITIZED      ? RUN_SANITIZED
                       : request->fresh || self->always_fresh ? RUN_FRESH
                                                              : RUN_WARM;
  struct case_text text;
  struct run run;
  case_write(candidate->problem, request->input, &text);
  if (!program_run(self->program, text.text, mode, request->seconds, (struct deadline){INFINITY},
                   &run, error))
    return false;
  response->claim.has_best = response->claim.has_scores = false;
  response->cut_off = run.ending == ENDED_CUT_OFF;
  if (!response->cut_off &&
      (run.ending != ENDED_NORMALLY || !read_answer(run.output, &response->claim.answer)))
    describe_failure(&run, program_limits(self->program), response);
  if (run.ending == ENDED_NORMALLY && mode != RUN_SANITIZED)
    self->slowest_seconds = fmax(self->slowest_seconds, run.seconds);
  if (run.ending == ENDED_NORMALLY && mode == RUN_FRESH) /* a warm run's includes the runner's */
    self->peak_megabytes = fmax(self->peak_megabytes, run.megabytes);
  run_clear(&run);
  return true;
}

static void free_candidate(struct candidate *candidate) {
  program_free(((struct program_candidate *)candidate)->program);
  g_free(candidate);
}

struct program_candidate *program_candidate_new(const struct problem *problem,
                                                struct program_request request, const char *name,
                                                GError **error) {
  struct grid_case c;
  struct case_text sample;
  generate_sized(problem, &(struct rng){0}, problem->rows.min, problem->cols.min, &c);
  case_write(problem, &c, &sample);
  request.sample_input = sample.text;
  request.judge = (struct run_limits){problem->time_limit, problem->memory_limit_mb};
  struct program *program = program_build(&request, error);
  if (!program)
    return NULL;
  struct program_candidate *self = g_new0(struct program_candidate, 1);
  self->program = program;
  self->candidate = (struct candidate){
      problem,
      .name = name             ? g_strdup(name)
              : request.source ? tidy_path(request.source)
                               : g_strjoinv(" ", (char **)request.command),
      .source_hash = program_version(program),
      .git_commit = request.source ? git_commit_of(request.source) : NULL,
      .time_limit = program_limits(program).seconds,
      .run = run_case,
      .free = free_candidate,
  };
  return self;
}

#include "fuzz/report/verdict.h"

#include "fuzz/base/text.h"
#include "fuzz/report/findings.h"

enum { COMPILER_LINES = 30 };

static char *summarize(const struct check *check, const char *verdict) {
  const struct ledger *ledger = check->ledger;
  struct run_limits limits = program_limits(check->program->program);
  struct tally tally = ledger_tally(ledger, NULL);
  struct phrase cases = counted(tally_cases(&tally), "case");
  if (!verdict)
    return g_strdup_printf("no verdict after %s", cases.text);
  if (program_compile_error(check->program->program))
    return g_strdup("it does not compile");
  if (ledger->groups->len == 0)
    return g_strdup_printf("%s; slowest %.2f s of %g s, peak %.0f MB of %d MB", cases.text,
                           check->program->slowest_seconds, limits.seconds,
                           check->program->peak_megabytes, limits.megabytes);
  const struct group *group = ledger->groups->pdata[0];
  const struct grid_case *c = &group->smallest.shrunk.c;
  return g_strdup_printf("%s on the %dx%d case %s%s%s", group->since ? "still fails" : "fails",
                         c->rows, c->cols, id_short(id_of(check->lineup.problem, c).text).text,
                         group->cause ? ": " : "", group->cause ? group->cause : "");
}

static json_t *warnings_json(const struct check *check) {
  json_t *warnings = json_array();
  for (unsigned i = 0; i < check->warnings->len; i++)
    json_array_append_new(warnings, json_text(check->warnings->pdata[i]));
  if (check->undefined.candidate) {
    const struct evidence *evidence = &check->undefined.shrunk.outcome.evidence;
    struct case_text text;
    case_write(check->lineup.problem, &check->undefined.shrunk.c, &text);
    g_autofree char *warning = g_strdup_printf("Undefined behaviour at %s: %s. --strict makes this "
                                               "a failure. It happens on this case:\n%s",
                                               *evidence->site ? evidence->site : "an unknown line",
                                               evidence->got, g_strchomp(text.text));
    json_array_append_new(warnings, json_text(warning));
  }
  return warnings;
}

json_t *check_json(const struct check *check, enum status status) {
  const struct program_candidate *program = check->program;
  const char *verdict = check_verdict(check, status);
  g_autofree char *summary = summarize(check, verdict);
  g_autofree char *findings = describe_findings(check->ledger);
  json_t *result = ledger_json(check->ledger);
  json_object_update_new(
      result,
      json_pack("{so ss ss? so so so sf sf so}", "program", json_text(program->candidate.name),
                "language", program_language(program->program), "verdict", verdict, "summary",
                json_text(summary), "warnings", warnings_json(check), "compile_error",
                json_text(program_compile_error(program->program)), "slowest_seconds",
                program->slowest_seconds, "peak_megabytes", program->peak_megabytes, "report",
                json_text(findings)));
  return result;
}

static const char *text_at(const json_t *result, const char *key) {
  const char *text = json_string_value(json_object_get(result, key));
  return text ? text : "";
}

static void print_grounds(const json_t *result) {
  g_autofree char *message = first_lines(text_at(result, "compile_error"), COMPILER_LINES);
  const json_t *warnings = json_object_get(result, "warnings");
  if (*message)
    say("%s\n\n", message);
  print_described(text_at(result, "report"));
  for (size_t i = 0; i < json_array_size(warnings); i++) {
    say_styled(STYLE_WARNING, "Warning for %s", text_at(result, "program"));
    say("\n");
    say_wrapped(2, json_string_value(json_array_get(warnings, i)));
    say("\n");
  }
}

static void print_verdict(const json_t *result, int name_width) {
  const char *verdict = text_at(result, "verdict"), *name = text_at(result, "program");
  say_styled(!*verdict                    ? STYLE_WARNING
             : g_str_equal(verdict, "AC") ? STYLE_GOOD
                                          : STYLE_BAD,
             "%-3s", *verdict ? verdict : "-");
  say("  %s%*s  %s\n", name, MAX(name_width - text_width(name), 0), "", text_at(result, "summary"));
}

void print_check(const json_t *result) {
  print_grounds(result);
  print_verdict(result, 0);
}

void print_checks(const json_t *results) {
  int name_width = 0;
  for (size_t i = 0; i < json_array_size(results); i++) {
    print_grounds(json_array_get(results, i));
    name_width = MAX(name_width, text_width(text_at(json_array_get(results, i), "program")));
  }
  for (size_t i = 0; i < json_array_size(results); i++)
    print_verdict(json_array_get(results, i), MIN(name_width, 50));
}

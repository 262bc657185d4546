#include "fuzz/compare/candidate.h"

static const char *const kind_names[KIND_COUNT] = {
    [KIND_NONE] = "none",
    [KIND_WRONG_ANSWER] = "wrong-answer",
    [KIND_WRONG_SCORE] = "wrong-score",
    [KIND_CRASH] = "crash",
    [KIND_TIMEOUT] = "timeout",
    [KIND_MEMORY] = "memory",
    [KIND_OUTPUT] = "output",
};

const char *kind_name(enum kind kind) {
  return kind_names[kind];
}

enum kind kind_named(const char *name) {
  enum kind kind = KIND_COUNT - 1;
  while (kind != KIND_NONE && !g_str_equal(name, kind_names[kind]))
    kind--;
  return kind;
}

void lineup_free(struct lineup *lineup) {
  for (int i = 0; i < lineup->count; i++) {
    g_free(lineup->candidates[i]->name);
    g_free(lineup->candidates[i]->git_commit);
    lineup->candidates[i]->free(lineup->candidates[i]);
  }
  lineup->count = 0;
}

char *lineup_names(const struct lineup *lineup) {
  GString *names = g_string_new(NULL);
  for (int i = 0; i < lineup->count; i++)
    g_string_append_printf(names, "%s%s", i ? ", " : "", lineup->candidates[i]->name);
  return g_string_free(names, false);
}

void set_got(struct evidence *evidence, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_vsnprintf(evidence->got, sizeof evidence->got, format, arguments);
  va_end(arguments);
  evidence->site[0] = evidence->detail[0] = '\0';
}

#include "fuzz/base/report_site.h"

#include <glib.h>

/* The first group of the first match. Reports may hold any bytes. */
static char *first_match(const char *pattern, const char *report) {
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  return g_regex_match(regex, report, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

#define FRAME                                                                                      \
  "^ +#\\d+ 0x[0-9a-f]+ (?!.*(?:libsanitizer|compiler-rt|/usr/include|sysdeps/|nptl/|stdlib/|"     \
  "assert/|/libc\\.|/libasan|/libstdc| in __))"

char *sanitizer_site(const char *report) {
  static const char *const patterns[] = {
      "^(?!/usr/include)(?:.*/)?([^/\\n]+?:\\d+)(?::\\d+)?: runtime error: ",
      FRAME "(?:.*/|in \\S+ )([^/\\n]+?\\.\\w+:\\d+)(?::\\d+)?$",
      FRAME ".*/([^/\\n]+\\.so\\+0x[0-9a-f]+)\\)",
      FRAME ".*/([^/\\n]+\\+0x[0-9a-f]+)\\)",
  };
  char *site = NULL;
  for (size_t i = 0; !site && i < G_N_ELEMENTS(patterns); i++)
    site = first_match(patterns[i], report);
  return site;
}

char *sanitizer_summary(const char *report) {
  return first_match("(?|: runtime error: (.*)|ERROR: \\w+Sanitizer: (.*?)(?: on | \\(|:|$))",
                     report);
}

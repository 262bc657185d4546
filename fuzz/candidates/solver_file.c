#include "fuzz/candidates/solver_file.h"

#include "fuzz/base/files.h"
#include "fuzz/base/process.h"
#include "fuzz/base/text.h"

enum { MAX_MESSAGE_LINES = 40 };

/* The flags that fuzz/targets/CMakeLists.txt gives the library too. */
static const struct {
  const char *name, *compiler, *package, *flags;
} flavours[FLAVOUR_COUNT] = {
    [FLAVOUR_PLAIN] = {"plain.so", "cc", "gcc", "-O2 -Wl,-z,defs"},
    [FLAVOUR_SANITIZED] = {"sanitized.so", "clang", "clang", SANITIZER_FLAGS " " LIBFUZZER_FLAGS},
    [FLAVOUR_AFL] = {"afl.so", "afl-clang-fast", "afl++", SANITIZER_FLAGS},
};

static bool compile(const struct problem *problem, const char *path, enum flavour flavour,
                    const char *library, GError **error) {
  if (!require_tool(flavours[flavour].compiler, flavours[flavour].package, error))
    return false;
  g_autofree char *headers = installed_path("include");
  g_autofree char *source = g_canonicalize_filename(path, NULL);
  g_autofree char *flags = g_strdup_printf(
      "%s %s -std=gnu17 -shared -fPIC -Wl,-Bsymbolic -Wl,--require-defined=gc_%s_solve",
      flavours[flavour].compiler, flavours[flavour].flags, problem->name);
  g_auto(GStrv) words = g_strsplit(flags, " ", -1);
  g_autoptr(GStrvBuilder) command = g_strv_builder_new();
  for (char **word = words; *word; word++)
    g_strv_builder_add(command, *word);
  const char *const files[] = {"-I", headers, "-o", library, "-x", "c", source, "-lm"};
  for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
    g_strv_builder_add(command, files[i]);
  g_auto(GStrv) argv = g_strv_builder_end(command);
  g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "AFL_QUIET", "1", true);

  g_autofree char *output = NULL;
  bool compiled;
  if (!process_run(&(struct launch){(const char *const *)argv, .environment = environment}, &output,
                   &compiled, error))
    return false;
  /* The file is to blame only if the plain build fails, and not for want of room. */
  bool wrong = flavour == FLAVOUR_PLAIN && !strstr(output, "No space left") &&
               !strstr(output, "File size limit");
  g_autofree char *message = first_lines(output, MAX_MESSAGE_LINES);
  return compiled ||
         fail(error, wrong ? STATUS_WRONG : STATUS_UNABLE, "%s does not compile with %s:\n%s", path,
              flavours[flavour].compiler, message);
}

bool solver_file_build(const struct problem *problem, const char *path, enum flavour last,
                       struct solver_file *file, GError **error) {
  *file = (struct solver_file){.folder = make_scratch_folder(error)};
  bool built = file->folder;
  for (enum flavour flavour = 0; built && flavour <= last; flavour++) {
    file->libraries[flavour] = g_build_filename(file->folder, flavours[flavour].name, NULL);
    built = compile(problem, path, flavour, file->libraries[flavour], error);
  }
  return built;
}

void solver_file_remove(struct solver_file *file) {
  if (file->folder)
    remove_tree(file->folder);
  g_clear_pointer(&file->folder, g_free);
  for (int flavour = 0; flavour < FLAVOUR_COUNT; flavour++)
    g_clear_pointer(&file->libraries[flavour], g_free);
}

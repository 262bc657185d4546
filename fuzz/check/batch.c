#include "fuzz/check/batch.h"

#include "fuzz/base/clock.h"
#include "fuzz/base/files.h"
#include "fuzz/base/process.h"
#include "fuzz/programs/program.h"

#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

static void gather_folder(const char *folder, GPtrArray *sources) {
  g_autoptr(GPtrArray) paths = list_folder(folder);
  for (unsigned i = 0; i < paths->len; i++) {
    const char *path = paths->pdata[i];
    if (strrchr(path, '/')[1] == '.')
      continue;
    if (!g_file_test(path, G_FILE_TEST_IS_DIR) && is_source_file(path))
      g_ptr_array_add(sources, g_strdup(path));
    else if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK))
      gather_folder(path, sources);
  }
}

GPtrArray *gather_sources(char **paths, int count, GError **error) {
  g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func(g_free);
  for (int i = 0; i < count; i++) {
    unsigned before = sources->len;
    if (g_file_test(paths[i], G_FILE_TEST_IS_DIR))
      gather_folder(paths[i], sources);
    else
      g_ptr_array_add(sources, g_strdup(paths[i]));
    if (sources->len == before) {
      set_error(error, STATUS_BAD_INPUT, "%s holds no source file of a known language", paths[i]);
      return NULL;
    }
  }
  return g_steal_pointer(&sources);
}

struct job {
  pid_t pid; /* 0 when free */
  int result_fd;
  unsigned source;
  bool told_to_stop;
};

static struct job start_job(const struct batch *batch, unsigned source) {
  struct job job = {.result_fd = memfd_create("result", MFD_CLOEXEC), .source = source};
  job.pid = process_fork(SIGTERM);
  if (job.pid == 0) {
    catch_interrupts();
    _exit(json_dumpfd(batch->check(batch->context, batch->sources->pdata[source]), job.result_fd,
                      JSON_COMPACT));
  }
  if (job.pid < 0)
    close(job.result_fd);
  job.pid = MAX(job.pid, 0);
  return job;
}

static void tend_job(struct job *job, json_t *results) {
  int status;
  if (interrupted() && !job->told_to_stop)
    job->told_to_stop = kill(job->pid, SIGINT) == 0;
  if (!process_ended(job->pid, &status))
    return;
  json_t *result =
      lseek(job->result_fd, 0, SEEK_SET) == 0 ? json_loadfd(job->result_fd, 0, NULL) : NULL;
  if (result)
    json_array_set_new(results, job->source, result);
  close(job->result_fd);
  job->pid = 0;
}

json_t *run_batch(struct batch batch) {
  struct job *jobs = g_new0(struct job, (size_t)batch.jobs);
  json_t *results = json_array();
  for (unsigned i = 0; i < batch.sources->len; i++)
    json_array_append_new(results, json_null());
  for (unsigned started = 0, running = 1;
       running > 0 || (started < batch.sources->len && !interrupted());) {
    running = 0;
    for (struct job *job = jobs; job < jobs + batch.jobs; job++) {
      if (job->pid)
        tend_job(job, results);
      if (!job->pid && started < batch.sources->len && !interrupted())
        *job = start_job(&batch, started++);
      running += job->pid != 0;
    }
    batch.show_progress(started - running, batch.sources->len);
    sleep_seconds(0.01);
  }
  g_free(jobs);
  return results;
}

#include "fuzz/compare/slot.h"

#include "fuzz/base/clock.h"

#include <errno.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <unistd.h>

void tally_add(struct tally *tally, const struct tally *more) {
  tally->compared += more->compared;
  tally->screened += more->screened;
  tally->placements += more->placements;
  for (int i = 0; i < GC_CPU_LEVELS; i++)
    for (int kind = 0; kind < KIND_COUNT; kind++)
      tally->muted[i][kind] += more->muted[i][kind];
  for (int band = 0; band < BAND_COUNT; band++) {
    tally->band_cases[band] += more->band_cases[band];
    tally->band_seconds[band] += more->band_seconds[band];
  }
  features_add(&tally->features, &more->features);
}

struct slot *slot_attach(int fd) {
  void *memory = mmap(NULL, sizeof(struct slot), PROT_READ | PROT_WRITE,
                      MAP_SHARED | (fd < 0 ? MAP_ANONYMOUS : 0), fd, 0);
  return memory == MAP_FAILED ? NULL : memory;
}

struct slot *slot_new(int *fd, GError **error) {
  bool backed = !fd || ((*fd = memfd_create("slot", MFD_CLOEXEC)) >= 0 &&
                        ftruncate(*fd, sizeof(struct slot)) == 0);
  struct slot *slot = backed ? slot_attach(fd ? *fd : -1) : NULL;
  if (!slot)
    set_error(error, STATUS_UNABLE, "cannot make shared memory: %s", g_strerror(errno));
  return slot;
}

void slot_free(struct slot *slot) {
  if (slot)
    munmap(slot, sizeof *slot);
}

struct grid_case *slot_next_case(struct slot *slot) {
  return &slot->cases[(slot->turn + 1) % 2];
}

void slot_begin_case(struct slot *slot) {
  slot->turn++;
  slot->busy_since = wall_seconds();
}

void slot_mute(struct slot *slot, const struct lineup *lineup) {
  for (int i = 0; i < lineup->count; i++)
    slot->muted_kinds[i] = lineup->candidates[i]->muted_kinds;
}

bool slot_overdue(const struct slot *slot, double seconds) {
  double since = slot->busy_since;
  return since > 0 && wall_seconds() - since > seconds;
}

bool slot_take_suspect(struct slot *slot, const struct problem *problem, bool died,
                       struct suspect *suspect) {
  bool was_busy = slot->busy_since > 0;
  suspect->c = slot->cases[slot->turn % 2];
  suspect->sanitized = false;
  suspect->broke_fact = atomic_exchange(&slot->broke_fact, false);
  suspect->waited = wall_seconds() - slot->busy_since;
  suspect->previous = *slot_next_case(slot);
  suspect->certain = slot->failure ? slot->failure != KIND_TIMEOUT : died;
  suspect->mismatch = slot->failure == KIND_WRONG_ANSWER || slot->failure == KIND_WRONG_SCORE;
  slot->busy_since = 0;
  slot->failure = KIND_NONE;
  slot->cases[0].rows = slot->cases[1].rows = 0;
  /* A candidate that writes wildly can reach the slot too. */
  if (!case_valid(problem, &suspect->previous, NULL))
    suspect->previous.rows = 0;
  return was_busy && case_valid(problem, &suspect->c, NULL);
}

#include "corpus/store/query.h"

bool store_begin(struct store *store, GError **error) {
  if (store->read_only)
    return fail(error, STATUS_UNABLE, "cannot write to %s: it was opened for reading", store->path);
  if (store->depth == 0 && !execute(store, "begin_writing", NULL, error))
    return false;
  store->depth++;
  return true;
}

static bool roll_back(struct store *store) {
  execute(store, "rollback", NULL, NULL); /* after a full disk SQLite has done so itself */
  store->depth = 0;
  return false;
}

bool store_commit(struct store *store, GError **error) {
  if (store->depth == 0)
    return fail(error, STATUS_UNABLE, "cannot use %s: an earlier write failed", store->path);
  return --store->depth > 0 || execute(store, "commit", NULL, error) || roll_back(store);
}

bool finish_writing(struct store *store, bool done, GError **error) {
  return done ? store_commit(store, error) : roll_back(store);
}

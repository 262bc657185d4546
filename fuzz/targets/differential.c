/* The fuzz target of both engines: any bytes are a valid case, on which the solver must agree with
 * the oracle. It aborts on a mismatch and stores nothing. */
#include "fuzz/base/process.h"
#include "fuzz/candidates/target.h"
#include "fuzz/compare/comparer.h"
#include "fuzz/search/codec.h"
#include "fuzz/targets/feedback.h"

#include <stdlib.h>

static struct lineup lineup;
static struct comparer comparer = {&lineup, .budget = BUDGET_CAMPAIGN, .wants_traits = true};

int LLVMFuzzerInitialize(int *argc G_GNUC_UNUSED, char ***argv G_GNUC_UNUSED) {
  target_lineup(&lineup);
  comparer.slot = slot_attach(CHANNEL_FD);
  if (!comparer.slot) /* run by hand, with nobody watching */
    comparer.slot = slot_attach(-1);
  feedback_start();
  return 0;
}

static void note_casualty(struct slot *slot) {
  struct suspect suspect;
  if (slot_take_suspect(slot, lineup.problem, false, &suspect) && !slot->has_casualty) {
    slot->casualty = suspect;
    slot->has_casualty = true;
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  /* libFuzzer opens with this input at every start, so a fault that it shows would stop all search.
   * Its case has other encodings. */
  if (size == 0)
    return 0;
  if (comparer.slot->busy_since > 0)
    note_casualty(comparer.slot);
  case_decode(lineup.problem, data, size, slot_next_case(comparer.slot));
  if (compare_next_case(&comparer, NULL) == DISAGREED)
    abort();
  for (int row = 0; row < FEATURE_ROWS; row++)
    if (comparer.features.rows[row])
      feedback_hit(row * FEATURE_BANDS + __builtin_ctzll(comparer.features.rows[row]));
  return 0;
}

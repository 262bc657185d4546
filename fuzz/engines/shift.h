/* Starts, watches and stops one engine's process, and hands what it finds to triage. */
#ifndef FUZZ_ENGINES_SHIFT_H
#define FUZZ_ENGINES_SHIFT_H

#include "fuzz/engines/engine.h"

/* What the shifts of one command share. */
struct crew {
  struct ledger *ledger;
  bool use_corpus, stop_on_finding;
  double next_crash; /* no repeat of a known crash is looked into before this time */
};

/* `shift` has its engine, campaign, seed, number and shard set. In all of these, an engine that
 * cannot do its job sets its campaign's failure; false means that triage could not. */
void shift_begin(struct crew *crew, struct shift *shift);

/* Call often. */
bool shift_tend(struct crew *crew, struct shift *shift, GError **error);

/* Asks the engine to stop, without waiting. */
bool shift_interrupt(struct crew *crew, struct shift *shift, GError **error);

/* Waits for it, triages what is left, and adds its tally to the campaign. */
bool shift_end(struct crew *crew, struct shift *shift, GError **error);

/* Triages what the engines of killed commands had saved for this campaign's lineup. */
bool recover_shifts(struct crew *crew, struct campaign *campaign, GError **error);

#endif

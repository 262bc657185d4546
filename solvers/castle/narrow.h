/* Castles so narrow that they fit one word, and cost less to play than to take a sight of. */
#ifndef SOLVERS_CASTLE_NARROW_H
#define SOLVERS_CASTLE_NARROW_H

#include "castle/field.h"

enum { NARROW_COLS = 4 };

/* The score of one placement, on a field of at most NARROW_COLS columns. */
#define play_narrow AT_THIS_LEVEL(gc_castle_play_narrow)
int play_narrow(const struct field *field, unsigned placement);

#endif

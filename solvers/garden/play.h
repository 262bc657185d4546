/* Plays the contested cells of a garden, in every placement at once. */
#ifndef SOLVERS_GARDEN_PLAY_H
#define SOLVERS_GARDEN_PLAY_H

#include "garden/placements.h"
#include "garden/survey.h"

/* Fills in the scores. False if memory ran out. */
#define play_contests AT_THIS_LEVEL(gc_garden_play_contests)
bool play_contests(const struct survey *survey, struct placements *list);

#endif

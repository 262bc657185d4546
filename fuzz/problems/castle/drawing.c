#include "fuzz/problems/drawing.h"
#include "fuzz/problems/binding.h"
#include "fuzz/problems/castle/castle.h"
#include "oracle/castle.h"

#include <stdlib.h>

static const struct mark marks[] = {
    {'A', "A", "blue", "archer"},
    {'=', "", "stone", "wall"},
    {':', "·", "pale-blue", "in range"},
    {'.', "", "paper", "out of range"},
    {'O', "●", "pale-blue", "enemy in range"},
    {'o', "○", "paper", "enemy"},
    {'X', "✕", "red", "target"},
    {'2', "2", "yellow", "target of two archers"},
    {'3', "3", "yellow", "target of three archers"},
};

struct sketch {
  const struct oracle_castle *castle;
  GArray *frames;
};

/* The range is always the statement's, so that a mistaken shot shows as one outside it. */
static bool in_range(const struct oracle_castle *castle, const int *archers, int row, int col) {
  for (int a = 0; a < CASTLE_ARCHERS; a++)
    if (castle->rows - row + abs(col - archers[a]) <= castle->range)
      return true;
  return false;
}

static struct frame *draw_field(const struct sketch *sketch, const struct oracle_castle *field,
                                const int *archers) {
  const struct oracle_castle *castle = sketch->castle;
  struct frame *frame = add_frame(sketch->frames);
  for (int col = 0; col < castle->cols; col++) {
    for (int row = 0; row < castle->rows; row++) {
      const char *symbols = field->enemy[row][col] ? "oO" : ".:";
      frame->symbols[row][col] = symbols[in_range(castle, archers, row, col)];
    }
    frame->symbols[castle->rows][col] = '=';
  }
  for (int a = 0; a < CASTLE_ARCHERS; a++)
    frame->symbols[castle->rows][archers[a]] = 'A';
  return frame;
}

static void draw_shot(struct frame *frame, int wall, int archer, struct oracle_target target) {
  char *symbol = &frame->symbols[target.row][target.col];
  *symbol = (char)(*symbol == 'X' ? '2' : *symbol == '2' ? '3' : 'X');
  frame->arrows[frame->arrow_count++] = (struct arrow){wall, archer, target.row, target.col};
}

static void see_turn(void *context, const struct oracle_turn *turn) {
  const struct sketch *sketch = context;
  int wall = sketch->castle->rows;
  last_frame(sketch->frames)->score = turn->shot_before;
  struct frame *frame = draw_field(sketch, turn->field, turn->archers);
  g_autoptr(GString) caption = g_string_new("Archer");
  for (int a = 0; a < CASTLE_ARCHERS; a++) {
    struct oracle_target target = turn->targets[a];
    g_string_append_printf(caption, "%s %d ", a ? ";" : "", turn->archers[a] + 1);
    if (target.found) {
      draw_shot(frame, wall, turn->archers[a], target);
      g_string_append_printf(caption, "hits (%d,%d)%s", target.row + 1, target.col + 1,
                             target.row >= wall ? ", which has left" : "");
    } else {
      g_string_append(caption, "holds fire");
    }
  }
  g_snprintf(frame->caption, sizeof frame->caption, "%s.",
             frame->arrow_count ? caption->str : "Nobody fires");
}

static int play(const struct grid_case *c, struct placement placement, const struct model *model,
                GArray *frames) {
  g_autofree struct oracle_castle *castle = oracle_game(&castle_problem, c);
  int archers[CASTLE_ARCHERS];
  castle_archers(placement, archers);
  struct sketch sketch = {castle, frames};
  struct frame *start = draw_field(&sketch, castle, archers);
  g_snprintf(start->caption, sizeof start->caption, "The archers stand ready, with range %d.",
             castle->range);
  struct oracle_castle_observer observer = {see_turn, &sketch};
  int shot = model ? model_play(*model, c, placement, &observer)
                   : oracle_castle_score(castle, archers, &observer);
  last_frame(frames)->score = shot;
  return shot;
}

const struct drawing castle_drawing = {"turn", "enemies shot", marks, G_N_ELEMENTS(marks), play};

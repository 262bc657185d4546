#include "oracle/castle.h"
#include "support/suite.h"

#include <stdio.h>
#include <string.h>

static const int first_three[ORACLE_ARCHERS] = {0, 1, 2};

static struct oracle_castle castle_of(const char *text) {
  struct oracle_castle castle;
  ck_assert(oracle_castle_read(text, &castle));
  return castle;
}

static int score(const char *text) {
  struct oracle_castle castle = castle_of(text);
  return oracle_castle_score(&castle, first_three, NULL);
}

struct game {
  int turns;
  struct {
    struct oracle_castle field;
    struct oracle_target targets[ORACLE_ARCHERS];
    int shot_before;
  } turn[ORACLE_CASTLE_SIDE];
};

static void record(void *context, const struct oracle_turn *turn) {
  struct game *game = context;
  ck_assert_int_eq(turn->number, game->turns + 1);
  ck_assert_int_le(turn->number, ORACLE_CASTLE_SIDE);
  ck_assert_mem_eq(turn->archers, first_three, sizeof first_three);
  game->turn[game->turns].field = *turn->field;
  memcpy(game->turn[game->turns].targets, turn->targets, sizeof game->turn[0].targets);
  game->turn[game->turns++].shot_before = turn->shot_before;
}

static struct game watch(const char *text) {
  struct oracle_castle castle = castle_of(text);
  struct game game = {0};
  oracle_castle_score(&castle, first_three, &(struct oracle_castle_observer){record, &game});
  return game;
}

static void assert_target(struct oracle_target target, int row, int col, int distance) {
  ck_assert(target.found);
  ck_assert_int_eq(target.row, row);
  ck_assert_int_eq(target.col, col);
  ck_assert_int_eq(target.distance, distance);
}

START_TEST(range_is_manhattan_distance_from_the_wall) {
  ck_assert_int_eq(score("3 5 2\n0 0 0 0 0\n0 0 0 0 0\n0 0 0 0 1\n"), 0);
  ck_assert_int_eq(score("3 5 3\n0 0 0 0 0\n0 0 0 0 0\n0 0 0 0 1\n"), 1);
}
END_TEST

START_TEST(the_nearest_enemy_is_the_target) {
  assert_target(watch("3 3 9\n1 0 0\n0 0 0\n0 0 1\n").turn[0].targets[1], 2, 2, 2);
}
END_TEST

START_TEST(ties_go_left_whichever_enemy_is_higher) {
  assert_target(watch("3 3 2\n0 0 0\n0 1 0\n1 0 1\n").turn[0].targets[1], 2, 0, 2);
  assert_target(watch("3 3 2\n0 0 0\n0 1 0\n0 0 1\n").turn[0].targets[1], 1, 1, 2);
}
END_TEST

START_TEST(an_archer_with_none_in_range_holds_fire) {
  ck_assert(!watch("3 3 1\n0 0 0\n0 0 0\n1 0 0\n").turn[0].targets[1].found);
}
END_TEST

START_TEST(shared_target_counts_once) {
  ck_assert_int_eq(score("3 3 2\n0 0 0\n0 0 0\n0 1 0\n"), 1);
}
END_TEST

START_TEST(all_aim_before_any_enemy_falls) {
  /* Shooting in sequence, the last archer would take the enemy on the right. */
  ck_assert_int_eq(score("3 4 2\n0 0 0 0\n0 0 0 0\n0 1 0 1\n"), 1);
}
END_TEST

START_TEST(survivors_step_down_into_range) {
  ck_assert_int_eq(score("3 3 1\n1 1 1\n0 0 0\n0 0 0\n"), 3);
}
END_TEST

START_TEST(an_enemy_on_the_wall_leaves_uncounted) {
  ck_assert_int_eq(score("3 4 9\n0 0 0 0\n0 0 0 0\n1 1 1 1\n"), 3);
}
END_TEST

START_TEST(the_game_ends_when_the_grid_is_empty) {
  ck_assert_int_eq(watch("3 3 1\n0 0 0\n0 0 0\n0 0 0\n").turns, 0);
  ck_assert_int_eq(watch("3 3 3\n1 0 0\n0 0 0\n0 0 0\n").turns, 1);
}
END_TEST

START_TEST(the_observer_sees_each_turn_before_enemies_fall) {
  struct game game = watch("3 3 1\n0 0 1\n0 0 0\n1 1 0\n");
  ck_assert_int_eq(game.turns, 3);
  ck_assert(game.turn[0].field.enemy[2][0]);
  ck_assert_int_eq(game.turn[0].shot_before, 0);
  ck_assert(game.turn[1].field.enemy[1][2]);
  ck_assert(!game.turn[1].field.enemy[0][2]);
  ck_assert_int_eq(game.turn[1].shot_before, 2);
  assert_target(game.turn[2].targets[2], 2, 2, 1);
}
END_TEST

static void assert_best(const char *text, int answer, int left, int middle, int right) {
  struct oracle_castle castle = castle_of(text);
  const int expected[ORACLE_ARCHERS] = {left, middle, right};
  int archers[ORACLE_ARCHERS] = {0};
  ck_assert_int_eq(oracle_castle_best(&castle, archers), answer);
  for (int archer = 0; archer < ORACLE_ARCHERS; archer++)
    ck_assert_int_eq(archers[archer], expected[archer]);
}

START_TEST(the_answer_comes_with_the_first_placement_that_reaches_it) {
  assert_best("3 5 1\n0 0 0 0 0\n0 0 0 0 0\n0 0 1 1 1\n", 3, 2, 3, 4);
  assert_best("3 5 1\n0 0 0 0 0\n0 0 0 0 0\n0 0 0 0 1\n", 1, 0, 1, 4);
  assert_best("3 4 1\n0 0 0 0\n0 0 0 0\n0 0 0 0\n", 0, 0, 1, 2);
}
END_TEST

static bool reads_full_grid(int rows, int cols, int range) {
  char text[1024];
  size_t length = (size_t)snprintf(text, sizeof text, "%d %d %d\n", rows, cols, range);
  for (int cell = 1; cell <= rows * cols; cell++) {
    text[length++] = '1';
    text[length++] = cell % cols == 0 ? '\n' : ' ';
  }
  text[length] = '\0';
  struct oracle_castle castle;
  return oracle_castle_read(text, &castle);
}

START_TEST(each_limit_is_exact) {
  ck_assert(reads_full_grid(3, 3, 1));
  ck_assert(!reads_full_grid(2, 3, 1));
  ck_assert(!reads_full_grid(3, 2, 1));
  ck_assert(!reads_full_grid(3, 3, 0));
  ck_assert(reads_full_grid(15, 15, 10));
  ck_assert(!reads_full_grid(16, 15, 10));
  ck_assert(!reads_full_grid(15, 16, 10));
  ck_assert(!reads_full_grid(15, 15, 11));
}
END_TEST

static const struct {
  const char *fault, *text;
} bad_castles[] = {
    {"a header without D", "3 3\n0 0 0\n0 0 0\n0 0 0\n"},
    {"a cell of 2", "3 3 1\n0 0 0\n0 0 0\n0 0 2\n"},
    {"a short row", "3 3 1\n0 0\n0 0 0\n0 0 0\n"},
    {"a long row", "3 3 1\n0 0 0 0\n0 0 0\n0 0 0\n"},
    {"a missing row", "3 3 1\n0 0 0\n0 0 0\n"},
    {"trailing text", "3 3 1\n0 0 0\n0 0 0\n0 0 0\n\n"},
};

START_TEST(a_malformed_castle_is_rejected) {
  struct oracle_castle castle;
  ck_assert_msg(!oracle_castle_read(bad_castles[_i].text, &castle), "accepted %s",
                bad_castles[_i].fault);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, range_is_manhattan_distance_from_the_wall);
  tcase_add_test(tests, the_nearest_enemy_is_the_target);
  tcase_add_test(tests, ties_go_left_whichever_enemy_is_higher);
  tcase_add_test(tests, an_archer_with_none_in_range_holds_fire);
  tcase_add_test(tests, shared_target_counts_once);
  tcase_add_test(tests, all_aim_before_any_enemy_falls);
  tcase_add_test(tests, survivors_step_down_into_range);
  tcase_add_test(tests, an_enemy_on_the_wall_leaves_uncounted);
  tcase_add_test(tests, the_game_ends_when_the_grid_is_empty);
  tcase_add_test(tests, the_observer_sees_each_turn_before_enemies_fall);
  tcase_add_test(tests, the_answer_comes_with_the_first_placement_that_reaches_it);
  tcase_add_test(tests, each_limit_is_exact);
  tcase_add_loop_test(tests, a_malformed_castle_is_rejected, 0,
                      sizeof bad_castles / sizeof *bad_castles);
}

#include "oracle/garden.h"
#include "support/suite.h"

#include <stdio.h>

static struct oracle_garden garden_of(const char *text) {
  struct oracle_garden garden;
  ck_assert(oracle_garden_read(text, &garden));
  return garden;
}

/* One letter a site, row by row: G, R, or a dot for no drop. */
static struct oracle_sowing sowing_of(const char *drops) {
  struct oracle_sowing sowing = {0};
  for (int i = 0; drops[i]; i++)
    sowing.site[i] = drops[i] == 'G' ? ORACLE_GREEN : drops[i] == 'R' ? ORACLE_RED : ORACLE_LAND;
  return sowing;
}

static int play(const char *text, const char *drops,
                const struct oracle_garden_observer *observer) {
  struct oracle_garden garden = garden_of(text);
  struct oracle_sowing sowing = sowing_of(drops);
  return oracle_garden_score(&garden, &sowing, observer);
}

static int score(const char *text, const char *drops) {
  return play(text, drops, NULL);
}

START_TEST(colours_that_arrive_together_make_a_flower) {
  ck_assert_int_eq(score("2 3 1 1\n2 1 2\n0 0 0\n", "GR"), 1);
  ck_assert_int_eq(score("3 2 1 1\n0 2\n0 1\n0 2\n", "GR"), 1);
}
END_TEST

START_TEST(colours_that_arrive_a_second_apart_make_none) {
  ck_assert_int_eq(score("2 4 1 1\n2 1 1 2\n0 0 0 0\n", "GR"), 0);
}
END_TEST

START_TEST(one_colour_meeting_itself_makes_none) {
  ck_assert_int_eq(score("2 4 2 1\n2 1 2 2\n0 0 0 0\n", "GGR"), 0);
}
END_TEST

START_TEST(fluid_never_enters_a_lake) {
  ck_assert_int_eq(score("2 3 1 1\n2 0 2\n0 0 0\n", "GR"), 0);
}
END_TEST

START_TEST(fluid_does_not_move_diagonally) {
  ck_assert_int_eq(score("2 3 1 1\n2 0 2\n0 1 0\n", "GR"), 0);
}
END_TEST

START_TEST(a_site_without_a_drop_is_ordinary_land) {
  ck_assert_int_eq(score("2 5 1 1\n2 2 2 2 2\n0 0 0 0 0\n", "G...R"), 1);
}
END_TEST

START_TEST(a_flower_counts_once_however_many_fed_it) {
  ck_assert_int_eq(score("3 3 2 2\n0 2 0\n2 1 2\n0 2 0\n", "GGRR"), 1);
}
END_TEST

struct history {
  int seconds;
  struct {
    struct oracle_ground ground;
    int reached, flowers;
  } second[4];
};

static void record(void *context, const struct oracle_second *second) {
  struct history *history = context;
  ck_assert_int_eq(second->number, history->seconds);
  ck_assert_uint_lt((size_t)second->number, sizeof history->second / sizeof *history->second);
  history->second[history->seconds].ground = *second->ground;
  history->second[history->seconds].reached = second->reached;
  history->second[history->seconds++].flowers = second->flowers;
}

static struct history watch(const char *text, const char *drops) {
  struct history history = {0};
  play(text, drops, &(struct oracle_garden_observer){record, &history});
  return history;
}

START_TEST(a_flower_passes_no_fluid_on) {
  struct history history = watch("2 3 1 1\n2 1 2\n0 1 0\n", "GR");
  ck_assert_int_eq(history.seconds, 2);
  ck_assert_int_eq(history.second[1].ground.cell[0][1], ORACLE_FLOWER);
  ck_assert_int_eq(history.second[1].ground.cell[1][1], ORACLE_LAND);
}
END_TEST

START_TEST(the_observer_sees_the_drops_and_each_second_that_reaches_a_cell) {
  struct history history = watch("2 3 1 1\n2 1 2\n1 1 1\n", "GR");
  const int reached[] = {2, 3, 1};
  ck_assert_int_eq(history.seconds, 3);
  for (int second = 0; second < 3; second++) {
    ck_assert_int_eq(history.second[second].reached, reached[second]);
    ck_assert_int_eq(history.second[second].flowers, second);
  }
  ck_assert_int_eq(history.second[0].ground.cell[0][0], ORACLE_GREEN);
  ck_assert_int_eq(history.second[0].ground.cell[1][2], ORACLE_LAND);
  ck_assert_int_eq(history.second[1].ground.cell[1][2], ORACLE_RED);
}
END_TEST

static void assert_best(const char *text, int answer, const char *drops) {
  struct oracle_garden garden = garden_of(text);
  struct oracle_sowing expected = sowing_of(drops);
  struct oracle_sowing sowing;
  ck_assert_int_eq(oracle_garden_best(&garden, &sowing), answer);
  for (int i = 0; i < garden.site_count; i++)
    ck_assert_int_eq(sowing.site[i], expected.site[i]);
}

START_TEST(the_answer_comes_with_the_first_placement_that_reaches_it) {
  assert_best("2 4 1 1\n2 2 1 2\n0 0 0 0\n", 1, ".GR");
  assert_best("2 5 1 2\n2 1 2 1 2\n0 0 0 0 0\n", 2, "RGR");
  assert_best("2 2 1 1\n2 2\n0 0\n", 0, "GR");
}
END_TEST

START_TEST(every_drop_must_be_placed) {
  /* Leaving the middle site bare would grow a flower there. */
  assert_best("2 3 2 1\n2 2 2\n0 0 0\n", 0, "GGR");
}
END_TEST

static bool reads_open_land(int rows, int cols, int green, int red, int sites) {
  char text[8192];
  char *end = text + snprintf(text, sizeof text, "%d %d %d %d\n", rows, cols, green, red);
  for (int row = 0; row < rows; row++)
    for (int col = 0; col < cols; col++) {
      *end++ = row * cols + col < sites ? '2' : '1';
      *end++ = col + 1 < cols ? ' ' : '\n';
    }
  *end = '\0';
  struct oracle_garden garden;
  return oracle_garden_read(text, &garden);
}

START_TEST(each_lower_limit_is_exact) {
  ck_assert(reads_open_land(2, 2, 1, 1, 2));
  ck_assert(!reads_open_land(1, 2, 1, 1, 2));
  ck_assert(!reads_open_land(2, 1, 1, 1, 2));
  ck_assert(!reads_open_land(2, 2, 0, 1, 2));
  ck_assert(!reads_open_land(2, 2, 1, 0, 2));
  ck_assert(!reads_open_land(2, 2, 1, 1, 1));
}
END_TEST

START_TEST(each_upper_limit_is_exact) {
  ck_assert(reads_open_land(50, 50, 5, 5, 10));
  ck_assert(!reads_open_land(51, 50, 5, 5, 10));
  ck_assert(!reads_open_land(50, 51, 5, 5, 10));
  ck_assert(!reads_open_land(50, 50, 6, 1, 10));
  ck_assert(!reads_open_land(50, 50, 1, 6, 10));
  ck_assert(!reads_open_land(50, 50, 5, 5, 11));
}
END_TEST

static const struct {
  const char *fault, *text;
} bad_gardens[] = {
    {"a header without R", "2 2 1\n2 2\n1 1\n"}, {"a cell of 3", "2 2 1 1\n2 2\n1 3\n"},
    {"a short row", "2 2 1 1\n2 2\n1\n"},        {"a long row", "2 2 1 1\n2 2 1\n1 1\n"},
    {"a missing row", "2 2 1 1\n2 2\n"},         {"trailing text", "2 2 1 1\n2 2\n1 1\n1 1\n"},
};

START_TEST(a_malformed_garden_is_rejected) {
  struct oracle_garden garden;
  ck_assert_msg(!oracle_garden_read(bad_gardens[_i].text, &garden), "accepted %s",
                bad_gardens[_i].fault);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, colours_that_arrive_together_make_a_flower);
  tcase_add_test(tests, colours_that_arrive_a_second_apart_make_none);
  tcase_add_test(tests, one_colour_meeting_itself_makes_none);
  tcase_add_test(tests, fluid_never_enters_a_lake);
  tcase_add_test(tests, fluid_does_not_move_diagonally);
  tcase_add_test(tests, a_site_without_a_drop_is_ordinary_land);
  tcase_add_test(tests, a_flower_counts_once_however_many_fed_it);
  tcase_add_test(tests, a_flower_passes_no_fluid_on);
  tcase_add_test(tests, the_observer_sees_the_drops_and_each_second_that_reaches_a_cell);
  tcase_add_test(tests, the_answer_comes_with_the_first_placement_that_reaches_it);
  tcase_add_test(tests, every_drop_must_be_placed);
  tcase_add_test(tests, each_lower_limit_is_exact);
  tcase_add_test(tests, each_upper_limit_is_exact);
  tcase_add_loop_test(tests, a_malformed_garden_is_rejected, 0,
                      sizeof bad_gardens / sizeof *bad_gardens);
}

#include "fuzz/problems/binding.h"

void *oracle_game(const struct problem *problem, const struct grid_case *c) {
  struct case_text text;
  case_write(problem, c, &text);
  void *game = problem->oracle->read(text.text);
  if (!game)
    g_error("the oracle refuses a case that the toolkit holds valid:\n%s", text.text);
  return game;
}

long oracle_work(const struct problem *problem, const struct grid_case *c) {
  return (long)placement_count(problem->choice(c)) * case_size(c);
}

/* One thread's placements: `first`, and every `stride`th after it. */
struct share {
  const struct problem *problem;
  const void *game;
  struct choice choice;
  int first, stride, answer;
  GThread *thread;
};

static void *play_share(void *context) {
  struct share *share = context;
  for (int rank = share->first; rank < placement_count(share->choice); rank += share->stride) {
    int score = share->problem->oracle->score(share->game, placement_at(share->choice, rank), NULL);
    share->answer = MAX(share->answer, score);
  }
  return NULL;
}

static int play_on_all_cores(const struct problem *problem, const void *game,
                             struct choice choice) {
  int count = (int)g_get_num_processors(), answer = 0;
  g_autofree struct share *shares = g_new(struct share, (size_t)count);
  for (int i = 0; i < count; i++) {
    shares[i] = (struct share){problem, game, choice, .first = i, .stride = count};
    shares[i].thread = g_thread_new("oracle", play_share, &shares[i]);
  }
  for (int i = 0; i < count; i++) {
    g_thread_join(shares[i].thread);
    answer = MAX(answer, shares[i].answer);
  }
  return answer;
}

int oracle_answer(const struct problem *problem, const struct grid_case *c,
                  struct placement *best) {
  g_autofree void *game = oracle_game(problem, c);
  if (!best && oracle_work(problem, c) > QUICK_ORACLE_WORK)
    return play_on_all_cores(problem, game, problem->choice(c));
  struct placement unused;
  return problem->oracle->best(game, best ? best : &unused);
}

int built_in_answer(const struct problem *problem, const struct grid_case *c) {
  struct solver solver;
  struct claim claim;
  problem->solver->built_in(gc_cpu_active(), &solver);
  problem->solver->ask(&(struct solver){.solve = solver.solve}, c, &claim);
  return claim.answer;
}

struct scored_placement built_in_best(const struct problem *problem, const struct grid_case *c) {
  struct solver solver;
  struct claim claim;
  problem->solver->built_in(gc_cpu_active(), &solver);
  solver.scores = NULL;
  problem->solver->ask(&solver, c, &claim);
  return claim.best;
}

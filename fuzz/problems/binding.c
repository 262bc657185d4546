#include "fuzz/problems/binding.h"

void *oracle_game(const struct problem *problem, const struct grid_case *c) {
  struct case_text text;
  case_write(problem, c, &text);
  void *game = problem->oracle->read(text.text);
  if (!game)
    g_error("the oracle refuses a case that the toolkit holds valid:\n%s", text.text);
  return game;
}

int oracle_answer(const struct problem *problem, const struct grid_case *c,
                  struct placement *best) {
  g_autofree void *game = oracle_game(problem, c);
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

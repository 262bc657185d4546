/* A program outside the project that uses the installed library. */
#include <gridcheck/castle.h>
#include <gridcheck/garden.h>
#include <stdio.h>

int main(void) {
  const gc_castle_case castle = {3, 3, 1, {{0, 0, 0}, {0, 1, 0}, {1, 1, 1}}};
  const gc_garden_case garden = {2, 2, 1, 1, {{2, 1}, {1, 2}}};
  printf("%d %d\n", gc_castle_solve(&castle), gc_garden_solve(&garden));
  return 0;
}

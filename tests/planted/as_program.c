/* Appended to a solver file, makes a program that reads one valid case and prints its answer. */
#include <stdio.h>

int main(void) {
#if defined GRIDCHECK_CASTLE_H
  static gc_castle_case input;
  int (*solver)(const gc_castle_case *) = gc_castle_solve;
  if (scanf("%d %d %d", &input.rows, &input.cols, &input.range) != 3)
    return 2;
#elif defined GRIDCHECK_GARDEN_H
  static gc_garden_case input;
  int (*solver)(const gc_garden_case *) = gc_garden_solve;
  if (scanf("%d %d %d %d", &input.rows, &input.cols, &input.green, &input.red) != 4)
    return 2;
#else
#error "append this file to a solver"
#endif
  for (int y = 0; y < input.rows; y++)
    for (int x = 0; x < input.cols; x++)
      if (scanf("%hhu", &input.cells[y][x]) != 1)
        return 2;
  printf("%d\n", solver(&input));
  return 0;
}

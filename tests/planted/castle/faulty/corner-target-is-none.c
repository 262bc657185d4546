/* Takes cell 0, the top left corner, for no target. */
#include <gridcheck/castle.h>
#include <string.h>
static const int DR[] = {0, -1, 0}, DC[] = {-1, 0, 1};
static int n, m, lim;
static char map[16][16], vis[16][16];
static int bfs(int col) {
  int q[256], f = 0, b = 0;
  memset(vis, 0, sizeof vis);
  q[b++] = n * 16 + col;
  for (int depth = 1; depth <= lim; depth++)
    for (int sz = b - f; sz > 0; sz--) {
      int cur = q[f++];
      for (int k = 0; k < 3; k++) {
        int nr = cur / 16 + DR[k], nc = cur % 16 + DC[k];
        if (nr < 0 || nr >= n || nc < 0 || nc >= m)
          continue;
        if (vis[nr][nc])
          continue;
        vis[nr][nc] = 1;
        if (map[nr][nc])
          return nr * 16 + nc;
        q[b++] = nr * 16 + nc;
      }
    }
  return -1;
}
int gc_castle_solve(const gc_castle_case *in) {
  int mx = 0;
  n = in->rows, m = in->cols, lim = in->range;
  for (int a = 0; a < m - 2; a++)
    for (int b = a + 1; b < m - 1; b++)
      for (int c = b + 1; c < m; c++) {
        int dead = 0;
        for (int i = 0; i < n; i++)
          for (int j = 0; j < m; j++)
            map[i][j] = in->cells[i][j];
        for (int t = 0; t < n; t++) {
          int e[3];
          e[0] = bfs(a);
          e[1] = bfs(b);
          e[2] = bfs(c);
          for (int k = 0; k < 3; k++) {
            if (e[k] <= 0)
              continue;
            dead += map[e[k] / 16][e[k] % 16];
            map[e[k] / 16][e[k] % 16] = 0;
          }
          for (int i = n - 1; i > 0; i--)
            memcpy(map[i], map[i - 1], 16);
          memset(map[0], 0, 16);
        }
        if (dead > mx)
          mx = dead;
      }
  return mx;
}

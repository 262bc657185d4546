/* Keeps only the first 32 enemies in range. */
#include <gridcheck/castle.h>
#include <stdlib.h>
#include <string.h>
struct Cand {
  int r, c, d;
};
static int N, M, D, ans, pos[3];
static int A[17][17], B[17][17];
static int cmp(const void *p, const void *q) {
  const struct Cand *a = p, *b = q;
  if (a->d != b->d)
    return a->d - b->d;
  return a->c - b->c;
}
static int sim(void) {
  int cnt = 0;
  memcpy(B, A, sizeof B);
  for (int line = N + 1; line >= 2; line--) {
    struct Cand hit[3];
    int h = 0;
    for (int a = 0; a < 3; a++) {
      struct Cand v[225];
      int n = 0;
      for (int r = 1; r < line; r++)
        for (int c = 1; c <= M; c++) {
          if (B[r][c] != 1)
            continue;
          int d = abs(line - r) + abs(pos[a] - c);
          if (d <= D && n < 32)
            v[n++] = (struct Cand){r, c, d};
        }
      if (n == 0)
        continue;
      qsort(v, n, sizeof v[0], cmp);
      hit[h++] = v[0];
    }
    while (h--)
      if (B[hit[h].r][hit[h].c])
        B[hit[h].r][hit[h].c] = 0, cnt++;
  }
  return cnt;
}
static void comb(int idx, int start) {
  if (idx == 3) {
    int t = sim();
    if (ans < t)
      ans = t;
    return;
  }
  for (int i = start; i <= M; i++) {
    pos[idx] = i;
    comb(idx + 1, i + 1);
  }
}
int gc_castle_solve(const gc_castle_case *in) {
  N = in->rows;
  M = in->cols;
  D = in->range;
  ans = 0;
  memset(A, 0, sizeof A);
  for (int i = 1; i <= N; i++)
    for (int j = 1; j <= M; j++)
      A[i][j] = in->cells[i - 1][j - 1];
  comb(0, 1);
  return ans;
}

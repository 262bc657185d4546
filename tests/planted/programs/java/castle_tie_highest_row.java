// Keeps the first of equally near enemies, which is the farthest from the wall.
import java.io.*;
import java.util.*;

class Main {
  static int n, m, d, count;
  static int[][] enemies = new int[225][];

  static int play(int[] archers) {
    boolean[] dead = new boolean[count];
    int kills = 0;
    for (int wall = n; wall > 0; wall--) {
      Set<Integer> targets = new HashSet<>();
      for (int archer : archers) {
        int target = -1, nearest = Integer.MAX_VALUE;
        for (int i = 0; i < count; i++) {
          int dist = wall - enemies[i][0] + Math.abs(enemies[i][1] - archer);
          if (dead[i] || enemies[i][0] >= wall || dist > d)
            continue;
          if (dist < nearest) {
            nearest = dist;
            target = i;
          }
        }
        if (target >= 0)
          targets.add(target);
      }
      for (int target : targets)
        dead[target] = true;
      kills += targets.size();
    }
    return kills;
  }

  public static void main(String[] args) throws IOException {
    BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
    StringTokenizer st = new StringTokenizer(br.readLine());
    n = Integer.parseInt(st.nextToken());
    m = Integer.parseInt(st.nextToken());
    d = Integer.parseInt(st.nextToken());
    for (int y = 0; y < n; y++) {
      st = new StringTokenizer(br.readLine());
      for (int x = 0; x < m; x++)
        if (st.nextToken().equals("1"))
          enemies[count++] = new int[] {y, x};
    }
    int best = 0;
    for (int i = 0; i < m; i++)
      for (int j = i + 1; j < m; j++)
        for (int k = j + 1; k < m; k++)
          best = Math.max(best, play(new int[] {i, j, k}));
    System.out.println(best);
  }
}

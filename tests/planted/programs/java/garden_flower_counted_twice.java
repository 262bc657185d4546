// Counts a flower again for each further neighbour that feeds it.
import java.util.*;

class Main {
  static final int GREEN = 1, RED = 2, FLOWER = 3;
  static final int[] DY = {-1, 0, 1, 0}, DX = {0, 1, 0, -1};
  static int n, m, best;
  static int[][] board;
  static int[] sown = new int[10];
  static List<int[]> sites = new ArrayList<>();

  static int play() {
    int[][] colour = new int[n][m], when = new int[n][m];
    Queue<int[]> queue = new ArrayDeque<>();
    for (int i = 0; i < sites.size(); i++) {
      if (sown[i] == 0)
        continue;
      int[] site = sites.get(i);
      colour[site[0]][site[1]] = sown[i];
      queue.add(site);
    }
    int flowers = 0;
    while (!queue.isEmpty()) {
      int[] at = queue.poll();
      int fluid = colour[at[0]][at[1]], now = when[at[0]][at[1]] + 1;
      if (fluid == FLOWER)
        continue;
      for (int k = 0; k < 4; k++) {
        int y = at[0] + DY[k], x = at[1] + DX[k];
        if (y < 0 || y >= n || x < 0 || x >= m || board[y][x] == 0)
          continue;
        if (colour[y][x] == 0) {
          colour[y][x] = fluid;
          when[y][x] = now;
          queue.add(new int[] {y, x});
        } else if (colour[y][x] != fluid && when[y][x] == now) {
          colour[y][x] = FLOWER;
          flowers++;
        }
      }
    }
    return flowers;
  }

  static void choose(int from, int green, int red) {
    if (green + red == 0) {
      best = Math.max(best, play());
      return;
    }
    for (int i = from; i < sites.size(); i++) {
      if (green > 0) {
        sown[i] = GREEN;
        choose(i + 1, green - 1, red);
      }
      if (red > 0) {
        sown[i] = RED;
        choose(i + 1, green, red - 1);
      }
      sown[i] = 0;
    }
  }

  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    n = in.nextInt();
    m = in.nextInt();
    int green = in.nextInt(), red = in.nextInt();
    board = new int[n][m];
    for (int y = 0; y < n; y++)
      for (int x = 0; x < m; x++) {
        board[y][x] = in.nextInt();
        if (board[y][x] == 2)
          sites.add(new int[] {y, x});
      }
    choose(0, green, red);
    System.out.println(best);
  }
}

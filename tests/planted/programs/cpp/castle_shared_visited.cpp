// Clears the visited marks once a turn, so one search blocks another.
#include <bits/stdc++.h>
using namespace std;

int n, m, d;
int dy[] = {0, -1, 0}, dx[] = {-1, 0, 1};
vector<vector<int>> field, board;
bool seen[15][15];

pair<int, int> aim(int column) {

  queue<array<int, 3>> q;
  q.push({n - 1, column, 1});
  while (!q.empty()) {
    auto [y, x, dist] = q.front();
    q.pop();
    if (dist > d)
      break;
    if (board[y][x])
      return {y, x};
    for (int k = 0; k < 3; k++) {
      int ny = y + dy[k], nx = x + dx[k];
      if (ny < 0 || nx < 0 || nx >= m || seen[ny][nx])
        continue;
      seen[ny][nx] = true;
      q.push({ny, nx, dist + 1});
    }
  }
  return {-1, -1};
}

int play(vector<int> archers) {
  board = field;
  int kills = 0;
  for (int turn = 0; turn < n; turn++) {
    set<pair<int, int>> targets;
    memset(seen, 0, sizeof seen);
    for (int column : archers)
      targets.insert(aim(column));
    for (auto [y, x] : targets)
      if (y >= 0)
        board[y][x] = 0, kills++;
    board.pop_back();
    board.insert(board.begin(), vector<int>(m));
  }
  return kills;
}

int main() {
  cin >> n >> m >> d;
  field.assign(n, vector<int>(m));
  for (auto &row : field)
    for (int &cell : row)
      cin >> cell;
  int best = 0;
  for (int i = 0; i < m; i++)
    for (int j = i + 1; j < m; j++)
      for (int k = j + 1; k < m; k++)
        best = max(best, play({i, j, k}));
  cout << best << '\n';
}

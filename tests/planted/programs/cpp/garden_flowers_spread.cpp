// Does not skip a flower when it leaves the queue.
#include <bits/stdc++.h>
using namespace std;

enum { EMPTY, GREEN, RED, FLOWER };
int n, m, g, r, board[50][50];
int dy[] = {1, -1, 0, 0}, dx[] = {0, 0, 1, -1};
vector<pair<int, int>> sites;

int play(const vector<int> &sown) {
  int colour[50][50] = {}, when[50][50] = {}, flowers = 0;
  queue<pair<int, int>> q;
  for (size_t i = 0; i < sites.size(); i++)
    if (sown[i]) {
      colour[sites[i].first][sites[i].second] = sown[i];
      q.push(sites[i]);
    }
  while (!q.empty()) {
    auto [y, x] = q.front();
    q.pop();

    for (int k = 0; k < 4; k++) {
      int ny = y + dy[k], nx = x + dx[k];
      if (ny < 0 || ny >= n || nx < 0 || nx >= m || board[ny][nx] == 0)
        continue;
      if (colour[ny][nx] == EMPTY) {
        colour[ny][nx] = colour[y][x];
        when[ny][nx] = when[y][x] + 1;
        q.push({ny, nx});
      } else if (colour[ny][nx] + colour[y][x] == FLOWER && when[ny][nx] == when[y][x] + 1) {
        colour[ny][nx] = FLOWER;
        flowers++;
      }
    }
  }
  return flowers;
}

int main() {
  ios::sync_with_stdio(false);
  cin >> n >> m >> g >> r;
  for (int y = 0; y < n; y++)
    for (int x = 0; x < m; x++) {
      cin >> board[y][x];
      if (board[y][x] == 2)
        sites.push_back({y, x});
    }
  vector<int> sown(sites.size() - g - r, EMPTY);
  sown.insert(sown.end(), g, GREEN);
  sown.insert(sown.end(), r, RED);
  int best = 0;
  do {
    best = max(best, play(sown));
  } while (next_permutation(sown.begin(), sown.end()));
  cout << best << '\n';
}

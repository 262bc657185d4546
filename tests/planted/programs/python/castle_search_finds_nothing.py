# Takes from an empty queue when a search covers the whole grid and finds no enemy.
import sys
from collections import deque
from itertools import combinations

input = sys.stdin.readline
n, m, d = map(int, input().split())
field = [list(map(int, input().split())) for _ in range(n)]


def aim(board, archer):
    queue = deque([(n - 1, archer, 1)])
    seen = {(n - 1, archer)}
    while True:
        y, x, dist = queue.popleft()
        if dist > d:
            return None
        if board[y][x]:
            return y, x
        for ny, nx in (y, x - 1), (y - 1, x), (y, x + 1):
            if ny >= 0 and 0 <= nx < m and (ny, nx) not in seen:
                seen.add((ny, nx))
                queue.append((ny, nx, dist + 1))


def play(archers):
    board = [row[:] for row in field]
    kills = 0
    while True:
        targets = {aim(board, archer) for archer in archers}
        for y, x in filter(None, targets):
            board[y][x] = 0
            kills += 1
        board = [[0] * m] + board[:-1]
        if not any(map(any, board)):
            return kills


print(max(play(archers) for archers in combinations(range(m), 3)))

# Correct: tries the cells in range by distance, then from the left.
import sys
from itertools import combinations

input = sys.stdin.readline
n, m, d = map(int, input().split())
field = [list(map(int, input().split())) for _ in range(n)]


def aim(board, wall, archer):
    for dist in range(1, d + 1):
        for x in range(max(0, archer - dist + 1), min(m, archer + dist)):
            y = wall - dist + abs(x - archer)
            if y >= 0 and board[y][x]:
                return y, x
    return None


def play(archers):
    board = [row[:] for row in field]
    kills = 0
    for wall in range(n, 0, -1):
        targets = {aim(board, wall, archer) for archer in archers}
        for y, x in filter(None, targets):
            board[y][x] = 0
            kills += 1
    return kills


print(max(play(archers) for archers in combinations(range(m), 3)))

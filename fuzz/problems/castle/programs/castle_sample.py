"""Castle Defense, as it might be sent to the judge. `bench` times how fast it can be run."""

from itertools import combinations

rows, cols, reach = map(int, input().split())
start = {(row, col) for row in range(rows) for col, cell in enumerate(input().split()) if cell == "1"}


def play(archers: tuple[int, ...]) -> int:
    alive = set(start)
    for wall in range(rows, 0, -1):
        targets = set()
        for archer in archers:
            seen = [(wall - row + abs(col - archer), col, row) for row, col in alive if row < wall]
            distance, col, row = min(seen, default=(reach + 1, 0, 0))
            if distance <= reach:
                targets.add((row, col))
        alive -= targets
    return len(start) - len(alive)


print(max(map(play, combinations(range(cols), 3))))

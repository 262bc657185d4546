# Correct: the whole garden is one big integer, which is fast enough for CPython.
from itertools import combinations

n, m, g, r = map(int, input().split())
width = m + 1
land = 0
sites = []
for y in range(n):
    for x, cell in enumerate(map(int, input().split())):
        if cell != 0:
            land |= 1 << (y * width + x)
        if cell == 2:
            sites.append(1 << (y * width + x))


def spread(wet):
    return wet << 1 | wet >> 1 | wet << width | wet >> width


def play(green, red):
    dry = land & ~(green | red)
    flowers = 0
    while green and red:
        green = spread(green) & dry
        red = spread(red) & dry
        dry ^= green | red
        both = green & red
        if both:
            flowers |= both
            green ^= both
            red ^= both
    return bin(flowers).count("1")


best = 0
for used in combinations(sites, g + r):
    for greens in combinations(used, g):
        best = max(best, play(sum(greens), sum(used) - sum(greens)))
print(best)

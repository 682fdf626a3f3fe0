import sys
from collections import namedtuple
from heapq import heappop, heappush

Point = namedtuple("Point", ["y", "x"])
STEPS = {"D": Point(1, 0), "L": Point(0, -1), "R": Point(0, 1), "U": Point(-1, 0)}


def manhattan(p, q):
    return abs(p.y - q.y) + abs(p.x - q.x)


def a_star(world, source, target):
    best = {source: 0}
    via = {}
    opened = [(manhattan(source, target), 0, source)]
    while opened:
        _, g, here = heappop(opened)
        if here == target:
            return via
        if g != best[here]:
            continue
        for key, step in STEPS.items():
            y, x = here.y + step.y, here.x + step.x
            if (y, x) in world and g + 1 < best.get((y, x), sys.maxsize):
                there = Point(y, x)
                best[there] = g + 1
                via[there] = key
                heappush(opened, (g + 1 + manhattan(there, target), g + 1, there))
    raise LookupError("target is unreachable")


def unwind(via, point):
    while point in via:
        key = via[point]
        yield key
        point = Point(point.y - STEPS[key].y, point.x - STEPS[key].x)


if __name__ == "__main__":
    header, *lines = sys.stdin.read().splitlines()
    world = {(y, x): ch for y, ln in enumerate(lines) for x, ch in enumerate(ln) if ch in ".AB"}
    marks = {ch: Point(*p) for p, ch in world.items() if ch != "."}
    try:
        via = a_star(world, marks["A"], marks["B"])
    except LookupError:
        print("NO")
    else:
        keys = list(unwind(via, marks["B"]))
        print("YES\n{}\n{}".format(len(keys), "".join(reversed(keys))))

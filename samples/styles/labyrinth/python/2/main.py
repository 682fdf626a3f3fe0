import sys
from collections import deque

MOVES = {"U": (-1, 0), "R": (0, 1), "D": (1, 0), "L": (0, -1)}


def find(maze, symbol):
    for row, line in enumerate(maze):
        if symbol in line:
            return row, line.index(symbol)


def neighbours(maze, cell):
    for letter, (dr, dc) in MOVES.items():
        row, col = cell[0] + dr, cell[1] + dc
        if 0 <= row < len(maze) and 0 <= col < len(maze[0]):
            if maze[row][col] != "#":
                yield letter, (row, col)


def shortest_path(maze, start, goal):
    """Return the list of moves, or None when the goal is cut off."""
    came_from = {start: None}
    queue = deque([start])
    while queue:
        cell = queue.popleft()
        if cell == goal:
            path = []
            while came_from[cell] is not None:
                cell, letter = came_from[cell]
                path.append(letter)
            path.reverse()
            return path
        for letter, other in neighbours(maze, cell):
            if other not in came_from:
                came_from[other] = (cell, letter)
                queue.append(other)
    return None


def main():
    rows, _ = map(int, sys.stdin.readline().split())
    maze = [sys.stdin.readline().strip() for _ in range(rows)]
    path = shortest_path(maze, find(maze, "A"), find(maze, "B"))
    if path is None:
        print("NO")
        return
    print("YES")
    print(len(path))
    print("".join(path))


if __name__ == "__main__":
    main()

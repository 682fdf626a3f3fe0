"""A right answer to the labyrinth, for the benchmark."""

from collections import deque

WAYS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


def main() -> None:
    rows, cols = map(int, input().split())
    grid = [input() for _ in range(rows)]
    start = next((row, line.index("A")) for row, line in enumerate(grid) if "A" in line)
    came = {start: ""}
    queue = deque([start])
    while queue:
        row, col = queue.popleft()
        if grid[row][col] == "B":
            path = []
            while letter := came[row, col]:
                path.append(letter)
                row, col = row - WAYS[letter][0], col - WAYS[letter][1]
            print("YES", len(path), "".join(reversed(path)), sep="\n")
            return
        for letter, (down, right) in WAYS.items():
            cell = (row + down, col + right)
            is_inside = 0 <= cell[0] < rows and 0 <= cell[1] < cols
            if is_inside and grid[cell[0]][cell[1]] != "#" and cell not in came:
                came[cell] = letter
                queue.append(cell)
    print("NO")


main()

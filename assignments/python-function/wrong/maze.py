# Wrong: it moves only down and right.
def has_path(grid, start, goal):
    waiting, seen = [start], set()
    while waiting:
        row, col = waiting.pop()
        if not (0 <= row < len(grid) and 0 <= col < len(grid[0])):
            continue
        if grid[row][col] == 1 or (row, col) in seen:
            continue
        if (row, col) == goal:
            return True
        seen.add((row, col))
        waiting += [(row + 1, col), (row, col + 1)]
    return False

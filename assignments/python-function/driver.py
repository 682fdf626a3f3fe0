import sys

import student

ends, *rows = sys.stdin.read().splitlines()
start_row, start_col, goal_row, goal_col = map(int, ends.split())
grid = [[int(cell) for cell in row] for row in rows]
print(student.has_path(grid, (start_row, start_col), (goal_row, goal_col)))

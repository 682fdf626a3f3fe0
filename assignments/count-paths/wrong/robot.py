# Wrong: it does not test whether the start is a wall.
rows, cols = map(int, input().split())
routes = [1] + [0] * (cols - 1)
for row in range(rows):
    for col, cell in enumerate(input()):
        if cell == "*" and row + col > 0:
            routes[col] = 0
        elif col > 0:
            routes[col] += routes[col - 1]
print("Routes:", routes[-1])

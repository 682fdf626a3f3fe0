firstLine = input().split()
numRows = int(firstLine[0])
numCols = int(firstLine[1])

maze = []
toVisit = []
for i in range(numRows):
    maze.append(list(input()))
    if "A" in maze[i]:
        toVisit.append([i, maze[i].index("A")])

endCell = None


def tryCell(r, c, letter):
    global endCell
    if r < 0 or r >= numRows or c < 0 or c >= numCols:
        return
    if maze[r][c] == "B":
        endCell = [r, c]
    if maze[r][c] == "." or maze[r][c] == "B":
        maze[r][c] = letter  # remember how we got here
        toVisit.append([r, c])


front = 0
while front < len(toVisit) and endCell is None:
    r = toVisit[front][0]
    c = toVisit[front][1]
    front = front + 1
    tryCell(r - 1, c, "U")
    tryCell(r + 1, c, "D")
    tryCell(r, c - 1, "L")
    tryCell(r, c + 1, "R")

if endCell is None:
    print("NO")
else:
    r, c = endCell
    answer = ""
    while maze[r][c] != "A":
        answer += maze[r][c]
        if maze[r][c] == "U":
            r = r + 1
        elif maze[r][c] == "D":
            r = r - 1
        elif maze[r][c] == "L":
            c = c + 1
        else:
            c = c - 1
    print("YES")
    print(len(answer))
    print(answer[::-1])

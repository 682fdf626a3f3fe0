from collections import deque

n, m = map(int, input().split())
grid = [input() for _ in range(n)]

for i in range(n):
    for j in range(m):
        if grid[i][j] == 'A':
            si, sj = i, j
        if grid[i][j] == 'B':
            ei, ej = i, j

dx = [-1, 1, 0, 0]
dy = [0, 0, -1, 1]
how = [[-1] * m for _ in range(n)]
how[si][sj] = 4
q = deque([(si, sj)])
while q:
    x, y = q.popleft()
    for k in range(4):
        nx = x + dx[k]
        ny = y + dy[k]
        if 0 <= nx < n and 0 <= ny < m and grid[nx][ny] != '#' and how[nx][ny] == -1:
            how[nx][ny] = k
            q.append((nx, ny))

if how[ei][ej] == -1:
    print("NO")
else:
    ans = []
    while (ei, ej) != (si, sj):
        k = how[ei][ej]
        ans.append("UDLR"[k])
        ei -= dx[k]
        ej -= dy[k]
    print("YES")
    print(len(ans))
    print("".join(ans[::-1]))

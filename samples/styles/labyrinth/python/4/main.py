import heapq
import sys

INF = float('inf')


def dijkstra(board, R, C, src):
    cost = [[INF] * C for _ in range(R)]
    back = [[None] * C for _ in range(R)]
    cost[src[0]][src[1]] = 0
    heap = [(0, src[0], src[1])]
    while len(heap) > 0:
        d, r, c = heapq.heappop(heap)
        if d > cost[r][c]:
            continue
        for r2, c2, mv in ((r+1, c, 'D'), (r-1, c, 'U'), (r, c+1, 'R'), (r, c-1, 'L')):
            if r2 < 0 or c2 < 0 or r2 >= R or c2 >= C:
                continue
            if board[r2][c2] == '#':
                continue
            if d + 1 < cost[r2][c2]:
                cost[r2][c2] = d + 1
                back[r2][c2] = (r, c, mv)
                heapq.heappush(heap, (d + 1, r2, c2))
    return cost, back


tokens = sys.stdin.read().split()
R, C = int(tokens[0]), int(tokens[1])
board = tokens[2:]
whole = ''.join(board)
cost, back = dijkstra(board, R, C, divmod(whole.find('A'), C))
r, c = divmod(whole.find('B'), C)
if cost[r][c] == INF:
    print('NO')
    sys.exit(0)

print('YES')
print(cost[r][c])
out = []
while back[r][c]:
    r, c, mv = back[r][c]
    out.append(mv)
print(*reversed(out), sep='')

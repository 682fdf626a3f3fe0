import sys
input = sys.stdin.readline

def solve():
    h, w = map(int, input().split())
    w += 2
    # border of walls so no range checks are needed
    s = "#" * w + "".join("#" + input().strip() + "#" for _ in range(h)) + "#" * w
    a = s.index("A")
    b = s.index("B")
    name = {1: "R", -1: "L", w: "D", -w: "U"}
    par = [0] * len(s)
    par[a] = a
    order = [a]
    for v in order:
        for u in (v + 1, v - 1, v + w, v - w):
            if not par[u] and s[u] != "#":
                par[u] = v
                order.append(u)
    if not par[b]:
        return "NO"
    res = []
    while b != a:
        res.append(name[b - par[b]])
        b = par[b]
    return "YES\n%d\n%s" % (len(res), "".join(res)[::-1])

sys.stdout.write(solve() + "\n")

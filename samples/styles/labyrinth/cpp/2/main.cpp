#include <bits/stdc++.h>
#define MAXN 310

char mp[MAXN][MAXN], res[MAXN * MAXN];
int dis[MAXN][MAXN], qx[MAXN * MAXN], qy[MAXN * MAXN];
int n, m, hd, tl, ex, ey;

void add(int x, int y, int d)
{
    if (mp[x][y] == 0 || mp[x][y] == '#' || dis[x][y] != -1) return;
    dis[x][y] = d;
    qx[tl] = x;
    qy[tl++] = y;
}

int main()
{
    scanf("%d %d", &n, &m);
    memset(dis, -1, sizeof(dis));
    for (int i = 1; i <= n; i++) scanf("%s", mp[i] + 1);
    for (int i = 1; i <= n; i++)
        for (int j = 1; j <= m; j++)
        {
            if (mp[i][j] == 'A') add(i, j, 0);
            else if (mp[i][j] == 'B') ex = i, ey = j;
        }
    for (; hd < tl; hd++)
    {
        int x = qx[hd], y = qy[hd], d = dis[x][y] + 1;
        add(x - 1, y, d);
        add(x + 1, y, d);
        add(x, y - 1, d);
        add(x, y + 1, d);
    }
    int len = dis[ex][ey];
    if (len < 0)
    {
        puts("NO");
        return 0;
    }
    for (int i = len - 1; i >= 0; i--)
    {
        if (dis[ex - 1][ey] == i) res[i] = 'D', ex--;
        else if (dis[ex + 1][ey] == i) res[i] = 'U', ex++;
        else if (dis[ex][ey - 1] == i) res[i] = 'R', ey--;
        else res[i] = 'L', ey++;
    }
    printf("YES\n%d\n%s\n", len, res);
    return 0;
}

#ifndef GUO_H
#define GUO_H
#include <stack>
#include <vector>

class node {
  public:
    int x, y, dir;
    node(int i, int j);
};

class RatInMaze {
  public:
    void get_maze(int **mz, int m, int n);
    void get_food_coordinate(int X, int Y);
    bool isReachable();
    void print_visited();

  private:
    int fx, fy, m, n;
    bool **visited;
    int **maze;
    std::stack<node, std::vector<node> > st;
};
#endif

#include <algorithm>
#include <cstdio>

#define OPEN 1
#define BEEN 2

node::node(int i, int j) { x = i, y = j, dir = 0; }

void RatInMaze::get_food_coordinate(int X, int Y) { fx = X, fy = Y; }

void RatInMaze::get_maze(int **mz, int h, int w) {
    m = h, n = w;
    int *block = new int[h * w];
    bool *flags = new bool[h * w];
    std::fill(flags, flags + h * w, false);
    maze = new int *[h];
    visited = new bool *[h];
    for (int y = 0; y < h; y++) {
        maze[y] = block + y * w;
        visited[y] = flags + y * w;
        std::copy(mz[y], mz[y] + w, maze[y]);
    }
}

bool RatInMaze::isReachable() {
    if (maze[0][0] != OPEN) return false;
    maze[0][0] = BEEN;
    st.push(node(0, 0));
    while (!st.empty()) {
        node h = st.top();
        if (h.x == fx && h.y == fy) break;
        node around[4] = {node(h.x - 1, h.y), node(h.x, h.y - 1), node(h.x + 1, h.y), node(h.x, h.y + 1)};
        int k;
        for (k = h.dir; k < 4; k++) {
            node a = around[k];
            if (a.x >= 0 && a.y >= 0 && a.x < m && a.y < n && maze[a.x][a.y] == OPEN) break;
        }
        if (k == 4) {
            st.pop();
        } else {
            st.top().dir = k + 1;
            maze[around[k].x][around[k].y] = BEEN;
            st.push(around[k]);
        }
    }
    bool answer = !st.empty();

    for (; !st.empty(); st.pop()) visited[st.top().x][st.top().y] = true;
    return answer;
}

void RatInMaze::print_visited() {
    for (int i = 0; i < m; i++) {
        for (int j = 0; j < n; j++) putchar(visited[i][j] ? '*' : '.');
        puts("");
    }
}

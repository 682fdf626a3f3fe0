#pragma once
#include <cstdio>
#include <stack>
#include <vector>

struct node {
  int x, y, dir;
  node(int i, int j) : x(i), y(j), dir(0) {}
};

int steps[4][2] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};

class RatInMaze {
  int fx, fy, m, n;
  std::vector<std::vector<int>> maze;
  std::vector<std::vector<bool>> visited;
  std::stack<node> trail;

  bool inside(int r, int c) const { return r >= 0 && c >= 0 && r < m && c < n; }

 public:
  void get_maze(int **mz, int rows, int cols) {
    m = rows, n = cols;
    for (int r = 0; r < m; r++) maze.emplace_back(mz[r], mz[r] + n);
    visited.assign(m, std::vector<bool>(n));
  }
  void get_food_coordinate(int X, int Y) { fx = X, fy = Y; }

  bool isReachable() {
    if (maze[fx][fy] == 0) return false;
    trail.emplace(0, 0);
    visited[0][0] = true;
    while (!trail.empty()) {
      node &top = trail.top();
      if (top.x == fx && top.y == fy) return true;
      if (top.dir == 4) {
        trail.pop();
        continue;
      }
      int r = top.x + steps[top.dir][0], c = top.y + steps[top.dir][1];
      top.dir++;
      if (inside(r, c) && maze[r][c] && !visited[r][c]) {
        visited[r][c] = true;
        trail.emplace(r, c);
      }
    }
    return false;
  }

  void print_visited() {
    printf("Visited:\n    ");
    for (int c = 0; c < n; c++) printf("%2d", c % 10);
    for (int r = 0; r < m; r++) {
      printf("\n%2d |", r);
      for (int c = 0; c < n; c++) printf(" %c", visited[r][c] ? '*' : '.');
    }
    puts("");
  }
};

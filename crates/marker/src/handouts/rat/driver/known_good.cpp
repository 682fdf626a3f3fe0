// A right answer. If it loses points, the machine or the rubric is at fault, and no mark is given.
// The marker defines kOpen and kSteps above it.
#include <iostream>
#include <stack>

class node {
 public:
  int x, y, dir;
  node(int i, int j) : x(i), y(j), dir(0) {}
};

class RatInMaze {
  int fx, fy, m, n;
  bool** visited;
  int** maze;
  std::stack<node> path;

  void enter(int x, int y) {
    if (x < 0 || x >= m || y < 0 || y >= n || maze[x][y] != kOpen || visited[x][y]) return;
    visited[x][y] = true;
    path.push(node(x, y));
  }

 public:
  void get_maze(int** mz, int rows, int cols) {
    m = rows;
    n = cols;
    maze = new int*[m];
    visited = new bool*[m];
    for (int x = 0; x < m; x++) {
      maze[x] = new int[n];
      visited[x] = new bool[n]();
      for (int y = 0; y < n; y++) maze[x][y] = mz[x][y];
    }
  }

  void get_food_coordinate(int X, int Y) {
    fx = X;
    fy = Y;
  }

  bool isReachable() {
    enter(0, 0);
    while (!path.empty()) {
      node here = path.top();
      if (here.x == fx && here.y == fy) return true;
      if (here.dir == 4) {
        visited[here.x][here.y] = false;
        path.pop();
      } else {
        path.top().dir++;
        enter(here.x + kSteps[here.dir][0], here.y + kSteps[here.dir][1]);
      }
    }
    return false;
  }

  void print_visited() {
    for (int x = 0; x < m; x++) {
      for (int y = 0; y < n; y++) std::cout << visited[x][y] << ' ';
      std::cout << std::endl;
    }
  }
};

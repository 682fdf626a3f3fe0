#include <iostream>
#include <stack>
#include <vector>
using namespace std;

class node {
 public:
  int x, y, dir = 0;
  node(int i, int j) : x(i), y(j) {}
};

class RatInMaze {
  int fx, fy, m, n;
  vector<vector<bool>> visited;
  int **maze;
  stack<node> route;

  bool go(int x, int y) {
    if (x < 0 || y < 0 || x >= m || y >= n || maze[x][y] == 0 || visited[x][y]) return false;
    route.push(node(x, y));
    return visited[x][y] = true;
  }

 public:
  void get_maze(int **mz, int rows, int cols) { maze = mz, m = rows, n = cols, visited.assign(m, vector<bool>(n)); }
  void get_food_coordinate(int X, int Y) { fx = X, fy = Y; }

  bool isReachable() {
    for (go(0, 0); !route.empty();) {
      int x = route.top().x, y = route.top().y;
      if (x == fx && y == fy) return true;
      if (!go(x - 1, y) && !go(x, y - 1) && !go(x + 1, y) && !go(x, y + 1)) route.pop();
    }
    return false;
  }

  void print_visited() {
    for (auto &row : visited) {
      for (bool cell : row) cout << cell;
      cout << "\n";
    }
  }
};

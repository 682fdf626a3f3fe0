#include <iostream>
#include <vector>
#include <stack>

struct node {
  int x, y, dir;
  node(int i, int j) : x(i), y(j), dir(0) {}
};

class RatInMaze {
 public:
  void get_food_coordinate(int X, int Y) { fx = X; fy = Y; }

  void get_maze(int** mz, int rows, int cols) {
    m = rows;
    n = cols;
    maze.clear();
    for (int r = 0; r < m; ++r) maze.push_back(std::vector<int>(mz[r], mz[r] + n));
    visited.assign(m, std::vector<bool>(n, false));
    dead = visited;
  }

  bool isReachable() {
    const int step[4][2] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};
    if (!maze[0][0]) return false;
    trail.emplace(0, 0);
    visited[0][0] = true;
    while (!trail.empty()) {
      auto& cur = trail.top();
      if (cur.x == fx and cur.y == fy) return true;
      if (cur.dir == 4) {

        dead[cur.x][cur.y] = true;
        visited[cur.x][cur.y] = false;
        trail.pop();
        continue;
      }
      int r = cur.x + step[cur.dir][0];
      int c = cur.y + step[cur.dir][1];
      ++cur.dir;
      if (r < 0 or c < 0 or r >= m or c >= n) continue;
      if (maze[r][c] == 0 or visited[r][c] or dead[r][c]) continue;
      visited[r][c] = true;
      trail.emplace(r, c);
    }
    return false;
  }

  void print_visited() {
    std::cout << "visited matrix:\n" << std::boolalpha;
    for (auto row : visited) {
      for (bool v : row) std::cout << v << "\t";
      std::cout << "\n";
    }
  }

 private:
  int fx, fy, m, n;
  std::vector<std::vector<int>> maze;
  std::vector<std::vector<bool>> visited, dead;
  std::stack<node> trail;
};

// The peer's main for a C++ submission: one case from standard input. The student's header is forced in.
#include <iostream>

int main() {
  int m, n, fx, fy;
  std::cin >> m >> n >> fx >> fy;
  int** cells = new int*[m];
  for (int row = 0; row < m; row++) {
    cells[row] = new int[n];
    for (int col = 0; col < n; col++) std::cin >> cells[row][col];
  }
  RatInMaze rat;
  rat.get_food_coordinate(fx, fy);
  rat.get_maze(cells, m, n);
  std::cout << (rat.isReachable() ? "Path Found!" : "No Path Found!") << '\n';
  rat.print_visited();
}

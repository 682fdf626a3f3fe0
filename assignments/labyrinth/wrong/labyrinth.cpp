// Wrong: it searches depth-first.
#include <algorithm>
#include <deque>
#include <iostream>
#include <string>
#include <vector>

const int kDown[] = {-1, 1, 0, 0}, kRight[] = {0, 0, -1, 1};
const char kLetters[] = "UDLR";

int main() {
  int rows, cols;
  std::cin >> rows >> cols;
  std::vector<std::string> grid(rows);
  std::vector<std::vector<int>> came_by(rows, std::vector<int>(cols, -1));
  std::deque<std::pair<int, int>> waiting;
  for (int row = 0; row < rows; row++) {
    std::cin >> grid[row];
    if (grid[row].find('A') != std::string::npos) waiting.push_back({row, grid[row].find('A')});
  }
  while (!waiting.empty()) {
    auto [row, col] = waiting.front();
    waiting.pop_front();
    if (grid[row][col] == 'B') {
      std::string moves;
      while (grid[row][col] != 'A') {
        int way = came_by[row][col];
        moves += kLetters[way];
        row -= kDown[way];
        col -= kRight[way];
      }
      std::reverse(moves.begin(), moves.end());
      std::cout << "YES\n" << moves.size() << "\n" << moves << "\n";
      return 0;
    }
    for (int way = 0; way < 4; way++) {
      int r = row + kDown[way], c = col + kRight[way];
      if (r < 0 || c < 0 || r >= rows || c >= cols) continue;
      if (grid[r][c] == '#' || grid[r][c] == 'A' || came_by[r][c] >= 0) continue;
      came_by[r][c] = way;
      waiting.push_front({r, c});
    }
  }
  std::cout << "NO\n";
}

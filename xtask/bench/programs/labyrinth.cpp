// A right answer to the labyrinth, for the benchmark.
#include <bits/stdc++.h>
using namespace std;

int main() {
  const int down[] = {-1, 1, 0, 0}, right[] = {0, 0, -1, 1};
  int rows, cols;
  cin >> rows >> cols;
  vector<string> grid(rows);
  vector<vector<int>> came(rows, vector<int>(cols, -1));
  queue<pair<int, int>> todo;
  for (int row = 0; row < rows; row++) {
    cin >> grid[row];
    if (grid[row].find('A') != string::npos) todo.push({row, grid[row].find('A')});
  }
  for (; !todo.empty(); todo.pop()) {
    auto [row, col] = todo.front();
    if (grid[row][col] == 'B') {
      string path;
      while (grid[row][col] != 'A') {
        int way = came[row][col];
        path += "UDLR"[way];
        row -= down[way];
        col -= right[way];
      }
      reverse(path.begin(), path.end());
      cout << "YES\n" << path.size() << "\n" << path << endl;
      return 0;
    }
    for (int way = 0; way < 4; way++) {
      int r = row + down[way], c = col + right[way];
      if (r < 0 || c < 0 || r >= rows || c >= cols || grid[r][c] == '#' || came[r][c] >= 0) continue;
      came[r][c] = way;
      todo.push({r, c});
    }
  }
  cout << "NO" << endl;
}

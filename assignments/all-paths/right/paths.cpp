#include <string>
#include <vector>
using namespace std;

void extend(vector<vector<int>> &grid, int row, int col, const string &path, vector<string> &paths) {
  int size = grid.size();
  if (row < 0 || col < 0 || row >= size || col >= size || grid[row][col] == 0) return;
  if (row == size - 1 && col == size - 1) {
    paths.push_back(path);
    return;
  }
  grid[row][col] = 0;
  extend(grid, row + 1, col, path + "D", paths);
  extend(grid, row, col - 1, path + "L", paths);
  extend(grid, row, col + 1, path + "R", paths);
  extend(grid, row - 1, col, path + "U", paths);
  grid[row][col] = 1;
}

vector<string> findPaths(vector<vector<int>> &grid) {
  vector<string> paths;
  extend(grid, 0, 0, "", paths);
  return paths;
}

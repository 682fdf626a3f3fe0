#include <iostream>
#include <string>
#include <vector>

#include "student.h"

int main() {
  int size;
  std::cin >> size;
  std::vector<std::vector<int>> grid(size, std::vector<int>(size));
  for (auto &row : grid) {
    for (auto &cell : row) std::cin >> cell;
  }
  std::vector<std::string> paths = findPaths(grid);
  for (const std::string &path : paths) std::cout << path << "\n";
  if (paths.empty()) std::cout << "-1\n";
}

// The plain peer: reads a grid of 1s and 0s into bytes and searches from the top left to the bottom right.
//
//   search FILE reach|walk|shortest [RUNS]
//
// Prints the path's cells (1 for "reachable", 0 for no path) and the seconds of the quickest search.
#include <algorithm>
#include <chrono>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

using Cells = std::vector<unsigned char>;

static size_t reach(Cells open, int width, int start, int goal) {
  std::vector<int> stack{start};
  open[start] = 0;
  while (!stack.empty()) {
    int cell = stack.back();
    stack.pop_back();
    if (cell == goal) return 1;
    for (int next : {cell - width, cell - 1, cell + width, cell + 1}) {
      if (open[next]) open[next] = 0, stack.push_back(next);
    }
  }
  return 0;
}

static size_t walk(Cells open, int width, int start, int goal) {
  std::vector<int> path{start};
  open[start] = 0;
  while (!path.empty() && path.back() != goal) {
    int cell = path.back();
    int next = open[cell - width] ? cell - width : open[cell - 1] ? cell - 1 : open[cell + width] ? cell + width : open[cell + 1] ? cell + 1 : 0;
    if (next) open[next] = 0, path.push_back(next);
    else path.pop_back();
  }
  return path.size();
}

static size_t shortest(Cells state, int width, int start, int goal) {
  const int steps[] = {-width, -1, width, 1};
  std::vector<int> queue{start}, path;
  state[start] = 0;
  for (size_t head = 0; head < queue.size(); head++) {
    int cell = queue[head];
    if (cell == goal) {
      for (; cell != start; cell -= steps[state[cell] - 2]) path.push_back(cell);
      std::reverse(path.begin(), path.end());
      return path.size() + 1;
    }
    for (int way = 0; way < 4; way++) {
      if (state[cell + steps[way]] == 1) state[cell + steps[way]] = 2 + way, queue.push_back(cell + steps[way]);
    }
  }
  return 0;
}

int main(int count, char** arguments) {
  std::ifstream file(arguments[1]);
  std::vector<std::string> lines;
  for (std::string line; std::getline(file, line);) lines.push_back(line);
  int rows = lines.size(), cols = lines[0].size(), width = cols + 2;
  Cells open((rows + 2) * width);
  for (int row = 0; row < rows; row++) {
    for (int col = 0; col < cols; col++) open[(row + 1) * width + col + 1] = lines[row][col] == '1';
  }
  std::string job = arguments[2];
  auto search = job == "reach" ? reach : job == "walk" ? walk : shortest;
  int start = width + 1, goal = rows * width + cols;
  if (count < 4) {
    std::cout << search(std::move(open), width, start, goal) << " 0\n";
    return 0;
  }
  size_t cells = 0;
  double best = 1e9;
  for (int run = std::stoi(arguments[3]); run > 0; run--) {
    auto began = std::chrono::steady_clock::now();
    cells = search(open, width, start, goal);
    best = std::min(best, std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
  }
  std::cout << cells << ' ' << best << '\n';
}

// Calls your class as the handout's sample program does, on a new object for each maze.
// A maze is "rows columns fx fy" and then its cells.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <sstream>
#include <stack>
#include <string>
#include <vector>

#include "student.h"

int main() {
  std::stringstream input;
  input << std::cin.rdbuf();
  RatInMaze* rat = nullptr;
  bool is_found = false;
  int rows, cols, food_row, food_col;
  while (input >> rows >> cols >> food_row >> food_col) {
    int** cells = new int*[rows];
    for (int row = 0; row < rows; row++) {
      cells[row] = new int[cols];
      for (int col = 0; col < cols; col++) input >> cells[row][col];
    }
    rat = new RatInMaze;
    rat->get_food_coordinate(food_row, food_col);
    rat->get_maze(cells, rows, cols);
    is_found = rat->isReachable();
  }
  std::cout << "\nisReachable: " << (is_found ? "true" : "false") << std::endl;
  rat->print_visited();
}

#pragma once

// A cell on the stack.
class node {
 public:
  int x, y;
  int dir;  // The next direction to try.

  node(int i, int j) : x(i), y(j), dir(0) {}
};

class RatInMaze {
 public:
  // Keeps a maze of m rows and n columns. Allocate your matrices to fit it.
  void get_maze(int** mz, int m, int n);
  // X is the row of the food, and Y is its column.
  void get_food_coordinate(int X, int Y);
  // Whether the rat can get from (0, 0) to the food.
  bool isReachable();
  // Prints the visited matrix, one row a line.
  void print_visited();

 private:
  // Your fields go here.
};

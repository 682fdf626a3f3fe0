#include "RatInMaze.h"

#include <iostream>
#include <stack>

void RatInMaze::get_maze(int** mz, int m, int n) {}

void RatInMaze::get_food_coordinate(int X, int Y) {}

bool RatInMaze::isReachable() { return false; }

void RatInMaze::print_visited() {}

#ifndef RAT_IN_MAZE_H
#define RAT_IN_MAZE_H
#include <stack>
using namespace std;

class node {
public:
    int x, y, dir;
    node(int i, int j) { x = i; y = j; dir = 0; }
};

class RatInMaze {
private:
    int fx, fy, m, n;
    bool **visited;
    int **maze;
    stack<node> s;
public:
    void get_maze(int **mz, int m, int n);
    void get_food_coordinate(int X, int Y);
    bool isReachable();
    void print_visited();
};
#endif

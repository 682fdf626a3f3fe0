#include "EE205_20270001_示例.h"
#include <iostream>

void RatInMaze::get_maze(int **mz, int m, int n) {
    this->m = m;
    this->n = n;
    maze = new int*[m];
    visited = new bool*[m];
    for (int i = 0; i < m; i++) {
        maze[i] = new int[n];
        visited[i] = new bool[n];
        for (int j = 0; j < n; j++) {
            maze[i][j] = mz[i][j];
            visited[i][j] = false;
        }
    }
}

void RatInMaze::get_food_coordinate(int X, int Y) {
    fx = X;
    fy = Y;
}

bool RatInMaze::isReachable() {
    s.push(node(0, 0));
    visited[0][0] = true;
    while (!s.empty()) {
        int i = s.top().x, j = s.top().y;
        int d = s.top().dir++;
        if (i == fx && j == fy) return true;
        int a = -1, b = -1;
        if (d == 0 && i - 1 >= 0) { a = i - 1; b = j; }
        else if (d == 1 && j - 1 >= 0) { a = i; b = j - 1; }
        else if (d == 2 && i + 1 < m) { a = i + 1; b = j; }
        else if (d == 3 && j + 1 < n) { a = i; b = j + 1; }
        else if (d >= 4) { visited[i][j] = false; s.pop(); continue; }
        else continue;
        if (maze[a][b] == 1 && !visited[a][b]) {
            visited[a][b] = true;
            s.push(node(a, b));
        }
    }
    return false;
}

void RatInMaze::print_visited() {
    for (int i = 0; i < m; i++) {
        for (int j = 0; j < n; j++) cout << visited[i][j] << " ";
        cout << endl;
    }
}

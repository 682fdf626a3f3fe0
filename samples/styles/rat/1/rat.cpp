#ifndef RATINMAZE_H
#define RATINMAZE_H
#include <stack>
using namespace std;

class node
{
public:
    int x, y;
    int dir;
    node(int i, int j);
};

class RatInMaze
{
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

#include <iostream>

node::node(int i, int j)
{
    x = i;
    y = j;
    dir = 0;
}

void RatInMaze::get_maze(int **mz, int m, int n)
{
    this->m = m;
    this->n = n;
    maze = new int*[m];
    visited = new bool*[m];
    for (int i = 0; i < m; i++)
    {
        maze[i] = new int[n];
        visited[i] = new bool[n];
        for (int j = 0; j < n; j++)
        {
            maze[i][j] = mz[i][j];
            visited[i][j] = false;
        }
    }
}

void RatInMaze::get_food_coordinate(int X, int Y)
{
    fx = X;
    fy = Y;
}

bool RatInMaze::isReachable()
{
    if (maze[0][0] == 0) return false;
    s.push(node(0, 0));
    visited[0][0] = true;
    while (!s.empty())
    {
        node temp = s.top();
        int i = temp.x, j = temp.y, d = temp.dir;
        temp.dir++;
        s.pop();
        s.push(temp);
        if (i == fx && j == fy) return true;

        if (d == 0)
        {
            if (i - 1 >= 0 && maze[i-1][j] && !visited[i-1][j]) { visited[i-1][j] = true; s.push(node(i-1, j)); }
        }
        else if (d == 1)
        {
            if (j - 1 >= 0 && maze[i][j-1] && !visited[i][j-1]) { visited[i][j-1] = true; s.push(node(i, j-1)); }
        }
        else if (d == 2)
        {
            if (i + 1 < m && maze[i+1][j] && !visited[i+1][j]) { visited[i+1][j] = true; s.push(node(i+1, j)); }
        }
        else if (d == 3)
        {
            if (j + 1 < n && maze[i][j+1] && !visited[i][j+1]) { visited[i][j+1] = true; s.push(node(i, j+1)); }
        }
        else
        {
            visited[i][j] = false;
            s.pop();
        }
    }
    return false;
}

void RatInMaze::print_visited()
{
    for (int i = 0; i < m; i++)
    {
        for (int j = 0; j < n; j++)
            cout << visited[i][j] << " ";
        cout << endl;
    }
}

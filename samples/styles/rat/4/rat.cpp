#include <stack>
using std::stack;

class node
{
public:
  int x, y, dir;
  node (int i, int j);
};

class RatInMaze
{
  int fx, fy, m, n;
  int *maze;
  bool *visited;
  stack<node> stk;
  int at (int i, int j) const { return i * n + j; }
  bool advance ();
public:
  void get_maze (int **mz, int m, int n);
  void get_food_coordinate (int X, int Y) { fx = X; fy = Y; }
  bool isReachable ();
  void print_visited ();
};

#include <iostream>

node::node (int i, int j) : x (i), y (j), dir (0) {}

void RatInMaze::get_maze (int **mz, int m_, int n_)
{
  m = m_; n = n_;
  maze = new int[m * n];
  visited = new bool[m * n];
  for (int k = 0; k < m * n; k++)
    {
      maze[k] = mz[k / n][k % n];
      visited[k] = false;
    }
}

bool RatInMaze::advance ()
{
  node &t = stk.top ();
  while (t.dir < 4)
    {
      int d = t.dir++;
      int i = t.x + (d == 2) - (d == 0);
      int j = t.y + (d == 3) - (d == 1);
      if (i == -1 || j == -1 || i == m || j == n)
        continue;
      if (maze[at (i, j)] && !visited[at (i, j)])
        {
          visited[at (i, j)] = true;
          stk.push (node (i, j));
          return true;
        }
    }
  return false;
}

bool RatInMaze::isReachable ()
{
  if (maze[0])
    {
      visited[0] = true;
      stk.push (node (0, 0));
    }
  while (!stk.empty () && !(stk.top ().x == fx && stk.top ().y == fy))
    if (!advance ())
      stk.pop ();
  return !stk.empty ();
}

void RatInMaze::print_visited ()
{
  for (int i = 0; i < m; i++)
    {
      std::cout << "[";
      for (int j = 0; j < n; j++)
        std::cout << (j ? ", " : "") << visited[at (i, j)];
      std::cout << "]\n";
    }
}

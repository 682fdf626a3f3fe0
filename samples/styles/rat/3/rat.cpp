#ifndef RAT_H
#define RAT_H
#include <stack>

enum Direction { UP, LEFT, DOWN, RIGHT, FINISHED };

class node
{
public:
	int x, y, dir;
	node(int i, int j) : x(i), y(j), dir(UP) {}
};

class RatInMaze
{
public:
	RatInMaze();
	~RatInMaze();
	void get_maze(int **mz, int m, int n);
	void get_food_coordinate(int X, int Y);
	bool isReachable();
	void print_visited();
private:
	void release();
	int fx, fy, m, n;
	bool **visited;
	int **maze;
	std::stack<node> path;
};
#endif

#include <iostream>
#include <iomanip>
#include <cstring>
using namespace std;

RatInMaze::RatInMaze() : fx(0), fy(0), m(0), n(0), visited(NULL), maze(NULL) {}
RatInMaze::~RatInMaze() { release(); }

void RatInMaze::release()
{
	for (int k = 0; k < m; ++k) { delete[] maze[k]; delete[] visited[k]; }
	delete[] maze;
	delete[] visited;
}

void RatInMaze::get_maze(int **mz, int height, int width)
{
	release();
	m = height;
	n = width;
	maze = new int*[m];
	visited = new bool*[m];
	for (int k = 0; k < m; ++k)
	{
		maze[k] = new int[n];
		visited[k] = new bool[n];
		memcpy(maze[k], mz[k], n * sizeof(int));
		memset(visited[k], 0, n * sizeof(bool));
	}
}

void RatInMaze::get_food_coordinate(int X, int Y) { fx = X; fy = Y; }

bool RatInMaze::isReachable()
{

	if (maze[0][0] == 0 || maze[fx][fy] == 0)
		return false;

	path = stack<node>();
	path.push(node(0, 0));
	visited[0][0] = true;
	do
	{
		node *p = &path.top();
		int r = p->x, c = p->y;
		if (r == fx && c == fy)
			return true;
		switch (p->dir)
		{
		case UP:    --r; break;
		case LEFT:  --c; break;
		case DOWN:  ++r; break;
		case RIGHT: ++c; break;
		case FINISHED:
			visited[r][c] = false;
			path.pop();
			continue;
		}
		p->dir++;
		bool inside = (0 <= r && r < m) && (0 <= c && c < n);
		if (inside && maze[r][c] && !visited[r][c])
		{
			path.push(node(r, c));
			visited[r][c] = true;
		}
	} while (!path.empty());
	return false;
}

void RatInMaze::print_visited()
{
	cout << "------ Visited ------" << endl;
	for (int r = 0; r < m; ++r)
	{
		cout << "Row " << r << ":";
		for (int c = 0; c < n; ++c)
			cout << setw(3) << visited[r][c];
		cout << endl;
	}
	cout << "---------------------" << endl;
}

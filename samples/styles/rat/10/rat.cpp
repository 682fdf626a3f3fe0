#ifndef LBW_H
#define LBW_H
#include <iostream>
#include <stack>

class node { public: int x, y, dir; inline node(int i, int j) { x = i; y = j; dir = 0; } };

class RatInMaze {
	int   fx, fy;
	int   m,  n;
	bool* visited;
	int*  maze;
	std::stack<node> s;
public:
	     RatInMaze           () : visited(0), maze(0) {}
	    ~RatInMaze           () { delete[] visited; delete[] maze; }
	void get_maze            (int** mz, int m, int n);
	void get_food_coordinate (int X, int Y);
	bool isReachable         ();
	void print_visited       ();
};

#endif

#ifndef LBW_CPP
#define LBW_CPP

#define AT(a, r, c)  a[(r) * n + (c)]
#define CAN_up       (r > 0)
#define CAN_left     (c > 0)
#define CAN_down     (r < m - 1)
#define CAN_right    (c < n - 1)
#define MOVE(k, way, R, C)                                       \
	case k:                                                      \
		if (CAN_##way && AT(maze, R, C) && !AT(visited, R, C)) { \
			AT(visited, R, C) = true;                            \
			s.push(node(R, C));                                  \
		}                                                        \
		break

inline void RatInMaze::get_maze(int** mz, int rows, int cols) {
	m       = rows;
	n       = cols;
	maze    = new int [m * n];
	visited = new bool[m * n];
	for (int r = 0; r < m; r++) for (int c = 0; c < n; c++) {
		AT(maze,    r, c) = mz[r][c];
		AT(visited, r, c) = false;
	}
}

inline void RatInMaze::get_food_coordinate(int X, int Y) { fx = X; fy = Y; }

inline bool RatInMaze::isReachable() {
	if (!*maze) return false;
	*visited = true;
	s.push(node(0, 0));
	while (!s.empty()) {
		const int r = s.top().x, c = s.top().y;
		if (r == fx && c == fy) return true;
		switch (s.top().dir++) {
			MOVE(0, up,    r - 1, c    );
			MOVE(1, left,  r,     c - 1);
			MOVE(2, down,  r + 1, c    );
			MOVE(3, right, r,     c + 1);
			default: AT(visited, r, c) = false; s.pop();
		}
	}
	return false;
}

inline void RatInMaze::print_visited() {
	for (int r = 0; r < m; r++) for (int c = 0; c < n; c++)
		std::cout << AT(visited, r, c) << (c + 1 < n ? "," : "\n");
}
#endif

#include <bits/stdc++.h>
using namespace std;

struct Point {
    int row, col;
    bool operator<(const Point& other) const {
        return tie(row, col) < tie(other.row, other.col);
    }
};

int main() {
    int rows, cols;
    cin >> rows >> cols;

    set<Point> unvisited;
    Point start{}, goal{};
    for (int r = 0; r < rows; r++) {
        for (int c = 0; c < cols; c++) {
            char symbol;
            cin >> symbol;
            if (symbol == 'A') start = {r, c};
            if (symbol == 'B') goal = {r, c};
            if (symbol == '.' || symbol == 'B') unvisited.insert({r, c});
        }
    }

    const map<char, Point> directions = {{'U', {-1, 0}}, {'D', {1, 0}}, {'L', {0, -1}}, {'R', {0, 1}}};
    map<Point, pair<Point, char>> parent;
    queue<Point> toVisit;
    toVisit.push(start);
    while (!toVisit.empty()) {
        Point current = toVisit.front();
        toVisit.pop();
        for (const auto& [letter, delta] : directions) {
            Point neighbour{current.row + delta.row, current.col + delta.col};
            if (unvisited.erase(neighbour) > 0) {
                parent[neighbour] = make_pair(current, letter);
                toVisit.push(neighbour);
            }
        }
    }

    if (parent.count(goal) == 0) {
        cout << "NO" << endl;
    } else {
        list<char> path;
        for (auto it = parent.find(goal); it != parent.end(); it = parent.find(it->second.first)) {
            path.push_front(it->second.second);
        }
        cout << "YES" << endl << path.size() << endl;
        for (char letter : path) cout << letter;
        cout << endl;
    }
    return 0;
}

#include <bits/stdc++.h>
using namespace std;

constexpr int STRIDE = 512;

struct Candidate {
    int estimate, walked, key;
    char move;
};

struct WorseThan {
    bool operator()(const Candidate &a, const Candidate &b) const { return a.estimate > b.estimate; }
};

static int heuristic(int a, int b) {
    return abs(a / STRIDE - b / STRIDE) + abs(a % STRIDE - b % STRIDE);
}

static int offset_of(char move) {
    switch (move) {
        case 'U': return -STRIDE;
        case 'D': return STRIDE;
        case 'L': return -1;
        default:  return 1;
    }
}

int main() {
    int n_rows, n_cols, begin_key = 0, end_key = 0;
    if (scanf("%d%d", &n_rows, &n_cols) != 2) return 1;
    unordered_set<int> floor_tiles;
    for (int i = 0; i < n_rows * n_cols; ++i) {
        char tile;
        if (scanf(" %c", &tile) != 1) return 1;
        int key = i / n_cols * STRIDE + i % n_cols;
        if (tile != '#') floor_tiles.insert(key);
        if (tile == 'A') begin_key = key;
        if (tile == 'B') end_key = key;
    }
    unordered_map<int, char> closed;
    priority_queue<Candidate, vector<Candidate>, WorseThan> fringe;
    fringe.push({heuristic(begin_key, end_key), 0, begin_key, '-'});
    while (!fringe.empty()) {
        Candidate best = fringe.top();
        fringe.pop();
        if (!closed.emplace(best.key, best.move).second) continue;
        if (best.key == end_key) {
            string moves(best.walked, '?');
            for (int i = best.walked, key = end_key; i-- > 0; key -= offset_of(moves[i])) moves[i] = closed.at(key);
            printf("YES\n%d\n%s\n", best.walked, moves.c_str());
            return 0;
        }
        for (char move : {'U', 'D', 'L', 'R'}) {
            int key = best.key + offset_of(move);
            if (floor_tiles.count(key) && !closed.count(key))
                fringe.push({best.walked + 1 + heuristic(key, end_key), best.walked + 1, key, move});
        }
    }
    printf("NO\n");
}

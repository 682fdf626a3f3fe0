#include <bits/stdc++.h>
using namespace std;

struct Edge { int to; int weight; char label; };

vector<vector<Edge>> adj;
vector<int> dist, pred;
vector<char> used_label;

void dijkstra(int source) {
    priority_queue<pair<int, int>, vector<pair<int, int>>, greater<pair<int, int>>> pq;
    dist[source] = 0;
    pq.emplace(0, source);
    while (!pq.empty()) {
        auto [d, u] = pq.top();
        pq.pop();
        if (d > dist[u]) continue;
        for (Edge e : adj[u]) {
            if (d + e.weight < dist[e.to]) {
                dist[e.to] = d + e.weight;
                pred[e.to] = u;
                used_label[e.to] = e.label;
                pq.emplace(dist[e.to], e.to);
            }
        }
    }
}

int main() {
    int R, C, source = 0, target = 0;
    cin >> R >> C;
    vector<string> board(R);
    for (string &s : board) cin >> s;
    adj.resize(R * C);
    dist.assign(R * C, INT_MAX);
    pred.assign(R * C, -1);
    used_label.resize(R * C);
    for (int i = 0; i < R; ++i)
        for (int j = 0; j < C; ++j) {
            int v = i * C + j;
            if (board[i][j] == '#') continue;
            if (board[i][j] == 'A') source = v;
            if (board[i][j] == 'B') target = v;
            if (i > 0 && board[i - 1][j] != '#') adj[v].push_back({v - C, 1, 'U'});
            if (i + 1 < R && board[i + 1][j] != '#') adj[v].push_back({v + C, 1, 'D'});
            if (j > 0 && board[i][j - 1] != '#') adj[v].push_back({v - 1, 1, 'L'});
            if (j + 1 < C && board[i][j + 1] != '#') adj[v].push_back({v + 1, 1, 'R'});
        }
    dijkstra(source);
    if (dist[target] == INT_MAX) {
        cout << "NO\n";
        return 0;
    }
    stack<char> st;
    for (int v = target; pred[v] != -1; v = pred[v]) st.push(used_label[v]);
    cout << "YES\n" << dist[target] << "\n";
    for (; !st.empty(); st.pop()) cout << st.top();
    cout << "\n";
}

#include <bits/stdc++.h>
using namespace std;

#define int long long
#define endl '\n'
#define sz(v) (int)(v).size()
#define fastio ios_base::sync_with_stdio(false); cin.tie(nullptr)
template <class T> using V = vector<T>;

void solve() {
	int h, w; cin >> h >> w;
	V<string> a(h);
	for (auto &r : a) cin >> r;
	V<array<int, 2>> cur, nxt;
	for (int i = 0; i < h; i++) if (a[i].find('A') != string::npos) cur.push_back({i, (int)a[i].find('A')});
	int bi = -1, bj = -1;
	auto go = [&](int i, int j, char c) {
		if (min(i, j) < 0 or i == h or j == w) return;
		if (a[i][j] == 'B') bi = i, bj = j;
		else if (a[i][j] != '.') return;
		a[i][j] = c;
		nxt.push_back({i, j});
	};
	while (sz(cur) and bi < 0) {
		for (auto [i, j] : cur) {
			go(i, j + 1, 'R'); go(i + 1, j, 'D');
			go(i, j - 1, 'L'); go(i - 1, j, 'U');
		}
		swap(cur, nxt); nxt.clear();
	}
	if (bi < 0) { cout << "NO" << endl; return; }
	string s;
	for (char c; (c = a[bi][bj]) != 'A';) {
		s += c;
		bi += (c == 'U') - (c == 'D');
		bj += (c == 'L') - (c == 'R');
	}
	cout << "YES" << endl << sz(s) << endl << string(s.rbegin(), s.rend()) << endl;
}

signed main() {
	fastio;
	int tc = 1;
	while (tc--) solve();
}

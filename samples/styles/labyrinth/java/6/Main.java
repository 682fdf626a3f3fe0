import java.io.*;
import java.util.*;

public class Main {
    static class State implements Comparable<State> {
        int r, c, cost;

        State(int r, int c, int cost) {
            this.r = r;
            this.c = c;
            this.cost = cost;
        }

        @Override
        public int compareTo(State other) {
            return Integer.compare(cost, other.cost);
        }
    }

    static final int INF = 1_000_000;

    public static void main(String[] args) throws Exception {
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        String[] parts = reader.readLine().trim().split("\\s+");
        int R = Integer.parseInt(parts[0]), C = Integer.parseInt(parts[1]);
        boolean[][] open = new boolean[R + 2][C + 2];
        int[][] dist = new int[R + 2][C + 2];
        for (int[] row : dist) Arrays.fill(row, INF);
        PriorityQueue<State> pq = new PriorityQueue<>();
        int r = 0, c = 0;
        for (int i = 1; i <= R; i++) {
            String line = reader.readLine();
            for (int j = 1; j <= C; j++) {
                char ch = line.charAt(j - 1);
                open[i][j] = ch != '#';
                if (ch == 'B') pq.add(new State(i, j, 0));
                if (ch == 'A') { r = i; c = j; }
            }
        }
        while (pq.size() > 0) {
            State s = pq.poll();
            if (!open[s.r][s.c] || dist[s.r][s.c] <= s.cost) continue;
            dist[s.r][s.c] = s.cost;
            for (int k = -1; k <= 1; k += 2) {
                pq.add(new State(s.r + k, s.c, s.cost + 1));
                pq.add(new State(s.r, s.c + k, s.cost + 1));
            }
        }
        if (dist[r][c] == INF) { System.out.println("NO"); return; }
        StringBuilder out = new StringBuilder("YES\n").append(dist[r][c]).append('\n');
        for (int left = dist[r][c] - 1; left >= 0; left--) {
            if (dist[r - 1][c] == left) { r--; out.append('U'); }
            else if (dist[r + 1][c] == left) { r++; out.append('D'); }
            else if (dist[r][c - 1] == left) { c--; out.append('L'); }
            else { c++; out.append('R'); }
        }
        System.out.println(out);
    }
}

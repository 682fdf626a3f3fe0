import java.util.LinkedList;
import java.util.Queue;
import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int n = sc.nextInt();
        int m = sc.nextInt();
        char[][] grid = new char[n][];
        boolean[][] visited = new boolean[n][m];
        int[][] dir = new int[n][m];
        Queue<int[]> queue = new LinkedList<>();
        for (int i = 0; i < n; i++) {
            grid[i] = sc.next().toCharArray();
            for (int j = 0; j < m; j++) {
                if (grid[i][j] == 'A') {
                    queue.add(new int[] {i, j});
                    visited[i][j] = true;
                }
            }
        }
        int[] dx = {-1, 1, 0, 0};
        int[] dy = {0, 0, -1, 1};
        while (!queue.isEmpty()) {
            int[] cur = queue.poll();
            int x = cur[0], y = cur[1];
            if (grid[x][y] == 'B') {
                StringBuilder sb = new StringBuilder();
                while (grid[x][y] != 'A') {
                    int d = dir[x][y];
                    sb.append("UDLR".charAt(d));
                    x -= dx[d];
                    y -= dy[d];
                }
                System.out.println("YES");
                System.out.println(sb.length());
                System.out.println(sb.reverse());
                return;
            }
            for (int d = 0; d < 4; d++) {
                int nx = x + dx[d], ny = y + dy[d];
                if (nx >= 0 && nx < n && ny >= 0 && ny < m && !visited[nx][ny] && grid[nx][ny] != '#') {
                    visited[nx][ny] = true;
                    dir[nx][ny] = d;
                    queue.add(new int[] {nx, ny});
                }
            }
        }
        System.out.println("NO");
    }
}

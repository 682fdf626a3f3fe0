import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Random;

public class Maze {
    private int size;
    private char[][] maze;

    public Maze(char[][] c) {
        this.maze = c.clone();
        this.size = c.length;
    }

    public Maze() {
        this.size = 12;
        this.maze = mazeGenerator();
    }

    private class Walker {
        final Deque<String> trail = new ArrayDeque<>();

        boolean enter(int r, int c) {
            if (r == -1 || c == -1 || r == size || c == size || maze[r][c] != '0') return false;
            trail.addLast("(" + r + "," + c + ")");
            maze[r][c] = 'x';
            print();
            if (trail.size() > 1 && touchesOutside(r, c)) return true;
            int dr = 1, dc = 0;
            for (int turn = 0; turn < 4; turn++) {
                if (enter(r + dr, c + dc)) return true;
                int old = dr;
                dr = -dc;
                dc = old;
            }
            trail.removeLast();
            maze[r][c] = '0';
            print();
            return false;
        }
    }

    public void mazeTraversal(int a, int b) {
        Walker walker = new Walker();
        if (walker.enter(a, b)) {
            System.out.println("Route: " + String.join(" -> ", walker.trail));
        } else {
            System.out.println("Route: none");
        }
    }

    private boolean touchesOutside(int r, int c) {
        return r < 1 || c < 1 || r > size - 2 || c > size - 2;
    }

    public char[][] mazeGenerator() {
        char[][] fresh = new char[size][size];
        for (char[] chars : fresh) java.util.Arrays.fill(chars, '#');
        Random random = new Random();
        int r = size / 2, c = 1;
        fresh[r][0] = '0';
        fresh[r][1] = '0';
        while (!touchesOutside(r, c)) {
            char way = "DRUL".charAt(random.nextInt(4));
            r += way == 'D' ? 1 : way == 'U' ? -1 : 0;
            c += way == 'R' ? 1 : way == 'L' ? -1 : 0;
            fresh[r][c] = '0';
        }
        return fresh;
    }

    public void print() {
        System.out.println(this);
    }

    @Override
    public String toString() {
        String rule = "+---".repeat(size) + "+\n";
        StringBuilder text = new StringBuilder(rule);
        for (char[] row : maze) {
            for (char cell : row) text.append("| ").append(cell).append(' ');
            text.append("|\n").append(rule);
        }
        return text.toString();
    }
}

import java.util.Random;

public class Maze {

    public static final char WALL = '#', OPEN = '0', PATH = 'x';

    private int size;
    private char[][] maze;

    @SuppressWarnings("serial")
    private static class ExitReached extends Exception {
        ExitReached(int r, int c) {
            super("Exit reached at row " + r + ", column " + c);
        }
    }

    public Maze(char[][] c) {
        if (c == null || c.length == 0) {
            throw new IllegalArgumentException("empty maze");
        }
        size = c.length;
        maze = new char[size][size];
        for (int i = 0; i < size; i++) {
            System.arraycopy(c[i], 0, maze[i], 0, size);
        }
    }

    public Maze() {
        size = 12;
        maze = mazeGenerator();
    }

    public void mazeTraversal(int a, int b) {
        try {
            wander(a, b, true);
            System.out.println("Returned to the entrance without finding an exit.");
        } catch (ExitReached e) {
            System.out.println(e.getMessage());
        }
    }

    private void wander(int r, int c, boolean first) throws ExitReached {
        try {
            if (maze[r][c] != OPEN) {
                return;
            }
        } catch (ArrayIndexOutOfBoundsException outside) {
            return;
        }
        maze[r][c] = PATH;
        print();
        if (!first && !interior(r, c)) {
            throw new ExitReached(r, c);
        }
        wander(r + 1, c, false);
        wander(r, c + 1, false);
        wander(r - 1, c, false);
        wander(r, c - 1, false);
        maze[r][c] = OPEN;
        print();
    }

    private boolean interior(int r, int c) {
        return 0 < r && r < size - 1 && 0 < c && c < size - 1;
    }

    public void print() {
        StringBuilder sb = new StringBuilder("   ");
        for (int c = 0; c < size; c++) {
            sb.append(String.format("%3d", c));
        }
        sb.append('\n');
        for (int r = 0; r < size; r++) {
            sb.append(String.format("%3d", r));
            for (int c = 0; c < size; c++) {
                sb.append("  ").append(maze[r][c]);
            }
            sb.append('\n');
        }
        System.out.println(sb);
    }

    public char[][] mazeGenerator() {
        char[][] rock = new char[size][size];
        for (char[] line : rock) {
            java.util.Arrays.fill(line, WALL);
        }
        rock[size / 2][0] = OPEN;
        dig(rock, size / 2, 1, new Random());
        return rock;
    }

    private void dig(char[][] rock, int r, int c, Random dice) {
        rock[r][c] = OPEN;
        if (!interior(r, c)) {
            return;
        }
        switch (dice.nextInt(4)) {
            case 0 -> dig(rock, r + 1, c, dice);
            case 1 -> dig(rock, r, c + 1, dice);
            case 2 -> dig(rock, r - 1, c, dice);
            case 3 -> dig(rock, r, c - 1, dice);
        }
    }
}

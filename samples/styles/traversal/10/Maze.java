import java.util.Arrays;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Random;

public class Maze {

    interface StepListener {
        void stepped(int row, int col, boolean forward);
    }

    private enum Move {
        DOWN { @Override int row(int r) { return r + 1; } },
        RIGHT { @Override int col(int c) { return c + 1; } },
        UP { @Override int row(int r) { return r - 1; } },
        LEFT { @Override int col(int c) { return c - 1; } };

        int row(int r) { return r; }
        int col(int c) { return c; }
    }

    private static final class Solver {
        private final char[][] grid;
        private final StepListener listener;
        private int length;

        Solver(final char[][] grid, final StepListener listener) {
            this.grid = grid;
            this.listener = listener;
        }

        boolean from(final int row, final int col) {
            grid[row][col] = 'x';
            listener.stepped(row, col, true);
            if (++length > 1 && isPerimeter(grid, row, col)) {
                return true;
            }
            for (final Move move : EnumSet.allOf(Move.class)) {
                if (canEnter(move.row(row), move.col(col)) && from(move.row(row), move.col(col))) {
                    return true;
                }
            }
            length--;
            grid[row][col] = '0';
            listener.stepped(row, col, false);
            return false;
        }

        private boolean canEnter(final int row, final int col) {
            return row >= 0 && row < grid.length && col >= 0 && col < grid[row].length && grid[row][col] == '0';
        }
    }

    private static final int DEFAULT_SIZE = 12;

    private int size;
    private char[][] maze;

    public Maze(final char[][] c) {
        this.maze = Objects.requireNonNull(c, "maze");
        this.size = c.length;
    }

    public Maze() {
        this.size = DEFAULT_SIZE;
        this.maze = mazeGenerator();
    }

    private static boolean isPerimeter(final char[][] grid, final int row, final int col) {
        final int last = grid.length - 1;
        return row == 0 || col == 0 || row == last || col == last;
    }

    public void mazeTraversal(final int a, final int b) {
        final Solver solver = new Solver(maze, new StepListener() {
            private int count;

            @Override
            public void stepped(final int row, final int col, final boolean forward) {
                System.out.printf("Step #%03d: %s [%d][%d]%n", ++count, forward ? "enter" : "leave", row, col);
                Maze.this.print();
            }
        });
        if (solver.from(a, b)) {
            System.out.println("The path (x) has " + solver.length + " cells.");
        } else {
            System.out.println("The maze cannot be exited.");
        }
    }

    public void print() {
        for (final char[] row : maze) {
            System.out.println("    " + String.valueOf(row).replaceAll(".", "$0 "));
        }
    }

    public char[][] mazeGenerator() {
        final char[][] grid = new char[size][size];
        Arrays.stream(grid).forEach(row -> Arrays.fill(row, '#'));
        final Random random = new Random();
        int row = size / 2;
        int col = 0;
        grid[row][col] = '0';
        for (Move move = Move.RIGHT;; move = Move.values()[random.nextInt(4)]) {
            row = move.row(row);
            col = move.col(col);
            grid[row][col] = '0';
            if (isPerimeter(grid, row, col)) {
                return grid;
            }
        }
    }
}

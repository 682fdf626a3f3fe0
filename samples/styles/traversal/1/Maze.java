import java.util.Random;

public class Maze {
    private int size;
    private char[][] maze;
    private int startRow, startCol;

    public Maze(char[][] c) {
        size = c.length;
        maze = new char[size][size];
        for (int i = 0; i < size; i++)
            for (int j = 0; j < size; j++)
                maze[i][j] = c[i][j];
    }

    public Maze() {
        size = 12;
        maze = mazeGenerator();
    }

    public void mazeTraversal(int a, int b) {
        startRow = a;
        startCol = b;
        if (solve(a, b))
            System.out.println("I got out!");
        else
            System.out.println("There is no way out, back at the entry.");
    }

    private boolean solve(int r, int c) {
        if (r < 0 || c < 0 || r >= size || c >= size) return false;
        if (maze[r][c] != '0') return false;
        maze[r][c] = 'x';
        print();
        if (onEdge(r, c) && !(r == startRow && c == startCol)) return true;
        if (solve(r + 1, c) || solve(r, c + 1) || solve(r - 1, c) || solve(r, c - 1)) return true;
        maze[r][c] = '0';
        print();
        return false;
    }

    private boolean onEdge(int r, int c) {
        return r == 0 || c == 0 || r == size - 1 || c == size - 1;
    }

    public void print() {
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < size; j++)
                System.out.print(maze[i][j] + " ");
            System.out.println();
        }
        System.out.println();
    }

    public char[][] mazeGenerator() {
        Random rand = new Random();
        char[][] m = new char[size][size];
        for (int i = 0; i < size; i++)
            for (int j = 0; j < size; j++)
                m[i][j] = '#';
        int r = size / 2, c = 0;
        m[r][c] = '0';
        c++;
        m[r][c] = '0';
        while (!onEdge(r, c)) {
            int d = rand.nextInt(4);
            if (d == 0) r++;
            else if (d == 1) c++;
            else if (d == 2) r--;
            else c--;
            m[r][c] = '0';
        }
        return m;
    }
}

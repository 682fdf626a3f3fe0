import java.util.Random;

public class Maze {
    private int size;
    private char[][] maze;
    private int inA = -1, inB = -1;
    private int flag = 0;

    public Maze(char[][] c) {
        size = c.length;
        maze = c;
    }

    public Maze() {
        maze = mazeGenerator();
        size = maze.length;
    }

    public void mazeTraversal(int a, int b) {
        if (inA == -1) {
            inA = a;
            inB = b;
        }
        maze[a][b] = 'x';
        System.out.println("now at (" + a + "," + b + ")");
        print();
        if ((a != inA || b != inB) && (a == 0 || a == size - 1 || b == 0 || b == size - 1)) {
            flag = 1;
            System.out.println("Find the exit!");
            return;
        }
        if (check(a + 1, b) == 1) {
            mazeTraversal(a + 1, b);
            if (flag == 1) return;
        }
        if (check(a, b + 1) == 1) {
            mazeTraversal(a, b + 1);
            if (flag == 1) return;
        }
        if (check(a - 1, b) == 1) {
            mazeTraversal(a - 1, b);
            if (flag == 1) return;
        }
        if (check(a, b - 1) == 1) {
            mazeTraversal(a, b - 1);
            if (flag == 1) return;
        }
        maze[a][b] = '.';
        System.out.println("leave (" + a + "," + b + ")");
        print();
        if (a == inA && b == inB) System.out.println("Can not find the exit!");
    }

    private int check(int a, int b) {
        try {
            if (maze[a][b] == '0') return 1;
        } catch (ArrayIndexOutOfBoundsException e) {

        }
        return 0;
    }

    public void print() {
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < size; j++) {
                System.out.print(maze[i][j]);
                System.out.print(' ');
            }
            System.out.println("");
        }
    }

    public char[][] mazeGenerator() {
        int n = 12;
        char[][] temp = new char[n][n];
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++)
                temp[i][j] = '#';
        temp[n / 2][0] = '0';
        Random random = new Random();
        for (int p = n / 2, q = 1; ; ) {
            temp[p][q] = '0';
            if (p == 0 || q == 0 || p == n - 1 || q == n - 1) break;
            int num = random.nextInt(100);
            if (num < 25) p++;
            else if (num < 50) q++;
            else if (num < 75) p--;
            else q--;
        }
        return temp;
    }
}

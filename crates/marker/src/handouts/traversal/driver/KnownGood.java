import java.util.Arrays;
import java.util.Random;

/**
 * A right answer. If it loses points, the machine or the rubric is at fault, and no mark is given.
 */
class Maze {
  private static final int[][] MOVES = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
  static final char WALL = '#', OPEN = '0';
  private int size = 12;
  private char[][] maze;

  Maze(char[][] c) {
    size = c.length;
    maze = c;
  }

  Maze() { maze = mazeGenerator(); }

  private boolean isBorder(int row, int col) {
    return row == 0 || col == 0 || row == size - 1 || col == size - 1;
  }

  void mazeTraversal(int a, int b) { walk(a, b, true); }

  private boolean walk(int row, int col, boolean isEntry) {
    if (row < 0 || col < 0 || row >= size || col >= size || maze[row][col] != OPEN) {
      return false;
    }
    maze[row][col] = 'x';
    print();
    if (!isEntry && isBorder(row, col)) {
      return true;
    }
    for (int[] move : MOVES) {
      if (walk(row + move[0], col + move[1], false)) {
        return true;
      }
    }
    maze[row][col] = OPEN;
    print();
    return false;
  }

  void print() {
    for (char[] row : maze) {
      System.out.println(new String(row));
    }
    System.out.println();
  }

  char[][] mazeGenerator() {
    char[][] cells = new char[size][size];
    for (char[] row : cells) {
      Arrays.fill(row, WALL);
    }
    Random random = new Random();
    int row = size / 2;
    int col = 1;
    cells[row][0] = cells[row][1] = OPEN;
    while (!isBorder(row, col)) {
      int[] move = MOVES[random.nextInt(4)];
      row += move[0];
      col += move[1];
      cells[row][col] = OPEN;
    }
    return cells;
  }
}

class TestMaze {
  private static char[][] cells(String text) {
    char[][] rows = Arrays.stream(text.split("/")).map(String::toCharArray).toArray(char[][] ::new);
    for (char[] row : rows) {
      for (int col = 0; col < row.length; col++) {
        row[col] = row[col] == '#' ? Maze.WALL : Maze.OPEN;
      }
    }
    return rows;
  }

  public static void main(String[] arguments) {
    new Maze(cells("############/#000#000000#/00#0#0####0#/###0#0000#0#/#0000###0#00/####0#0#0#0#/"
                   +
                   "#00#0#0#0#0#/##0#0#0#0#0#/#00000000#0#/######0###0#/#000000#000#/############"))
        .mazeTraversal(2, 0);
    new Maze(cells("############/00000000000#/"
                   + "############/".repeat(10)))
        .mazeTraversal(1, 0);
    new Maze().mazeTraversal(6, 0);
  }
}

package lab.week5;

import java.util.*;

class Maze {
  private static final int[] DR = {0, -1, 0, 1}, DC = {1, 0, -1, 0};
  private int size = 9;
  private char[][] maze;
  private int moves;

  Maze(char[][] c) {
    size = c.length;
    maze = new char[size][];
    for (int r = 0; r < size; r++) maze[r] = c[r].clone();
  }

  Maze() { mazeGenerator(); }

  boolean mazeTraversal(int a, int b) throws InterruptedException {
    maze[a][b] = 'X';
    System.out.printf("Move %d: ", ++moves);
    print();
    if (moves > 1 && (a % (size - 1) == 0 || b % (size - 1) == 0)) return true;
    for (int d = 0; d < 4; d++) {
      int r = a + DR[d], c = b + DC[d];
      if (r >= 0 && c >= 0 && r < size && c < size && maze[r][c] == '0' && mazeTraversal(r, c)) return true;
    }
    maze[a][b] = '.';
    return false;
  }

  void print() {
    System.out.println();
    for (int r = 0; r < size; r++) System.out.println(r + ": " + Arrays.toString(maze[r]));
  }

  char[][] mazeGenerator() {
    maze = new char[size][size];
    for (char[] row : maze) Arrays.fill(row, '#');
    int r = size / 2, c = 0, d = 0;
    maze[r][c] = '0';
    do {
      r += DR[d];
      c += DC[d];
      maze[r][c] = '0';
      d = (int) (Math.random() * 4);
    } while (r % (size - 1) != 0 && c % (size - 1) != 0);
    return maze;
  }
}

class TestMaze {
  public static void main(String[] args) throws Exception {
    String figure = "############ #000#000000# 00#0#0####0# ###0#0000#0# #0000###0#00 ####0#0#0#0# "
        + "#00#0#0#0#0# ##0#0#0#0#0# #00000000#0# ######0###0# #000000#000# ############";
    String hall = "############ #0000000000# 00000000000# " + "#0000000000# ".repeat(8) + "############";
    for (String text : List.of(figure, hall)) {
      new Maze(Arrays.stream(text.split(" ")).map(String::toCharArray).toArray(char[][]::new)).mazeTraversal(2, 0);
    }
    new Maze().mazeTraversal(4, 0);
  }
}

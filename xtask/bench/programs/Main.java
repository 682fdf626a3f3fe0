import java.util.ArrayDeque;
import java.util.Scanner;

/** A right answer to the labyrinth, for the benchmark. */
public class Main {
  static final int[] DOWN = {-1, 1, 0, 0}, RIGHT = {0, 0, -1, 1};

  public static void main(String[] arguments) {
    Scanner input = new Scanner(System.in);
    int rows = input.nextInt(), cols = input.nextInt();
    String[] grid = new String[rows];
    Integer[][] came = new Integer[rows][cols];
    ArrayDeque<int[]> todo = new ArrayDeque<>();
    for (int row = 0; row < rows; row++) {
      grid[row] = input.next();
      if (grid[row].contains("A")) todo.add(new int[] {row, grid[row].indexOf('A')});
    }
    for (; !todo.isEmpty(); todo.poll()) {
      int row = todo.peek()[0], col = todo.peek()[1];
      if (grid[row].charAt(col) == 'B') {
        StringBuilder path = new StringBuilder();
        while (grid[row].charAt(col) != 'A') {
          int way = came[row][col];
          path.append("UDLR".charAt(way));
          row -= DOWN[way];
          col -= RIGHT[way];
        }
        System.out.println("YES\n" + path.length() + "\n" + path.reverse());
        return;
      }
      for (int way = 0; way < 4; way++) {
        int r = row + DOWN[way], c = col + RIGHT[way];
        if (r < 0 || c < 0 || r >= rows || c >= cols) continue;
        if (grid[r].charAt(c) == '#' || came[r][c] != null) continue;
        came[r][c] = way;
        todo.add(new int[] {r, c});
      }
    }
    System.out.println("NO");
  }
}

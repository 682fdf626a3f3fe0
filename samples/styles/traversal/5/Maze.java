import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;

public final class Maze {
  enum Heading { DOWN, RIGHT, UP, LEFT }

  record Cell(int row, int col) {
    Cell toward(Heading h) {
      return switch (h) {
        case DOWN -> new Cell(row + 1, col);
        case RIGHT -> new Cell(row, col + 1);
        case UP -> new Cell(row - 1, col);
        case LEFT -> new Cell(row, col - 1);
      };
    }
  }

  private final int size;
  private final char[][] maze;

  public Maze(char[][] c) {
    size = c.length;
    maze = Arrays.stream(c).map(char[]::clone).toArray(char[][]::new);
  }

  public Maze() {
    size = 12;
    maze = mazeGenerator();
  }

  public void mazeTraversal(int a, int b) {
    var entry = new Cell(a, b);
    var seen = new HashSet<Cell>();
    seen.add(entry);
    if (!visit(entry, entry, seen)) System.out.println("This maze has no exit.");
  }

  private boolean visit(Cell here, Cell entry, Set<Cell> seen) {
    draw(here, 'x');
    if (onEdge(here) && !here.equals(entry)) {
      System.out.println("Exit at " + here);
      return true;
    }
    for (var h : Heading.values()) {
      var next = here.toward(h);
      if (isOpen(next) && seen.add(next) && visit(next, entry, seen)) return true;
    }
    draw(here, '0');
    return false;
  }

  private void draw(Cell p, char mark) {
    maze[p.row()][p.col()] = mark;
    print();
  }

  private boolean isOpen(Cell p) {
    return Math.min(p.row(), p.col()) >= 0
        && Math.max(p.row(), p.col()) < size
        && maze[p.row()][p.col()] == '0';
  }

  private boolean onEdge(Cell p) {
    return Math.min(p.row(), p.col()) == 0 || Math.max(p.row(), p.col()) == size - 1;
  }

  public void print() {
    System.out.println(
        Arrays.stream(maze)
            .map(r -> String.join(" ", new String(r).split("")))
            .collect(Collectors.joining("\n", "", "\n")));
  }

  public char[][] mazeGenerator() {
    var grid = new char[size][];
    Arrays.setAll(grid, i -> "#".repeat(size).toCharArray());
    var entry = new Cell(size / 2, 0);
    var p = entry.toward(Heading.RIGHT);
    grid[entry.row()][0] = grid[p.row()][p.col()] = '0';
    while (!onEdge(p)) {
      var q = p.toward(Heading.values()[ThreadLocalRandom.current().nextInt(4)]);
      if (q.equals(entry)) continue;
      p = q;
      grid[p.row()][p.col()] = '0';
    }
    return grid;
  }
}

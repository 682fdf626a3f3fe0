package mazegrade;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Watches the student's three methods, and stands in for a broken one so that its fault costs once.
 * The marker's edits call the public methods. A static method passes its class for {@code maze}.
 */
public final class Observer {
  private static final int MAX_WALKS = 100;
  private static final String CORRIDOR =
      "############\n".repeat(6) + "000000000000\n" + "############\n".repeat(5);

  static boolean recordsWalks;
  /** While this is set, print() prints nothing. */
  static boolean skipsPrint;
  /** "row col generated generator-has-run grid" for each maze that TestMaze walks. */
  static final List<Object> walks = new ArrayList<>();

  private static boolean replacesPrint;
  private static boolean replacesWalk;
  private static boolean replacesGenerator;
  private static final Map<Object, Boolean> generated = new IdentityHashMap<>();
  private static Object lastWalked;

  private Observer() {}

  static void reset(String standIns) {
    replacesPrint = standIns.contains("p");
    replacesWalk = standIns.contains("w");
    replacesGenerator = standIns.contains("g");
    recordsWalks = false;
    skipsPrint = false;
    walks.clear();
    generated.clear();
    lastWalked = null;
  }

  /** At the start of mazeTraversal. True if the walk is to be skipped. */
  public static boolean walk(Object maze, int row, int col) {
    return recordsWalks ? record(maze, maze, Grids.of(maze), row, col) : replacesWalk;
  }

  /** The same, for a walk that is given its grid. */
  public static boolean walk(Object maze, char[][] cells, int row, int col) {
    return recordsWalks ? record(maze, cells, cells, row, col) : replacesWalk;
  }

  /** A call on the same {@code subject} as the last is that walk's own recursion. */
  private static boolean record(Object maze, Object subject, char[][] cells, int row, int col) {
    boolean isFirstCall = replacesWalk || subject != lastWalked;
    if (isFirstCall && walks.size() < MAX_WALKS) {
      lastWalked = subject;
      String origin = (subject == maze && generated.containsKey(maze)) + " " + !generated.isEmpty();
      walks.add(row + " " + col + " " + origin + " " + Grids.pack(cells));
    }
    return replacesWalk;
  }

  /** At the start of print. True if we have printed in its place. */
  public static boolean print(Object maze) {
    if (skipsPrint) {
      return true;
    }
    char[][] cells = replacesPrint ? Grids.of(maze) : null;
    if (cells == null) {
      return false;
    }
    System.out.println();
    System.out.println(Grids.pack(cells));
    return true;
  }

  /** At the start of mazeGenerator. True if it is to return {@link #sample} instead. */
  public static boolean generate(Object maze) {
    generated.put(maze, true);
    return replacesGenerator;
  }

  /** A maze of ours, which the object is given too. */
  public static char[][] sample(Object maze) {
    char[][] cells = Grids.unpack(Grids.translate(CORRIDOR));
    Grids.give(maze, cells);
    return cells;
  }
}

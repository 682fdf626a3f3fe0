package mazegrade;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Watches the student's three methods, and stands in for a broken one so that its fault costs once. */
final class Observer {
  static final String LOADER = "student";
  private static final int MAX_WALKS = 100;
  private static final int MAX_CELLS = 250_000;

  static boolean replacesPrint;
  static boolean replacesWalk;
  static boolean replacesGenerator;
  static boolean recordsWalks;
  static boolean sawRecursion;
  /** "row col generated generator-has-run grid" for each maze that TestMaze walks. */
  static final List<Object> walks = new ArrayList<>();

  private static final Map<Object, Boolean> generated = new IdentityHashMap<>();
  private static Object lastWalked;
  private static int looksLeft;

  static void reset(String flags, boolean isWalk) {
    replacesPrint = flags.contains("p");
    replacesWalk = flags.contains("w");
    replacesGenerator = flags.contains("g");
    recordsWalks = false;
    walks.clear();
    generated.clear();
    lastWalked = null;
    looksLeft = isWalk && !sawRecursion ? 300 : 0;
  }

  static void lookForRecursion() {
    if (looksLeft > 0) {
      looksLeft--;
      Set<String> callers = new HashSet<>();
      for (StackTraceElement frame : new Throwable().getStackTrace()) {
        if (LOADER.equals(frame.getClassLoaderName()) && !callers.add(frame.toString())) {
          sawRecursion = true;
          looksLeft = 0;
        }
      }
    }
  }

  static boolean walk(Object maze, int row, int col) {
    if (recordsWalks && (replacesWalk || maze != lastWalked) && walks.size() < MAX_WALKS) {
      lastWalked = maze;
      walks.add(row + " " + col + " " + generated.containsKey(maze) + " " + !generated.isEmpty() + " " + pack(cells(maze)));
    }
    return replacesWalk;
  }

  static boolean print(Object maze) {
    char[][] cells = replacesPrint ? cells(maze) : null;
    if (cells != null) {
      System.out.println();
      System.out.println(pack(cells));
    }
    return cells != null;
  }

  static boolean generate(Object maze) {
    generated.put(maze, true);
    return replacesGenerator;
  }

  static char[][] sample(Object maze) {
    char[][] cells = unpack("############\n".repeat(6) + "000000000000\n" + "############\n".repeat(5));
    Field field = field(maze);
    try {
      if (field != null) {
        field.set(maze, cells);
      }
    } catch (IllegalAccessException | RuntimeException notAssignable) {
      // The caller may still use what is returned.
    }
    return cells;
  }

  /** The char[][] called `maze`, or else the first. A static method passes its class for `maze`. */
  private static Field field(Object maze) {
    Field found = null;
    for (Field field : (maze instanceof Class<?> type ? type : maze.getClass()).getDeclaredFields()) {
      boolean isStatic = Modifier.isStatic(field.getModifiers());
      boolean isBetter = found == null || field.getName().equals("maze")
          || !isStatic && Modifier.isStatic(found.getModifiers()) && !found.getName().equals("maze");
      if (field.getType() == char[][].class && isBetter && (isStatic || !(maze instanceof Class))) {
        field.setAccessible(true);
        found = field;
      }
    }
    return found;
  }

  static char[][] cells(Object maze) {
    try {
      Field field = field(maze);
      return field == null ? null : (char[][]) field.get(maze);
    } catch (IllegalAccessException unreachable) {
      return null;
    }
  }

  /** Rows on lines. Empty for anything that is not a grid of a sensible size. */
  static String pack(Object grid) {
    StringBuilder text = new StringBuilder();
    if (grid instanceof char[][] rows) {
      for (char[] row : rows) {
        if (row == null || text.length() + row.length > MAX_CELLS) {
          return "";
        }
        text.append(row).append('\n');
      }
    }
    return text.toString();
  }

  static char[][] unpack(String text) {
    String[] lines = text.split("\n");
    char[][] rows = new char[lines.length][];
    for (int row = 0; row < rows.length; row++) {
      rows[row] = lines[row].toCharArray();
    }
    return rows;
  }
}

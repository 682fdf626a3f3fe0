package mazegrade;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;

/** The grid inside a student's object, and grids as text. */
final class Grids {
  private static final int MAX_CELLS = 250_000;

  private Grids() {}

  /** The object's grid, or null. */
  static char[][] of(Object maze) {
    try {
      Field field = field(maze);
      return field == null ? null : (char[][]) field.get(maze);
    } catch (IllegalAccessException unreachable) {
      return null;
    }
  }

  static void give(Object maze, char[][] cells) {
    Field field = field(maze);
    try {
      if (field != null) {
        field.set(maze, cells);
      }
    } catch (IllegalAccessException | RuntimeException notAssignable) {
      // The caller may still use what the generator returns.
    }
  }

  /** The char[][] called `maze`, or else the first of an object's own, or else the first. */
  private static Field field(Object maze) {
    boolean hasNoObject = maze instanceof Class;
    Class<?> type = hasNoObject ? (Class<?>) maze : maze.getClass();
    Field best = null;
    for (Field field : type.getDeclaredFields()) {
      boolean isUsable = field.getType() == char[][].class && (isStatic(field) || !hasNoObject);
      if (isUsable && (best == null || rank(field) > rank(best))) {
        field.setAccessible(true);
        best = field;
      }
    }
    return best;
  }

  private static int rank(Field field) {
    if (field.getName().equals("maze")) {
      return 2;
    }
    return isStatic(field) ? 0 : 1;
  }

  private static boolean isStatic(Field field) {
    return Modifier.isStatic(field.getModifiers());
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

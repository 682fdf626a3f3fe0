package mazegrade;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.BitSet;

/** The grid inside a student's object, and grids as text. */
final class Grids {
  private static final int MAX_CELLS = 250_000;

  /** The course's symbols. */
  static char wall;
  static char open;

  private Grids() {}

  /** A grid that is written with # and 0, in the course's symbols. */
  static String translate(String rows) {
    char[] cells = rows.toCharArray();
    for (int at = 0; at < cells.length; at++) {
      cells[at] = cells[at] == '#' ? wall : cells[at] == '0' ? open : cells[at];
    }
    return new String(cells);
  }

  /** The object's grid, or null. */
  static char[][] of(Object maze) {
    try {
      Field field = field(maze);
      return field == null ? null : (char[][]) field.get(maze);
    } catch (IllegalAccessException unreachable) {
      return null;
    }
  }

  /** A field that is still null may be the one that the grid is meant for. */
  static void give(Object maze, char[][] cells) {
    Field best = field(maze);
    if (best == null) {
      return;
    }
    for (Field field : best.getDeclaringClass().getDeclaredFields()) {
      try {
        field.setAccessible(true);
        if (field.equals(best) || field.getType() == char[][].class && field.get(maze) == null) {
          field.set(maze, cells);
        }
      } catch (IllegalAccessException | RuntimeException notAssignable) {
        // The caller may still use what the generator returns.
      }
    }
  }

  /** Of the char[][] fields, the one that is most like a maze being walked. */
  private static Field field(Object maze) {
    boolean hasNoObject = maze instanceof Class;
    Class<?> type = hasNoObject ? (Class<?>) maze : maze.getClass();
    Field best = null;
    for (Field field : type.getDeclaredFields()) {
      if (field.getType() == char[][].class && (isStatic(field) || !hasNoObject)) {
        field.setAccessible(true);
        if (best == null || Arrays.compare(rank(field, maze), rank(best, maze)) > 0) {
          best = field;
        }
      }
    }
    return best;
  }

  /** It is no constant, has walls, is the object's own, and has the most kinds of mark. */
  private static int[] rank(Field field, Object maze) {
    BitSet symbols = new BitSet();
    try {
      for (char symbol : pack(field.get(maze)).toCharArray()) {
        symbols.set(symbol);
      }
    } catch (IllegalAccessException unreachable) {
      // It then ranks as an empty one.
    }
    boolean isConstant = isStatic(field) && Modifier.isFinal(field.getModifiers());
    return new int[] {
      isConstant ? 0 : 1, symbols.get(wall) ? 1 : 0, isStatic(field) ? 0 : 1, symbols.cardinality()
    };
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

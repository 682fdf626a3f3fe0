import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Scanner;
import java.util.Set;

/**
 * Walks each maze on a new object, and sums up the pictures of the last. A maze is "rows row column"
 * and then its rows.
 */
public class SelfTest {
  // The wall, the open cell and the mark.
  private static final String SYMBOLS = "@SYMBOLS@x";
  private static final PrintStream CONSOLE = System.out;
  private static final ByteArrayOutputStream PRINTED = new ByteArrayOutputStream();
  private static char[][] cells;
  private static Object walker;
  private static String unsolved = "";

  public static void main(String[] arguments) throws Exception {
    Scanner input = new Scanner(System.in);
    List<String> words = new ArrayList<>();
    input.forEachRemaining(words::add);
    System.setIn(new ByteArrayInputStream("y\n".repeat(100_000).getBytes()));
    System.setOut(new PrintStream(PRINTED, true));
    // Your program may end with System.exit.
    Runtime.getRuntime().addShutdownHook(new Thread(SelfTest::sumUp));
    while (!words.isEmpty()) {
      cells = new char[Integer.parseInt(words.remove(0))][];
      int row = Integer.parseInt(words.remove(0));
      int col = Integer.parseInt(words.remove(0));
      for (int at = 0; at < cells.length; at++) {
        cells[at] = words.remove(0).toCharArray();
      }
      walker = new Maze(cells);
      unsolved = pictureNow();
      if (arguments[0].equals("walk")) {
        call("mazeTraversal", cells, row, col);
      }
    }
  }

  /** Calls the method that takes all of these values, or else the last of them. */
  private static void call(String name, Object... values) throws ReflectiveOperationException {
    for (int skipped : new int[] {Math.min(1, values.length), 0}) {
      Object[] given = Arrays.copyOfRange(values, skipped, values.length);
      for (Method method : walker.getClass().getDeclaredMethods()) {
        if (method.getName().equals(name) && method.getParameterCount() == given.length) {
          method.setAccessible(true);
          method.invoke(walker, given);
          return;
        }
      }
    }
    throw new NoSuchMethodException(name);
  }

  /** The pictures since the last call, each as its rows with a slash after each. */
  private static List<String> takePictures() {
    List<String> pictures = new ArrayList<>();
    List<String> rows = new ArrayList<>();
    for (String line : PRINTED.toString().replaceAll("\u001b\\[[0-9;]*[A-Za-z]", "").split("\n")) {
      String row = line.replaceAll("[\\s,|\\[\\]]", "").replace('X', 'x');
      String label = row.substring(0, Math.max(0, row.length() - cells[0].length));
      row = row.substring(label.length());
      // These are often printed for an open cell, or for a dead end.
      for (char symbol : ".*o".toCharArray()) {
        row = SYMBOLS.indexOf(symbol) < 0 ? row.replace(symbol, SYMBOLS.charAt(1)) : row;
      }
      boolean isRow = row.length() == cells[0].length && label.matches("(\\p{L}*\\d+[:)]?)?");
      if (isRow && row.chars().allMatch(it -> SYMBOLS.indexOf(it) >= 0)) {
        rows.add(row + "/");
      } else if (!line.matches("[-+=|\\s]*")) {
        rows.clear();
      }
      if (rows.size() == cells.length) {
        pictures.add(String.join("", rows));
        rows.clear();
      }
    }
    PRINTED.reset();
    return pictures;
  }

  private static String pictureNow() throws ReflectiveOperationException {
    PRINTED.reset();
    call("print");
    List<String> pictures = takePictures();
    return pictures.isEmpty() ? "" : pictures.get(pictures.size() - 1);
  }

  /** The first and the last picture may show two new cells, and any other only one. */
  private static boolean showsEveryMove(List<String> pictures, String end) {
    List<String> steps = new ArrayList<>(pictures);
    steps.add(end);
    Set<Integer> seen = new HashSet<>();
    for (int step = 0; step < steps.size(); step++) {
      int added = 0;
      for (int at = 0; at < steps.get(step).length(); at++) {
        added += steps.get(step).charAt(at) == 'x' && seen.add(at) ? 1 : 0;
      }
      boolean isFirstOrLast = seen.size() == added || step >= pictures.size() - 1;
      if (added > (isFirstOrLast ? 2 : 1)) {
        return false;
      }
    }
    return true;
  }

  private static void sumUp() {
    CONSOLE.println(PRINTED);
    List<String> pictures = takePictures();
    String end = "";
    try {
      end = pictureNow();
    } catch (ReflectiveOperationException | RuntimeException failure) {
      failure.printStackTrace();
    }
    CONSOLE.println("before the walk: " + unsolved);
    CONSOLE.println("last picture: " + (pictures.isEmpty() ? "" : pictures.get(pictures.size() - 1)));
    CONSOLE.println("after the walk: " + end);
    CONSOLE.println("pictures: " + pictures.size());
    CONSOLE.println("every move is shown: " + showsEveryMove(pictures, end));
  }
}

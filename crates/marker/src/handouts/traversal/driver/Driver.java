package mazegrade;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;

/**
 * Calls a student's maze traversal. The input is a command, a letter for each method that ours is
 * to stand in for, and the command's own fields. A maze is "row col" and then its rows.
 */
final class Driver extends Task {
  private static final String SOLID_MAZE = "############\n".repeat(12);
  private static final int OTHER_SIZE = 7;

  private final String mazeName;
  private final String walkName;
  private final String printName;
  private final String generatorName;
  private final String testName;
  /** Whether only the picture after a walk is wanted. */
  private boolean skipsFrames;

  Driver(Loader loader, String[] names) {
    super(loader);
    mazeName = names[0];
    walkName = names[1];
    printName = names[2];
    generatorName = names[3];
    testName = names[4];
    Grids.wall = (char)Integer.parseInt(names[5]);
    Grids.open = (char)Integer.parseInt(names[6]);
  }

  @Override
  void run(List<String> input) throws ReflectiveOperationException {
    String command = input.get(0);
    Observer.reset(input.get(1));
    List<String> fields = input.subList(2, input.size());
    resultsSurviveLimit = !command.equals("walk");
    switch (command) {
      case "print" -> printUnsolved(fields.get(1));
      case "walk" -> walk(fields);
      case "each" -> walkEach(fields);
      case "each-unseen" -> {
        skipsFrames = true;
        walkEach(fields);
      }
      case "generate" -> generate(Integer.parseInt(fields.get(0)));
      default -> test();
    }
  }

  private Object construct(String rows) throws ReflectiveOperationException {
    Class<?> type = loader.named(mazeName);
    return constructor(type, char[][].class).newInstance((Object) Grids.unpack(rows));
  }

  private void print(Object maze) throws ReflectiveOperationException {
    if (!Observer.print(maze)) {
      invoke(method(maze.getClass(), printName), maze);
    }
  }

  /** Gives what print() prints. */
  private void printUnsolved(String rows) throws ReflectiveOperationException {
    Object maze = construct(rows);
    Meter.takeOutput();
    print(maze);
    results.add(Meter.takeOutput());
  }

  /**
   * Gives what the last maze's walk printed, what a print() after it prints, whether the walk
   * returned true, and whether it called System.exit.
   */
  private void walk(List<String> mazes) throws ReflectiveOperationException {
    Recursion.watch();
    Observer.skipsPrint = skipsFrames;
    Object maze = null;
    Object returned = null;
    try {
      for (int at = 0; at < mazes.size(); at += 2) {
        String[] start = mazes.get(at).split(" ");
        // If the constructor throws, the earlier maze must not be printed in this one's place.
        maze = null;
        maze = construct(mazes.get(at + 1));
        Meter.takeOutput();
        int row = Integer.parseInt(start[0]);
        returned = traverse(maze, mazes.get(at + 1), row, Integer.parseInt(start[1]));
      }
    } catch (InvocationTargetException failure) {
      note(failure);
    }
    Observer.skipsPrint = false;
    results.add(Meter.takeOutput());
    if (maze == null || Meter.ending != null) {
      return;
    }
    try {
      print(maze);
    } catch (ReflectiveOperationException failure) {
      // print() is judged by itself.
      Meter.ending = null;
    }
    results.add(Meter.takeOutput());
    results.add(Boolean.TRUE.equals(returned));
    results.add(hasExited);
  }

  /** Gives the results of {@link #walk} for one maze after another. */
  private void walkEach(List<String> mazes) throws ReflectiveOperationException {
    for (int at = 0; at < mazes.size() && thrown == null && Meter.ending == null; at += 2) {
      walk(mazes.subList(at, at + 2));
    }
  }

  /** The handout describes the walk both with and without an array among its parameters. */
  private Object traverse(Object maze, String rows, int row, int col)
      throws ReflectiveOperationException {
    Class<?> type = maze.getClass();
    try {
      return invoke(method(type, walkName, int.class, int.class), maze, row, col);
    } catch (NoSuchMethodException takesArray) {
      Method walk = method(type, walkName, char[][].class, int.class, int.class);
      char[][] own = Grids.of(maze);
      return invoke(walk, maze, own != null ? own : Grids.unpack(rows), row, col);
    }
  }

  /** Gives, for each sample, the grid that Maze() holds and the one that the generator returns. */
  private void generate(int samples) {
    for (int sample = 0; sample < samples && Meter.ending == null; sample++) {
      Object maze = null;
      String held = "";
      try {
        maze = constructor(loader.named(mazeName)).newInstance();
        char[][] cells = Grids.of(maze);
        boolean isSpoilt = sample == 0 && cells != null && forgetsSize(maze, cells.length);
        held = isSpoilt ? "" : Grids.pack(cells);
      } catch (ReflectiveOperationException failure) {
        note(failure);
      }
      String returned = callGenerator(maze);
      results.add(held);
      results.add(returned);
      Meter.takeOutput();
    }
  }

  private String callGenerator(Object mazeOrNull) {
    try {
      Object maze = mazeOrNull != null ? mazeOrNull : construct(Grids.translate(SOLID_MAZE));
      Object grid = invoke(method(maze.getClass(), generatorName), maze);
      return grid == null ? "null" : Grids.pack(grid);
    } catch (ReflectiveOperationException failure) {
      note(failure);
      return "";
    }
  }

  /** Whether Maze() leaves `size` wrong, where the other constructor sets it. */
  private boolean forgetsSize(Object maze, int rows) {
    try {
      Field size = maze.getClass().getDeclaredField("size");
      size.setAccessible(true);
      if (size.getInt(maze) == rows) {
        return false;
      }
      Object other = construct(Grids.translate(("#".repeat(OTHER_SIZE) + "\n").repeat(OTHER_SIZE)));
      return size.getInt(other) == OTHER_SIZE;
    } catch (ReflectiveOperationException | IllegalArgumentException noSuchSize) {
      return false;
    }
  }

  /** Gives a record of each walk that TestMaze begins. */
  private void test() throws ReflectiveOperationException {
    Observer.recordsWalks = true;
    try {
      runMain(loader.named(testName));
    } finally {
      results.addAll(Observer.walks);
    }
  }
}

package mazegrade;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One request's calls into the student's classes, which are loaded afresh so that no static state is left. */
final class Tasks extends ClassLoader {
  private final Map<String, byte[]> classes = new HashMap<>();
  private final String mazeName;
  private final String walkName;
  private final String printName;
  private final String generatorName;
  private final String testName;

  final List<Object> results = new ArrayList<>();
  /** The first thing that the student's code threw. */
  Throwable thrown;

  /** `program` is the "load" request: five names, then each class's name and bytes. */
  Tasks(byte[][] program) {
    super(Observer.LOADER, Tasks.class.getClassLoader());
    mazeName = Wire.text(program[1]);
    walkName = Wire.text(program[2]);
    printName = Wire.text(program[3]);
    generatorName = Wire.text(program[4]);
    testName = Wire.text(program[5]);
    for (int at = 6; at < program.length; at += 2) {
      classes.put(Wire.text(program[at]), program[at + 1]);
    }
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    byte[] bytes = classes.get(name);
    if (bytes == null) {
      return super.loadClass(name, resolve);
    }
    Class<?> loaded = findLoadedClass(name);
    return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
  }

  /** The class of that name in any package, or nested in any class. */
  private Class<?> named(String simpleName) throws ClassNotFoundException {
    for (String name : classes.keySet()) {
      if (name.equals(simpleName) || name.endsWith("." + simpleName) || name.endsWith("$" + simpleName)) {
        return loadClass(name);
      }
    }
    throw new ClassNotFoundException(simpleName);
  }

  private Object construct(char[][] cells) throws ReflectiveOperationException {
    Class<?> type = named(mazeName);
    Constructor<?> constructor = cells == null ? type.getDeclaredConstructor() : type.getDeclaredConstructor(char[][].class);
    constructor.setAccessible(true);
    return cells == null ? constructor.newInstance() : constructor.newInstance((Object) cells);
  }

  private static Method method(Class<?> type, String name, Class<?>... parameters) throws NoSuchMethodException {
    Method method = type.getDeclaredMethod(name, parameters);
    method.setAccessible(true);
    return method;
  }

  /** System.exit ends only the call that it is in. */
  private static Object invoke(Method method, Object target, Object... arguments) throws ReflectiveOperationException {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException failure) {
      if (!"exit".equals(Meter.ending)) {
        throw failure;
      }
      return null;
    } finally {
      if ("exit".equals(Meter.ending)) {
        Meter.ending = null;
      }
    }
  }

  void note(Throwable failure) {
    while (failure.getCause() != null && (failure instanceof InvocationTargetException || failure instanceof ExceptionInInitializerError)) {
      failure = failure.getCause();
    }
    if (thrown == null) {
      thrown = failure;
    }
  }

  void run(String command, byte[][] request) throws ReflectiveOperationException {
    switch (command) {
      case "print" -> {
        Object maze = construct(Observer.unpack(Wire.text(request[3])));
        Meter.takeOutput();
        print(maze);
        results.add(Meter.takeOutput());
      }
      case "walk" -> walk(request);
      case "generate" -> generate(Integer.parseInt(Wire.text(request[2])));
      default -> test();
    }
  }

  private void print(Object maze) throws ReflectiveOperationException {
    if (!Observer.print(maze)) {
      invoke(method(maze.getClass(), printName), maze);
    }
  }

  /** Gives what the last maze's walk printed, what a print() after it prints, and whether the walk returned true. */
  private void walk(byte[][] request) throws ReflectiveOperationException {
    Object maze = null;
    Object returned = null;
    try {
      for (int at = 2; at < request.length; at += 2) {
        String[] start = Wire.text(request[at]).split(" ");
        maze = null;
        maze = construct(Observer.unpack(Wire.text(request[at + 1])));
        Meter.takeOutput();
        Method walk = method(maze.getClass(), walkName, int.class, int.class);
        returned = invoke(walk, maze, Integer.parseInt(start[0]), Integer.parseInt(start[1]));
      }
    } catch (InvocationTargetException failure) {
      note(failure);
    }
    results.add(Meter.takeOutput());
    if (maze != null && Meter.ending == null) {
      try {
        print(maze);
      } catch (ReflectiveOperationException failure) {
        // print() is judged by itself.
        Meter.ending = null;
      }
      results.add(Meter.takeOutput());
      results.add(Boolean.TRUE.equals(returned));
    }
  }

  /** Gives, for each sample, the grid that Maze() holds and the one that the generator returns. */
  private void generate(int samples) {
    for (int sample = 0; sample < samples && Meter.ending == null; sample++) {
      Object maze = null;
      String held = "";
      String returned = "";
      try {
        maze = construct(null);
        char[][] cells = Observer.cells(maze);
        held = sample == 0 && cells != null && forgetsSize(maze, cells.length) ? "" : Observer.pack(cells);
      } catch (ReflectiveOperationException failure) {
        note(failure);
      }
      try {
        maze = maze != null ? maze : construct(Observer.unpack("############\n".repeat(12)));
        Object grid = invoke(method(maze.getClass(), generatorName), maze);
        returned = grid == null ? "null" : Observer.pack(grid);
      } catch (ReflectiveOperationException failure) {
        note(failure);
      }
      results.addAll(Arrays.asList(held, returned));
      Meter.takeOutput();
    }
  }

  /** Whether Maze() leaves `size` wrong, where the other constructor sets it. */
  private boolean forgetsSize(Object maze, int rows) {
    try {
      Field size = maze.getClass().getDeclaredField("size");
      size.setAccessible(true);
      return size.getInt(maze) != rows && size.getInt(construct(Observer.unpack("#######\n".repeat(7)))) == 7;
    } catch (ReflectiveOperationException | IllegalArgumentException noSuchSize) {
      return false;
    }
  }

  private void test() throws ReflectiveOperationException {
    Observer.recordsWalks = true;
    try {
      for (Method main : named(testName).getDeclaredMethods()) {
        if (main.getName().equals("main")) {
          main.setAccessible(true);
          Constructor<?> constructor = Modifier.isStatic(main.getModifiers()) ? null : main.getDeclaringClass().getDeclaredConstructor();
          if (constructor != null) {
            constructor.setAccessible(true);
          }
          Object[] arguments = main.getParameterCount() == 0 ? new Object[0] : new Object[] {new String[0]};
          invoke(main, constructor == null ? null : constructor.newInstance(), arguments);
          return;
        }
      }
    } finally {
      results.addAll(Observer.walks);
    }
  }
}

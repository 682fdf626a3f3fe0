package mazegrade;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * One request's calls into the student's classes, which are loaded afresh so that no static state
 * is left. An assignment's {@code Driver} extends it.
 */
abstract class Task extends ClassLoader {
  private static final String LOADER_NAME = "student";

  private final Map<String, byte[]> classes;

  /** What the marker gets back. */
  final List<Object> results = new ArrayList<>();
  /** Whether the results so far are worth having if a limit stops the case. */
  volatile boolean resultsSurviveLimit;
  /** The first thing that the student's code threw. */
  Throwable thrown;
  /** Whether a call has ended in System.exit. */
  boolean hasExited;

  Task(Map<String, byte[]> classes) {
    super(LOADER_NAME, Task.class.getClassLoader());
    this.classes = classes;
  }

  abstract void run(List<String> input) throws ReflectiveOperationException;

  static boolean isStudents(StackTraceElement frame) {
    return LOADER_NAME.equals(frame.getClassLoaderName());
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

  /** The student's class of that name in any package, or nested in any class. */
  Class<?> named(String simpleName) throws ClassNotFoundException {
    for (String name : classes.keySet()) {
      boolean isInside = name.endsWith("." + simpleName) || name.endsWith("$" + simpleName);
      if (isInside || name.equals(simpleName)) {
        return loadClass(name);
      }
    }
    throw new ClassNotFoundException(simpleName);
  }

  static Constructor<?> constructor(Class<?> type, Class<?>... parameters)
      throws NoSuchMethodException {
    Constructor<?> constructor = type.getDeclaredConstructor(parameters);
    constructor.setAccessible(true);
    return constructor;
  }

  static Method method(Class<?> type, String name, Class<?>... parameters)
      throws NoSuchMethodException {
    Method method = type.getDeclaredMethod(name, parameters);
    method.setAccessible(true);
    return method;
  }

  /** System.exit ends only the call that it is in. */
  Object invoke(Method method, Object target, Object... arguments)
      throws ReflectiveOperationException {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException failure) {
      if (!Meter.EXIT.equals(Meter.ending)) {
        throw failure;
      }
      return null;
    } finally {
      if (Meter.EXIT.equals(Meter.ending)) {
        Meter.ending = null;
        hasExited = true;
      }
    }
  }

  /** Runs a class's main, which need not be static or take arguments. */
  void runMain(Class<?> type, String... arguments) throws ReflectiveOperationException {
    for (Method main : type.getDeclaredMethods()) {
      if (main.getName().equals("main")) {
        main.setAccessible(true);
        boolean isStatic = Modifier.isStatic(main.getModifiers());
        Object target = isStatic ? null : constructor(type).newInstance();
        if (main.getParameterCount() == 0) {
          invoke(main, target);
        } else {
          invoke(main, target, (Object) arguments);
        }
        return;
      }
    }
  }

  /** Keeps the first failure, without the wrappers that reflection adds. */
  synchronized void note(Throwable failure) {
    while (isWrapper(failure) && failure.getCause() != null) {
      failure = failure.getCause();
    }
    if (thrown == null) {
      thrown = failure;
    }
  }

  private static boolean isWrapper(Throwable failure) {
    return failure instanceof InvocationTargetException
        || failure instanceof ExceptionInInitializerError;
  }
}

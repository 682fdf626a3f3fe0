package mazegrade;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/** One request's calls into the student's classes. An assignment's {@code Driver} extends it. */
abstract class Task {
  final Loader loader;

  /** What the marker gets back. */
  final List<Object> results = new ArrayList<>();
  /** Whether the results so far are worth having if a limit stops the case. */
  volatile boolean resultsSurviveLimit;
  /** The first thing that the student's code threw. */
  Throwable thrown;
  /** Whether a call has ended in System.exit. */
  boolean hasExited;

  Task(Loader loader) { this.loader = loader; }

  abstract void run(List<String> input) throws ReflectiveOperationException;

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

package mazegrade;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** One copy of the student's classes. */
final class Loader extends ClassLoader {
  private static final String NAME = "student";

  private final Map<String, byte[]> classes;

  Loader(Map<String, byte[]> classes) {
    super(NAME, Loader.class.getClassLoader());
    this.classes = classes;
  }

  static boolean isStudents(StackTraceElement frame) {
    return NAME.equals(frame.getClassLoaderName());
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

  /** Whether anything of one case could be left in these classes for the next. */
  boolean hasStaticState() {
    try {
      for (String name : classes.keySet()) {
        if (hasInitialiser(classes.get(name)) || hasStaticVariable(loadClass(name))) {
          return true;
        }
      }
      return false;
    } catch (ClassNotFoundException | LinkageError | SecurityException unknown) {
      return true;
    }
  }

  /** Reflection hides it. Without one, a static final field can only be a constant. */
  private static boolean hasInitialiser(byte[] classFile) {
    return new String(classFile, StandardCharsets.ISO_8859_1).contains("<clinit>");
  }

  private static boolean hasStaticVariable(Class<?> type) {
    for (Field field : type.getDeclaredFields()) {
      if (Modifier.isStatic(field.getModifiers()) && !Modifier.isFinal(field.getModifiers())) {
        return true;
      }
    }
    return false;
  }
}

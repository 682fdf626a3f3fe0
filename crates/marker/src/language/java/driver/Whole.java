package mazegrade;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.Set;

/** Runs a whole program's main. The input is its standard input, and then its arguments. */
final class Driver extends Task {
  private static final Properties PROPERTIES = (Properties)System.getProperties().clone();
  private static final Locale LOCALE = Locale.getDefault();

  private final String mainClass;

  Driver(Loader loader, String[] names) {
    super(loader);
    mainClass = names[0];
  }

  @Override
  void run(List<String> input) throws ReflectiveOperationException {
    // These outlive the student's classes, and would carry state from one case to the next.
    System.setProperties((Properties)PROPERTIES.clone());
    System.setProperty("ONLINE_JUDGE", "true");
    Locale.setDefault(LOCALE);
    System.setIn(new ByteArrayInputStream(input.get(0).getBytes(StandardCharsets.UTF_8)));
    Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> note(failure));
    runAndWait(input);
    if (hasExited || Meter.EXIT.equals(Meter.ending)) {
      Meter.ending = null;
      thrown = thrown instanceof Meter.Stop ? null : thrown;
    }
    results.add(Meter.takeOutput());
  }

  private void runAndWait(List<String> input) {
    Set<Thread> earlier = threads();
    try {
      runMain(loader.named(mainClass), input.subList(1, input.size()).toArray(String[] ::new));
    } catch (ReflectiveOperationException failure) {
      note(failure);
    }
    for (Thread thread : threads()) {
      if (!hasExited && !earlier.contains(thread) && !thread.isDaemon()) {
        join(thread);
      }
    }
  }

  private static Set<Thread> threads() {
    Thread[] threads = new Thread[Thread.activeCount() + 8];
    return Set.copyOf(List.of(Arrays.copyOf(threads, Thread.enumerate(threads))));
  }

  private static void join(Thread thread) {
    try {
      thread.join();
    } catch (InterruptedException outOfTime) {
      thread.interrupt();
    }
  }
}

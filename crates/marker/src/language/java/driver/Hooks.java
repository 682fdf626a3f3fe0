package mazegrade;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Field;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Collections;
import java.util.Random;

/**
 * What the marker's edits to a student's source call. Nothing waits, and chance and the clock
 * repeat.
 */
public final class Hooks {
  private static Random seeds;
  private static long clock;

  private Hooks() {}

  static void reset(long seed) throws ReflectiveOperationException {
    seeds = new Random(seed);
    clock = 1_700_000_000_000L + seed * 1_000_003;
    Class<?> holder = Class.forName("java.lang.Math$RandomNumberGeneratorHolder");
    Field shared = holder.getDeclaredField("randomNumberGenerator");
    shared.setAccessible(true);
    ((Random)shared.get(null)).setSeed(seed());
    Field shuffler = Collections.class.getDeclaredField("r");
    shuffler.setAccessible(true);
    shuffler.set(null, new Random(seed()));
  }

  /** At each turn of a loop. Always false. */
  public static boolean loop() {
    Meter.spend(1);
    return false;
  }

  /** At the start of each method. */
  public static void call() {
    Meter.spend(1);
    Recursion.onCall();
  }

  public static int nap(int length) {
    Meter.spend(Meter.STEPS_PER_WAIT);
    return 0;
  }

  public static long nap(long length) { return nap(0); }

  public static double nap(double length) { return nap(0); }

  @SuppressWarnings("unchecked")
  public static <T> T nap(T length) {
    nap(0);
    return length instanceof Duration ? (T)Duration.ZERO : length;
  }

  /** For Object.wait, to which 0 means for ever. */
  public static int blink(long length) {
    Meter.spend((int)Meter.STEPS_PER_MS / 10);
    return 1;
  }

  public static int exit(int status) { throw Meter.stop(Meter.EXIT); }

  public static long seed() { return seeds.nextLong(); }

  public static Random seeded(Random unseeded) { return new Random(seed()); }

  public static SecureRandom seeded(SecureRandom unseeded) {
    try {
      SecureRandom repeatable = SecureRandom.getInstance("SHA1PRNG");
      repeatable.setSeed(seed());
      return repeatable;
    } catch (NoSuchAlgorithmException missing) {
      return unseeded;
    }
  }

  /**
   * Each look at the clock moves it on, by uneven steps because close seeds begin with close
   * numbers.
   */
  public static long currentTimeMillis() {
    clock += 1 + seeds.nextInt(100_000);
    return clock;
  }

  public static long nanoTime() { return currentTimeMillis() * 1_000_000; }

  public static void showMessageDialog(Object... ignored) {}

  /** Answers yes. */
  public static int showConfirmDialog(Object... ignored) { return 0; }

  public static String showInputDialog(Object... ignored) {
    Meter.hasPrompted = true;
    return Meter.answer;
  }

  public static Console console() { return new Console(); }

  public static Process exec(Object... command) throws IOException { return new Finished(); }

  /** Stands for System.console(). */
  public static final class Console {
    public String readLine(Object... prompt) {
      nap(0);
      Meter.hasPrompted = true;
      return Meter.answer;
    }

    public Console printf(String format, Object... arguments) {
      System.out.printf(format, arguments);
      return this;
    }
  }

  /** Stands for ProcessBuilder, with which students run `cls`. */
  public static final class Builder {
    public Builder(Object... command) {}

    public Builder command(Object... command) { return this; }

    public Builder inheritIO() { return this; }

    public Builder redirectOutput(Object where) { return this; }

    public Process start() throws IOException { return exec(); }
  }

  private static final class Finished extends Process {
    @Override
    public OutputStream getOutputStream() {
      return OutputStream.nullOutputStream();
    }

    @Override
    public InputStream getInputStream() {
      return InputStream.nullInputStream();
    }

    @Override
    public InputStream getErrorStream() {
      return InputStream.nullInputStream();
    }

    @Override
    public int waitFor() {
      return 0;
    }

    @Override
    public int exitValue() {
      return 0;
    }

    @Override
    public void destroy() {}
  }
}

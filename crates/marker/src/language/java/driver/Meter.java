package mazegrade;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/**
 * Counts a case's steps and output. Counting, unlike timing, gives the same verdict on a loaded
 * machine.
 */
final class Meter {
  /** A step is one turn of a loop or one call. */
  static final long STEPS_PER_MS = 100_000;
  static final int STEPS_PER_WAIT = 2_000;
  private static final int STEPS_PER_WRITE = 4;
  private static final int STEPS_PER_FORMAT = 20 * STEPS_PER_WRITE;
  /** A case that runs out of steps after printing this much was printing for ever. */
  private static final int MUCH_OUTPUT = 1 << 19;
  /** The ending of a case that has called System.exit. */
  static final String EXIT = "exit";

  static long stepsLeft;
  static int outputLimit;
  /** The line that every prompt gets, and whether there has been one. */
  static String answer;
  static boolean hasPrompted;
  /** Why the case must stop, or null while it may run. */
  static volatile String ending;

  private static final ByteArrayOutputStream printed = new ByteArrayOutputStream();

  /** Thrown through the student's code. If that catches it, the next step throws it again. */
  static final class Stop extends Error {
    private static final long serialVersionUID = 1;

    Stop() { super(null, null, false, false); }
  }

  static Stop stop(String why) {
    if (ending == null) {
      ending = why;
    }
    return new Stop();
  }

  static void spend(int steps) {
    stepsLeft -= steps;
    if (stepsLeft < 0 || ending != null) {
      throw stop("time");
    }
  }

  /** What has been printed since the last call. */
  static byte[] takeOutput() {
    byte[] output = printed.toByteArray();
    printed.reset();
    return output;
  }

  /** Prepares for a case. */
  static void reset(long cpuMs) {
    ending = null;
    stepsLeft = cpuMs * STEPS_PER_MS;
    printed.reset();
    System.setOut(new Output());
    System.setErr(new PrintStream(OutputStream.nullOutputStream()));
    System.setIn(new Input());
  }

  /** Bypasses PrintStream's encoder and buffers, which take most of a printing program's time. */
  private static final class Output extends PrintStream {
    Output() { super(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8); }

    private static void charge(int bytes) {
      boolean isOutOfSteps = stepsLeft < bytes + STEPS_PER_WRITE;
      if (printed.size() + bytes > outputLimit || isOutOfSteps && printed.size() > MUCH_OUTPUT) {
        throw stop("output");
      }
      spend(bytes + STEPS_PER_WRITE);
    }

    @Override
    public void write(int single) {
      charge(1);
      printed.write(single);
    }

    @Override
    public void write(byte[] bytes, int from, int length) {
      charge(length);
      printed.write(bytes, from, length);
    }

    @Override
    public void print(String text) {
      byte[] bytes = String.valueOf(text).getBytes(StandardCharsets.UTF_8);
      write(bytes, 0, bytes.length);
    }

    @Override
    public void print(char symbol) {
      if (symbol < 0x80) {
        write(symbol);
      } else {
        print(String.valueOf(symbol));
      }
    }

    @Override
    public void println() {
      write('\n');
    }

    @Override
    public void println(String text) {
      print(text);
      println();
    }

    @Override
    public PrintStream format(String format, Object... arguments) {
      spend(STEPS_PER_FORMAT);
      return super.format(format, arguments);
    }

    @Override
    public void close() {}
  }

  /** A user who gives the same answer to every prompt, a line at a time. */
  private static final class Input extends InputStream {
    private int column;

    @Override
    public int read() {
      spend(STEPS_PER_WAIT);
      hasPrompted = true;
      char symbol = (answer + "\n").charAt(column);
      column = symbol == '\n' ? 0 : column + 1;
      return symbol;
    }

    @Override
    public int read(byte[] bytes, int from, int length) {
      int count = 0;
      while (count < length && (count == 0 || column > 0)) {
        bytes[from + count++] = (byte)read();
      }
      return count;
    }
  }
}

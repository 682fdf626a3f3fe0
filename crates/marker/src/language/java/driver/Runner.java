package mazegrade;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs one submission's cases in one JVM.
 *
 * <p>The arguments are the stack and output limits in MiB, and the answer to prompts. The first
 * request is the names for the assignment's driver, and then each class's name and bytes. Each
 * later one is "seed cpu_ms" and the driver's input. The reply is "ending cpu_ms saw-recursion
 * has-prompted can-go-on", what was thrown, its file and line, and the driver's results.
 */
public final class Runner {
  /** The step count is the real limit. The clock only catches slow steps, and allows this more. */
  private static final long GRACE_MS = 60;
  private static final long COLD_GRACE_MS = 500;
  /** Most cases end within this, and need no watching. */
  private static final long FIRST_WAIT_MS = 200;
  private static final long POLL_MS = 20;
  private static final long UNWIND_MS = 100;

  private static long stackBytes;

  private final Map<String, byte[]> classes = new HashMap<>();
  private final String[] names;
  private final boolean hasStaticState;
  /** It is kept while nothing can be left in it, so that the student's code stays compiled. */
  private Loader loader;

  private Runner(byte[][] program) {
    names = Wire.text(program[0]).split(" ", -1);
    for (int at = 1; at < program.length; at += 2) {
      classes.put(Wire.text(program[at]), program[at + 1]);
    }
    loader = new Loader(classes);
    hasStaticState = loader.hasStaticState();
  }

  public static void main(String[] arguments) throws Exception {
    Meter.outputLimit = Integer.parseInt(arguments[1]) << 20;
    Meter.answer = arguments[2];
    Wire wire = new Wire();
    stackBytes = Long.parseLong(arguments[0]) << 20;
    Runner runner = new Runner(wire.read());
    wire.write(List.of("ready"));
    wire.write(runner.serve(wire.read(), COLD_GRACE_MS));
    while (true) {
      wire.write(runner.serve(wire.read(), GRACE_MS));
    }
  }

  private List<Object> serve(byte[][] request, long graceMs) throws Exception {
    String[] settings = Wire.text(request[0]).split(" ");
    long cpuMs = Long.parseLong(settings[1]);
    List<String> input = new ArrayList<>();
    for (int at = 1; at < request.length; at++) {
      input.add(Wire.text(request[at]));
    }
    Hooks.reset(Long.parseLong(settings[0]));
    Recursion.ignore();
    Meter.reset(cpuMs);

    Task task = new Driver(loader, names);
    int threadsBefore = Thread.activeCount();
    Thread thread = start(task, input);
    long clockedMs = watch(thread, cpuMs + graceMs);
    long spentMs = Math.max(clockedMs, cpuMs - Meter.stepsLeft / Meter.STEPS_PER_MS);
    boolean canGoOn = Thread.activeCount() <= threadsBefore;

    String ending = ending(task.thrown);
    if (hasStaticState || !ending.equals("finished")) {
      loader = new Loader(classes);
    }
    boolean threw = ending.equals("exception");
    List<Object> reply = new ArrayList<>();
    String flags = Recursion.wasSeen + " " + Meter.hasPrompted + " " + canGoOn;
    reply.add(ending + " " + spentMs + " " + flags);
    reply.add(threw ? describe(task.thrown) : "");
    reply.add(threw ? place(task.thrown) : "");
    if (threw || ending.equals("finished") || task.resultsSurviveLimit && !thread.isAlive()) {
      reply.addAll(task.results);
    }
    return reply;
  }

  private Thread start(Task task, List<String> input) {
    Thread thread = new Thread(null, null, "main", stackBytes) {
      @Override
      public void run() {
        try {
          task.run(input);
        } catch (Throwable failure) {
          task.note(failure);
        }
      }
    };
    thread.start();
    return thread;
  }

  private static String ending(Throwable thrown) {
    if (Meter.ending != null) {
      return Meter.ending;
    } else if (thrown instanceof StackOverflowError) {
      return "stack";
    } else if (thrown instanceof OutOfMemoryError) {
      return "memory";
    }
    return thrown == null ? "finished" : "exception";
  }

  /** Stops a thread that computes, or waits with no step made, for too long. Gives that time. */
  @SuppressWarnings("deprecation")
  private static long watch(Thread thread, long limitMs) throws InterruptedException {
    long idleMs = 0;
    long spentMs = 0;
    thread.join(Math.min(limitMs, FIRST_WAIT_MS));
    while (thread.isAlive() && spentMs <= limitMs) {
      long stepsLeft = Meter.stepsLeft;
      thread.join(POLL_MS);
      // The program may have threads of its own, which began after this one.
      boolean isBusy = Meter.stepsLeft != stepsLeft;
      long cpuNanos = 0;
      ThreadMXBean clocks = ManagementFactory.getThreadMXBean();
      for (ThreadInfo other : clocks.getThreadInfo(clocks.getAllThreadIds())) {
        if (other != null && other.getThreadId() >= thread.getId()) {
          isBusy |= other.getThreadState() == Thread.State.RUNNABLE;
          cpuNanos += Math.max(0, clocks.getThreadCpuTime(other.getThreadId()));
        }
      }
      idleMs += isBusy ? 0 : POLL_MS;
      spentMs = idleMs + cpuNanos / 1_000_000;
    }
    if (thread.isAlive()) {
      Meter.stop("time");
      thread.interrupt();
      thread.join(UNWIND_MS);
    }
    return spentMs;
  }

  /** A student's own exception could do anything when it is asked about itself. */
  private static boolean canBeAsked(Throwable thrown) {
    return thrown.getClass().getClassLoader() == null;
  }

  private static String describe(Throwable thrown) {
    String message = canBeAsked(thrown) ? thrown.getMessage() : null;
    return thrown.getClass().getSimpleName() + (message == null ? "" : ": " + message);
  }

  private static String place(Throwable thrown) {
    if (canBeAsked(thrown)) {
      for (StackTraceElement frame : thrown.getStackTrace()) {
        if (Loader.isStudents(frame)) {
          return frame.getFileName() + ":" + frame.getLineNumber();
        }
      }
    }
    return "";
  }
}

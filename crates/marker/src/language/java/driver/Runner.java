package mazegrade;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs one submission's cases in one JVM.
 *
 * <p>The arguments are the stack and output limits in MiB, and the answer to prompts. The first request is
 * "load". Each later one is a command, "seed cpu_ms flags", and the command's own fields. The reply is "ending
 * cpu_ms saw-recursion has-prompted can-go-on", what was thrown, its file and line, and the command's results.
 */
public final class Runner {
  /** The step count is the real limit. The clock, which only catches slow steps, allows this much more. */
  private static final long GRACE_MS = 60;
  private static final long COLD_GRACE_MS = 500;
  private static final long POLL_MS = 20;

  public static void main(String[] arguments) throws Exception {
    long stackBytes = Long.parseLong(arguments[0]) << 20;
    Meter.outputLimit = Integer.parseInt(arguments[1]) << 20;
    Meter.answer = arguments[2];
    Wire wire = new Wire();
    byte[][] program = wire.read();
    wire.write(List.of("ready"));
    for (long grace = COLD_GRACE_MS; ; grace = GRACE_MS) {
      wire.write(run(new Tasks(program), wire.read(), stackBytes, grace));
    }
  }

  private static List<Object> run(Tasks tasks, byte[][] request, long stackBytes, long grace) throws Exception {
    String command = Wire.text(request[0]);
    String[] settings = Wire.text(request[1]).split(" ");
    long cpuMs = Long.parseLong(settings[1]);
    Hooks.reset(Long.parseLong(settings[0]));
    Observer.reset(settings[2], command.equals("walk"));
    Meter.ending = null;
    Meter.stepsLeft = cpuMs * Meter.STEPS_PER_MS;
    Meter.connectStreams();

    Thread thread = new Thread(null, null, "main", stackBytes) {
      @Override
      public void run() {
        try {
          tasks.run(command, request);
        } catch (Throwable failure) {
          tasks.note(failure);
        }
      }
    };
    thread.setDaemon(true);
    int threadsBefore = Thread.activeCount();
    thread.start();
    long clockedMs = watch(thread, cpuMs + grace);

    Throwable thrown = tasks.thrown;
    String ending = Meter.ending != null ? Meter.ending
        : thrown instanceof StackOverflowError ? "stack"
        : thrown instanceof OutOfMemoryError ? "memory"
        : thrown != null ? "exception" : "finished";
    boolean canGoOn = Thread.activeCount() <= threadsBefore;
    long spentMs = Math.max(clockedMs, cpuMs - Meter.stepsLeft / Meter.STEPS_PER_MS);
    List<Object> reply = new ArrayList<>(List.of(ending + " " + spentMs + " " + Observer.sawRecursion + " " + Meter.hasPrompted + " " + canGoOn));
    reply.add(ending.equals("exception") ? describe(thrown) : "");
    reply.add(ending.equals("exception") ? place(thrown) : "");
    if (ending.equals("finished") || ending.equals("exception") || !command.equals("walk") && !thread.isAlive()) {
      reply.addAll(tasks.results);
    }
    return reply;
  }

  /** Stops a thread that computes, or waits with no step made, for too long. Gives the time that it saw spent. */
  @SuppressWarnings("deprecation")
  private static long watch(Thread thread, long limitMs) throws InterruptedException {
    long idleMs = 0;
    long spentMs = 0;
    thread.join(Math.min(limitMs, 200));
    while (thread.isAlive() && spentMs <= limitMs) {
      long stepsLeft = Meter.stepsLeft;
      thread.join(POLL_MS);
      boolean isWaiting = thread.getState() != Thread.State.RUNNABLE && Meter.stepsLeft == stepsLeft;
      idleMs += isWaiting ? POLL_MS : 0;
      spentMs = idleMs + ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId()) / 1_000_000;
    }
    if (thread.isAlive()) {
      Meter.stop("time");
      thread.interrupt();
      thread.join(100);
    }
    return spentMs;
  }

  /** A student's own exception could do anything when asked for its message, so only the JDK's are asked. */
  private static String describe(Throwable thrown) {
    String message = thrown.getClass().getClassLoader() == null ? thrown.getMessage() : null;
    return thrown.getClass().getSimpleName() + (message == null ? "" : ": " + message);
  }

  private static String place(Throwable thrown) {
    for (StackTraceElement frame : thrown.getClass().getClassLoader() == null ? thrown.getStackTrace() : new StackTraceElement[0]) {
      if (Observer.LOADER.equals(frame.getClassLoaderName())) {
        return frame.getFileName() + ":" + frame.getLineNumber();
      }
    }
    return "";
  }
}

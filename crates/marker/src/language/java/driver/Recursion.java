package mazegrade;

import java.util.HashSet;
import java.util.Set;

/** Notices when the student's code calls itself. */
final class Recursion {
  /** A look at the stack is slow, and a recursive search shows itself within this many calls. */
  private static final int LOOKS = 300;

  /** In any case so far. */
  static boolean wasSeen;

  private static int looksLeft;

  private Recursion() {}

  static void ignore() {
    looksLeft = 0;
  }

  /** Watches the rest of this case. */
  static void watch() {
    looksLeft = wasSeen ? 0 : LOOKS;
  }

  static void onCall() {
    if (looksLeft == 0) {
      return;
    }
    looksLeft--;
    Set<String> callers = new HashSet<>();
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      if (Loader.isStudents(frame) && !callers.add(frame.toString())) {
        wasSeen = true;
        looksLeft = 0;
      }
    }
  }
}

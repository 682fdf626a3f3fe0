// The driver.h of a whole program. The input is its standard input, and then its arguments.

#include <stdlib.h>

#include "case.h"

const off_t kMaxPrinted = 16 << 20;

static void prepare_case(const Field* input, int) {
  if (ftruncate(STDIN_FILENO, 0) || pwrite(STDIN_FILENO, input[0].bytes, input[0].size, 0) < 0) {
    stop("host");
  }
  give_answer("begun");
}

static void run_case(void* library, const Field* input, int count) {
  static char program[] = "program";
  static char* arguments[kMaxFields] = {program};
  for (int at = 1; at < count; at++) arguments[at] = input[at].bytes;
  // A `void main` has been renamed, since g++ refuses it.
  const char* names[] = {"main", "mazegrade_unused_main", "_Z21mazegrade_unused_mainv",
                         "_Z21mazegrade_unused_mainiPPc"};
  for (const char* name : names) {
    if (auto main = entry<int(int, char**, char**)>(library, name)) {
      main(count, arguments, environ);
      exit(0);
    }
  }
  stop("load", "there is no `main`");
}

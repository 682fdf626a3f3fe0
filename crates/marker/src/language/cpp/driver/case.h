// What the host offers to an assignment's driver.h. That file defines
//
//   const off_t kMaxPrinted;
//   static void prepare_case(const Field* input, int count);
//   static void run_case(void* library, const Field* input, int count);
//
// The first is the most output that is reported. The second runs before the student's library is
// loaded. The third calls into that, and passes what it returns to give_answer.
#pragma once

#include <dlfcn.h>

#include "report.h"

const int kMaxFields = 16;

// One field of a request. A zero byte follows it.
struct Field {
  char* bytes;
  uint32_t size;
};

// A function that the assignment's adapter exports.
template <class Function>
static Function* entry(void* library, const char* name) {
  return reinterpret_cast<Function*>(dlsym(library, name));
}

// Only what is printed after this is reported.
static void give_answer(const char* answer) {
  fflush_unlocked(stdout);
  report->lowest_frame = lowest_frame;
  report->printed_from = lseek(STDOUT_FILENO, 0, SEEK_CUR);
  snprintf(report->answer, sizeof report->answer, "%s", answer);
}

// What is allocated while one of these lives does not count as the student's.
class Uncounted {
 public:
  ~Uncounted() { report->allocated = before_; }

 private:
  size_t before_ = report->allocated;
};

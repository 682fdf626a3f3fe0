// What a forked case leaves in shared memory for the host, and how it stops with a verdict.
#pragma once

#include <execinfo.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/types.h>
#include <unistd.h>

// Nothing here includes a C++ library header: they would triple the time that the host takes to
// build.

const int kMaxFrames = 24;

static uintptr_t lowest_frame = UINTPTR_MAX;

struct Report {
  // Empty until the driver gives one.
  char answer[16];
  bool finished;
  bool read_unset_int;
  off_t printed_from;
  size_t allocated;
  // The deepest that the call stack went before the answer.
  uintptr_t lowest_frame;
  uintptr_t library_base;
  char ending[24];
  char detail[200];
  int frame_count;
  void *frames[kMaxFrames];
};

static Report *report;

[[noreturn]] static void stop(const char *ending, const char *detail = "") {
  if (!report->ending[0]) {
    snprintf(report->ending, sizeof report->ending, "%s", ending);
    snprintf(report->detail, sizeof report->detail, "%s", detail);
    report->frame_count = backtrace(report->frames, kMaxFrames);
  }
  _exit(0);
}

// Library functions that the host replaces: nothing waits, and the clock and chance are the same on
// every run.
#pragma once

#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>

#include "report.h"

// Seconds. Each look at the clock moves it on, so a loop that waits for it ends at once.
static time_t fake_time;

extern "C" {
unsigned sleep(unsigned) { return 0; }
int usleep(useconds_t) { return 0; }
int nanosleep(const timespec *, timespec *) { return 0; }
int system(const char *) { return 0; }
pid_t getpid() noexcept { return 205; }
clock_t clock() noexcept { return ++fake_time * CLOCKS_PER_SEC; }

time_t time(time_t *out) noexcept {
  if (out) *out = fake_time + 1;
  return ++fake_time;
}

int clock_gettime(clockid_t, timespec *out) noexcept {
  *out = timespec{++fake_time, 0};
  return 0;
}

// Debug output with `endl` would otherwise cost a system call a line. The host flushes when it
// needs to.
int fflush(FILE *) { return 0; }

void abort() noexcept { stop("abort"); }
void __assert_fail(const char *condition, const char *, unsigned, const char *) noexcept {
  stop("assertion", condition);
}

bool sync_with_stdio(bool) __asm__("_ZNSt8ios_base15sync_with_stdioEb");
bool sync_with_stdio(bool) { return true; }

unsigned random_device_value(void *) __asm__("_ZNSt13random_device9_M_getvalEv");
unsigned random_device_value(void *) { return rand(); }

void library_assertion(const char *, int, const char *,
                       const char *) __asm__("_ZSt21__glibcxx_assert_failPKciS0_S0_");
void library_assertion(const char *, int, const char *, const char *condition) {
  if (strstr(condition, "empty()")) stop("empty");
  if (strstr(condition, "size()")) stop("range", "indexes");
  stop("assertion", condition);
}
}

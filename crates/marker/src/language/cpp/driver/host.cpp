// Runs a student's library on one case after another, each in a fork that alone loads the student's
// code.
//
//   host MEMORY_MIB STACK_MIB
//   request: library, seccomp filter, "seed cpu_ms fill forgives_reads stops_far_indices", then
//            the input for the assignment's driver
//   reply:   "ending cpu_ms allocated stack_bytes read_unset_int", answer, detail, what was
//            printed after the answer, addresses of the calls under way

#include <arpa/inet.h>
#include <fcntl.h>
#include <link.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "heap.h"
#include "stand_ins.h"
#include "case.h"
#include "driver.h"

namespace std {
void (*set_terminate(void (*)()) noexcept)();
}

enum { kLibraryField, kFilterField, kSettingsField, kFirstInputField };

struct Request {
  Field fields[kMaxFields];
  int count;
  long seed;
  long cpu_ms;
  unsigned char fill;
  int forgives_reads;
  int stops_far_indices;
};

static FILE *requests, *replies;
static uintptr_t stack_top, stack_size;

[[noreturn]] static void fail(const char *what) {
  perror(what);
  _exit(1);
}

static uint32_t read_number() {
  uint32_t number;
  if (fread(&number, 4, 1, requests) != 1) _exit(0);
  return ntohl(number);
}

static void write_number(uint32_t number) {
  number = htonl(number);
  fwrite(&number, 4, 1, replies);
}

static void write_field(const char *bytes, size_t size) {
  write_number(size);
  fwrite(bytes, 1, size, replies);
}

static void on_signal(int number, siginfo_t *info, void *) {
  if (number == SIGPROF) stop("time");
  if (number == SIGXFSZ) stop("output");
  if (number == SIGFPE) stop("arithmetic");
  uintptr_t address = uintptr_t(info->si_addr);
  if (address < stack_top && address > stack_top - 4 * stack_size) stop("stack");
  stop("signal");
}

static void read_request(Request *request) {
  request->count = read_number();
  if (request->count > kMaxFields) fail("request");
  for (int at = 0; at < request->count; at++) {
    Field &field = request->fields[at];
    field.size = read_number();
    field.bytes = static_cast<char *>(calloc(field.size + 1, 1));
    if (fread(field.bytes, 1, field.size, requests) != field.size) _exit(0);
  }
  const char *settings = request->fields[kSettingsField].bytes;
  sscanf(settings, "%ld %ld %hhu %d %d", &request->seed, &request->cpu_ms, &request->fill,
         &request->forgives_reads, &request->stops_far_indices);
}

static void limit_cpu(long cpu_ms) {
  // The timer gives the verdict. The limit is for code that has broken the timer's handler.
  rlim_t backstop_seconds = cpu_ms / 1000 + 2;
  rlimit backstop = {backstop_seconds, backstop_seconds};
  setrlimit(RLIMIT_CPU, &backstop);
  itimerval timer = {{0, 0}, {cpu_ms / 1000, cpu_ms % 1000 * 1000 + 1}};
  if (setitimer(ITIMER_PROF, &timer, nullptr)) stop("host");
}

static void confine(const Field &filter) {
  fclose(requests);
  fclose(replies);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (filter.size == 0) return;
  sock_fprog program;
  program.len = filter.size / sizeof(sock_filter);
  program.filter = reinterpret_cast<sock_filter *>(filter.bytes);
  if (prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program)) stop("host");
}

[[noreturn]] static void run_in_fork(const Request &request) {
  heap::fill = request.fill;
  heap::forgives_reads = request.forgives_reads;
  heap::stops_far_indices = request.stops_far_indices;
  srand(request.seed);
  fake_time = 1000000 * request.seed;
  limit_cpu(request.cpu_ms);
  confine(request.fields[kFilterField]);

  prepare_case(request.fields + kFirstInputField, request.count - kFirstInputField);
  void *library = dlopen(request.fields[kLibraryField].bytes, RTLD_NOW);
  link_map *map;
  if (!library || dlinfo(library, RTLD_DI_LINKMAP, &map)) stop("load", dlerror());
  report->library_base = map->l_addr;

  run_case(library, request.fields + kFirstInputField, request.count - kFirstInputField);
  fflush_unlocked(stdout);
  report->finished = true;
  _exit(0);
}

static long milliseconds(const rusage &usage) {
  long seconds = usage.ru_utime.tv_sec + usage.ru_stime.tv_sec;
  long microseconds = usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
  return seconds * 1000 + microseconds / 1000;
}

// The student's code can write to the report, so only the kernel's word counts for "killed".
static const char *ending_of(const Report &seen, int status, bool is_over_time) {
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL) return is_over_time ? "time" : "killed";
  if (!strcmp(seen.ending, "killed") || strchr(seen.ending, ' ')) return "signal";
  if (seen.ending[0]) return seen.ending;
  if (seen.finished) return "finished";
  return WIFEXITED(status) ? "exit" : "signal";
}

// What was printed after the answer, or the end of it if there is too much.
static void write_printed(const Report &seen) {
  static char printed[kMaxPrinted];
  off_t end = lseek(STDOUT_FILENO, 0, SEEK_END);
  off_t from = end - seen.printed_from > kMaxPrinted ? end - kMaxPrinted : seen.printed_from;
  ssize_t size = seen.answer[0] ? pread(STDOUT_FILENO, printed, sizeof printed, from) : 0;
  write_field(printed, size > 0 ? size : 0);
}

static void write_frames(const Report &seen) {
  char text[32 * kMaxFrames];
  int length = 0;
  for (int frame = 0; frame < seen.frame_count && frame < kMaxFrames; frame++) {
    size_t address = uintptr_t(seen.frames[frame]) - seen.library_base;
    length += snprintf(text + length, sizeof text - length, "%zu ", address);
  }
  write_field(text, length);
}

static void reply(const Request &request, int status, const rusage &usage) {
  Report seen = *report;
  seen.answer[sizeof seen.answer - 1] = 0;
  seen.ending[sizeof seen.ending - 1] = 0;
  seen.detail[sizeof seen.detail - 1] = 0;
  long cpu_ms = milliseconds(usage);
  const char *ending = ending_of(seen, status, cpu_ms > request.cpu_ms);
  char summary[128];
  size_t stack_bytes = seen.lowest_frame < stack_top ? stack_top - seen.lowest_frame : 0;
  int length = snprintf(summary, sizeof summary, "%s %ld %zu %zu %d", ending, cpu_ms,
                        seen.allocated, stack_bytes, seen.read_unset_int);

  const int kReplyFields = 5;
  write_number(kReplyFields);
  write_field(summary, length);
  write_field(seen.answer, strlen(seen.answer));
  write_field(seen.detail, strlen(seen.detail));
  write_printed(seen);
  write_frames(seen);
  fflush_unlocked(replies);
}

// The student's standard streams: output to a file in memory, errors to nowhere, and "y" for every
// prompt.
static void prepare_streams() {
  static char answers[1 << 12], out_buffer[1 << 16], error_buffer[1 << 16];
  requests = fdopen(dup(STDIN_FILENO), "r");
  replies = fdopen(dup(STDOUT_FILENO), "w");
  for (size_t at = 0; at < sizeof answers; at += 2) memcpy(answers + at, "y\n", 2);
  int files[] = {memfd_create("in", 0), memfd_create("out", 0), open("/dev/null", O_WRONLY)};
  for (int page = 0; page < 64; page++) {
    if (write(files[0], answers, sizeof answers) < 0) fail("memfd");
  }
  for (int stream = 0; stream < 3; stream++) {
    if (dup2(files[stream], stream) < 0) fail("dup2");
    close(files[stream]);
  }
  setvbuf(stdout, out_buffer, _IOFBF, sizeof out_buffer);
  setvbuf(stderr, error_buffer, _IOFBF, sizeof error_buffer);
}

static void prepare_signals() {
  static char handler_stack[1 << 18];
  stack_t stack = {handler_stack, 0, sizeof handler_stack};
  sigaltstack(&stack, nullptr);
  struct sigaction action = {};
  action.sa_sigaction = on_signal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  const int signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGFPE, SIGPROF, SIGXFSZ};
  for (int number : signals) sigaction(number, &action, nullptr);
  std::set_terminate([] { stop("exception"); });
  // The first call loads the unwinder, which a signal handler could not do safely.
  backtrace(report->frames, 1);
}

// Sets up cout and the locale, which each fork would otherwise do again.
extern "C" void start_iostreams(void *) __asm__("_ZNSt8ios_base4InitC1Ev") __attribute__((weak));

static void serve_one_case() {
  Request request;
  read_request(&request);
  *report = Report{};
  if (ftruncate(STDOUT_FILENO, 0)) fail("ftruncate");
  if (lseek(STDOUT_FILENO, 0, SEEK_SET) || lseek(STDIN_FILENO, 0, SEEK_SET)) fail("lseek");

  pid_t child = fork();
  if (child == 0) run_in_fork(request);
  int status;
  rusage usage;
  if (child < 0 || wait4(child, &status, 0, &usage) < 0) fail("fork");
  reply(request, status, usage);
  for (int at = 0; at < request.count; at++) free(request.fields[at].bytes);
}

int main(int, char **arguments) {
  size_t memory_size = size_t(atol(arguments[1])) << 20;
  stack_size = uintptr_t(atol(arguments[2])) << 20;
  stack_top = uintptr_t(arguments);
  int sharing = MAP_SHARED | MAP_ANONYMOUS;
  void *shared = mmap(nullptr, sizeof(Report), PROT_READ | PROT_WRITE, sharing, -1, 0);
  if (shared == MAP_FAILED || !heap::reserve(memory_size)) fail("mmap");
  report = static_cast<Report *>(shared);
  prepare_signals();
  prepare_streams();
  if (start_iostreams) start_iostreams(report);
  for (;;) serve_one_case();
}

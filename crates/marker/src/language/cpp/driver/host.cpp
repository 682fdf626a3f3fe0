// Runs a student's library on one case after another, each in a fork that alone loads the student's code.
//
//   host MEMORY_MIB STACK_MIB
//   request: library, seccomp filter, "seed cpu_ms fill", then for each maze "rows cols m n fx fy" and its cells
//   reply:   "answer ending cpu_ms allocated read_unset_int", detail, what print_visited printed, addresses of the calls under way

#include <arpa/inet.h>
#include <dlfcn.h>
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

namespace std {
void (*set_terminate(void (*)()) noexcept)();
}

struct Field {
  char* bytes;
  uint32_t size;
};

const int kMaxFields = 7;
const off_t kMaxPrinted = 1 << 20;
static FILE *requests, *replies;
static uintptr_t stack_top, stack_size;

[[noreturn]] static void fail(const char* what) {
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

static void write_field(const char* bytes, size_t size) {
  write_number(size);
  fwrite(bytes, 1, size, replies);
}

static void on_signal(int number, siginfo_t* info, void*) {
  if (number == SIGPROF) stop("time");
  if (number == SIGXFSZ) stop("output");
  if (number == SIGFPE) stop("arithmetic");
  uintptr_t address = uintptr_t(info->si_addr);
  if (address < stack_top && address > stack_top - 4 * stack_size) stop("stack");
  stop("signal");
}

static void confine(const Field& filter, long cpu_ms) {
  fclose(requests);
  fclose(replies);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  itimerval timer = {{0, 0}, {cpu_ms / 1000, cpu_ms % 1000 * 1000 + 1}};
  rlimit backstop = {rlim_t(cpu_ms / 1000 + 2), rlim_t(cpu_ms / 1000 + 2)};
  setrlimit(RLIMIT_CPU, &backstop);
  sock_fprog program = {static_cast<unsigned short>(filter.size / sizeof(sock_filter)), reinterpret_cast<sock_filter*>(filter.bytes)};
  if (setitimer(ITIMER_PROF, &timer, nullptr) || (filter.size && prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program))) stop("host");
}

template <class Function>
static Function* entry(void* library, const char* name) {
  return reinterpret_cast<Function*>(dlsym(library, name));
}

// Calls the members in the order of the handout's sample program.
[[noreturn]] static void run_case(const Field* fields, int count) {
  long seed, cpu_ms;
  sscanf(fields[2].bytes, "%ld %ld %hhu", &seed, &cpu_ms, &heap::fill);
  srand(seed);
  fake_time = 1000000 * seed;
  confine(fields[1], cpu_ms);
  void* library = dlopen(fields[0].bytes, RTLD_NOW);
  link_map* map;
  if (!library || dlinfo(library, RTLD_DI_LINKMAP, &map)) stop("load", dlerror());
  report->library_base = map->l_addr;

  void* rat = nullptr;
  bool answer = false;
  for (int at = 3; at + 1 < count; at += 2) {
    int rows, cols, m, n, food_row, food_col;
    sscanf(fields[at].bytes, "%d %d %d %d %d %d", &rows, &cols, &m, &n, &food_row, &food_col);
    size_t students_share = report->allocated;
    int** cells = new int*[rows];
    for (int row = 0; row < rows; row++) {
      cells[row] = new int[cols];
      for (int col = 0; col < cols; col++) cells[row][col] = fields[at + 1].bytes[size_t(row) * cols + col] == '1';
    }
    report->allocated = students_share;
    rat = entry<void*()>(library, "mazegrade_create")();
    answer = entry<bool(void*, int**, int, int, int, int)>(library, "mazegrade_solve")(rat, cells, m, n, food_row, food_col);
  }
  fflush_unlocked(stdout);
  report->printed_from = lseek(STDOUT_FILENO, 0, SEEK_CUR);
  report->answer = answer;
  report->answered = true;
  entry<void(void*)>(library, "mazegrade_print")(rat);
  fflush_unlocked(stdout);
  report->finished = true;
  _exit(0);
}

static void reply(int status, const rusage& usage, long limit_ms) {
  static char printed[kMaxPrinted];
  Report seen = *report;
  seen.ending[sizeof seen.ending - 1] = seen.detail[sizeof seen.detail - 1] = 0;
  off_t end = lseek(STDOUT_FILENO, 0, SEEK_END);
  const char* ending = seen.ending[0] ? seen.ending : seen.finished ? "finished" : WIFEXITED(status) ? "exit" : "signal";
  long cpu_ms = (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000 + (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1000;
  // The student's code can write to the report, so only the kernel's word counts for "killed".
  if (!strcmp(ending, "killed") || strchr(ending, ' ')) ending = "signal";
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL) ending = cpu_ms > limit_ms ? "time" : "killed";

  const char* answer = !seen.answered ? "none" : seen.answer ? "yes" : "no";
  char text[32 * kMaxFrames];
  write_number(4);
  write_field(text, snprintf(text, sizeof text, "%s %s %ld %zu %d", answer, ending, cpu_ms, seen.allocated, seen.read_unset_int));
  write_field(seen.detail, strlen(seen.detail));
  ssize_t size = seen.answered ? pread(STDOUT_FILENO, printed, sizeof printed, end - seen.printed_from > kMaxPrinted ? end - kMaxPrinted : seen.printed_from) : 0;
  write_field(printed, size > 0 ? size : 0);
  int length = 0;
  for (int frame = 0; frame < seen.frame_count && frame < kMaxFrames; frame++) {
    length += snprintf(text + length, sizeof text - length, "%zu ", size_t(uintptr_t(seen.frames[frame]) - seen.library_base));
  }
  write_field(text, length);
  fflush_unlocked(replies);
}

// The student's standard streams: output to a file in memory, errors to nowhere, and "y" for every prompt.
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
extern "C" void start_iostreams(void*) __asm__("_ZNSt8ios_base4InitC1Ev") __attribute__((weak));

int main(int, char** arguments) {
  stack_top = uintptr_t(arguments);
  stack_size = uintptr_t(atol(arguments[2])) << 20;
  report = static_cast<Report*>(mmap(nullptr, sizeof(Report), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
  if (report == MAP_FAILED || !heap::reserve(size_t(atol(arguments[1])) << 20)) fail("mmap");
  prepare_signals();
  prepare_streams();
  if (start_iostreams) start_iostreams(report);
  for (;;) {
    Field fields[kMaxFields];
    int count = read_number();
    for (int at = 0; at < count; at++) {
      fields[at].size = read_number();
      fields[at].bytes = static_cast<char*>(calloc(fields[at].size + 1, 1));
      if (fread(fields[at].bytes, 1, fields[at].size, requests) != fields[at].size) _exit(0);
    }
    *report = Report{};
    if (ftruncate(STDOUT_FILENO, 0) || lseek(STDOUT_FILENO, 0, SEEK_SET) || lseek(STDIN_FILENO, 0, SEEK_SET)) _exit(1);
    pid_t child = fork();
    if (child == 0) run_case(fields, count);
    int status;
    rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) < 0) _exit(1);
    long limit_ms = 0;
    sscanf(fields[2].bytes, "%*d %ld", &limit_ms);
    reply(status, usage, limit_ms);
    for (int at = 0; at < count; at++) free(fields[at].bytes);
  }
}

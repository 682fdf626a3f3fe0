// A heap that fills new blocks and knows which bytes are in use. The compiler calls `check` before
// each of the student's reads and writes, so a stray one fails on every run, at a fraction of
// AddressSanitizer's cost.
#pragma once

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "report.h"

namespace heap {

struct Block {
  size_t size;
  size_t size_class;
  Block *next_free;
  size_t padding;
};

struct FreeList {
  Block *oldest;
  Block *newest;
  size_t count;
};

// A freed block is used again only after this many more of its size, or this many bytes, have been
// freed.
const size_t kQuarantineBlocks = 256, kQuarantineBytes = 16 << 20;
const size_t kUnusedStart = 1 << 16;
const size_t kZeroMargin = 64;
const signed char kFreed = -1;

static char *arena;
// For each eight bytes of the arena, how many of them are in use, or kFreed.
static signed char *shadow;
static size_t capacity, limit, top = kUnusedStart, live;
static unsigned char fill;
// Whether a stray read goes on, and finds zeros.
static bool forgives_reads;
// Whether an index far past the end of an array stops the run even so.
static bool stops_far_indices;
static FreeList free_lists[64];

static bool reserve(size_t limit_bytes) {
  limit = limit_bytes;
  capacity = 2 * limit + 2 * kUnusedStart;
  int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
  arena = static_cast<char *>(
      mmap(nullptr, capacity + capacity / 8, PROT_READ | PROT_WRITE, flags, -1, 0));
  shadow = reinterpret_cast<signed char *>(arena + capacity);
  return arena != MAP_FAILED;
}

static size_t offset_of(const void *address) { return uintptr_t(address) - uintptr_t(arena); }

static bool owns(const void *address) { return offset_of(address) < capacity; }

static void *allocate(size_t size) {
  if (size > limit || live + size > limit) stop("memory");
  size_t room = forgives_reads ? size + kZeroMargin : size;
  size_t size_class = room <= 16 ? 4 : 64 - __builtin_clzl(room - 1);
  FreeList &list = free_lists[size_class];
  Block *block = list.oldest;
  if (list.count > kQuarantineBlocks ||
      (list.count > 1 && list.count << size_class > kQuarantineBytes)) {
    list.oldest = block->next_free;
    list.count--;
    memset(shadow + offset_of(block + 1) / 8, 0, (block->size + 7) / 8);
  } else {
    block = reinterpret_cast<Block *>(arena + top);
    top += sizeof(Block) + (size_t(1) << size_class);
    if (top + kUnusedStart > capacity) stop("memory");
  }
  *block = Block{size, size_class, nullptr, 0};
  signed char *states = shadow + offset_of(block + 1) / 8;
  memset(states, 8, size / 8);
  states[size / 8] = size % 8;
  live += size + sizeof(Block);
  report->allocated += size;
  return memset(static_cast<void *>(block + 1), fill, size);
}

static void release(void *address) {
  if (!owns(address)) return;
  Block *block = static_cast<Block *>(address) - 1;
  signed char *states = shadow + offset_of(address) / 8;
  if (offset_of(address) % 16 || states[0] == kFreed || states[-1] != 0 || block->size_class >= 64)
    stop("bad-free");
  memset(states, kFreed, (block->size + 7) / 8);
  live -= block->size + sizeof(Block);
  FreeList &list = free_lists[block->size_class];
  (list.count++ ? list.newest->next_free : list.oldest) = block;
  list.newest = block;
}

static inline void check_byte(size_t offset, const char *access) {
  if (offset >= capacity || shadow[offset / 8] > int(offset % 8)) return;
  if (shadow[offset / 8] == kFreed) stop("freed", access);
  if (!forgives_reads || !strcmp(access, "writes")) stop("range", access);
}

static inline void check(const char *address, size_t size, const char *access) {
  uintptr_t frame = uintptr_t(__builtin_frame_address(0));
  if (frame < lowest_frame) lowest_frame = frame;
  if (size == 0) return;
  check_byte(offset_of(address), access);
  check_byte(offset_of(address) + size - 1, access);
}

// Only evidence for naming a bug: copying a member that is never used reads such a value too.
static inline void note_if_unset(uint32_t value) {
  if (value == 0xbebebebe || value == 0xfefefefe) report->read_unset_int = true;
}

} // namespace heap

void *operator new(size_t size) { return heap::allocate(size); }
void operator delete(void *address) noexcept { heap::release(address); }

// The linker sends the student's own calls of malloc and its family here.
// What the compiler passes to the handler below.
struct BoundsCheck {
  const char *file;
  uint32_t line, column;
  // Its name, such as `'int [250]'`, follows two numbers of 16 bits.
  const char *array_type;
};

// A look at a neighbour just outside the maze is common, and harmless on the student's machine.
static bool is_far_past_the_end(const BoundsCheck *check, uintptr_t index) {
  const char *bracket = strchr(check->array_type + 4, '[');
  long length = bracket ? atol(bracket + 1) : 0;
  return length > 1 && int32_t(index) > length + 1;
}

extern "C" {
void *__wrap_malloc(size_t size) { return heap::allocate(size); }

void *__wrap_calloc(size_t count, size_t size) {
  size_t total;
  if (__builtin_mul_overflow(count, size, &total)) stop("memory");
  return memset(heap::allocate(total), 0, total);
}

void __wrap_free(void *address) { heap::release(address); }

void *__wrap_realloc(void *old, size_t size) {
  if (old && !heap::owns(old)) return realloc(old, size);
  void *grown = heap::allocate(size);
  if (old) {
    size_t old_size = (static_cast<heap::Block *>(old) - 1)->size;
    memcpy(grown, old, old_size < size ? old_size : size);
    heap::release(old);
  }
  return grown;
}

#define CHECK_SIZE(size)                                                                           \
  void __asan_load##size##_noabort(const char *at) {                                               \
    heap::check(at, size, "reads");                                                                \
    if (size == 4) heap::note_if_unset(*reinterpret_cast<const uint32_t *>(at));                   \
  }                                                                                                \
  void __asan_store##size##_noabort(const char *at) { heap::check(at, size, "writes"); }
CHECK_SIZE(1)
CHECK_SIZE(2)
CHECK_SIZE(4)
CHECK_SIZE(8)
CHECK_SIZE(16)

void __asan_loadN_noabort(const char *at, size_t size) { heap::check(at, size, "reads"); }
void __asan_storeN_noabort(const char *at, size_t size) { heap::check(at, size, "writes"); }
void __asan_handle_no_return() {}
void __asan_before_dynamic_init(const char *) {}
void __asan_after_dynamic_init() {}
void __ubsan_handle_out_of_bounds(const BoundsCheck *check, uintptr_t index) {
  heap::note_if_unset(index);
  if (!heap::forgives_reads) stop("fixed-array");
  if (heap::stops_far_indices && is_far_past_the_end(check, index)) stop("fixed-array");
}
void __ubsan_handle_load_invalid_value(void *, void *) { stop("uninitialised"); }
void __ubsan_handle_missing_return(void *) { stop("missing-return"); }
}

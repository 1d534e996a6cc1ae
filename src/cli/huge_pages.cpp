#include "cli/huge_pages.hpp"

#ifdef __linux__
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#endif

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <fstream>

namespace crossway {

#ifdef __GLIBC__
namespace {

constexpr std::size_t kMebibyte = 1 << 20;
constexpr std::size_t kLeastHeap = 256 * kMebibyte;
constexpr std::size_t kMostHeap = 2047 * kMebibyte;  // `mallopt` takes an int.

bool is_limited(int resource) {
  rlimit limit{};
  return getrlimit(resource, &limit) != 0 || limit.rlim_cur != RLIM_INFINITY;
}

/// Address space costs nothing until it is used, unless the system rations it.
std::size_t heap_to_reserve(std::size_t page) {
  constexpr int kNeverOvercommit = 2;
  int policy = 0;
  std::ifstream("/proc/sys/vm/overcommit_memory") >> policy;
  if (policy == kNeverOvercommit || is_limited(RLIMIT_AS) || is_limited(RLIMIT_DATA)) return kLeastHeap;
  return std::clamp(static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * page / 4, kLeastHeap, kMostHeap);
}

}  // namespace
#endif

void prefer_huge_pages() {
#ifdef __GLIBC__
  // The heap grows in large steps. Large tables then lie on it too, where a world reuses what loading has freed.
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  mallopt(M_MMAP_THRESHOLD, 32 * kMebibyte);
  mallopt(M_TOP_PAD, static_cast<int>(heap_to_reserve(page)));
  static auto* const kFirstEnd = static_cast<std::byte*>(sbrk(0));
  void* volatile block = std::malloc(kMebibyte);
  auto* start = kFirstEnd - (reinterpret_cast<std::uintptr_t>(kFirstEnd) % page);
  madvise(start, static_cast<std::size_t>(static_cast<std::byte*>(sbrk(0)) - start), MADV_HUGEPAGE);
  std::free(block);
#endif
}

}  // namespace crossway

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
constexpr std::size_t kMostHeap = 8192 * kMebibyte;
constexpr int kUsualMostMappings = 65536;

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
  return std::clamp(static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * page / 2, kLeastHeap, kMostHeap);
}

}  // namespace
#endif

void prefer_huge_pages() {
#ifdef __GLIBC__
  // The heap is grown once and never shrunk. Large tables then lie on it too, where a world reuses what loading freed.
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  const std::size_t size = heap_to_reserve(page);
  mallopt(M_MMAP_THRESHOLD, 32 * kMebibyte);
  mallopt(M_TOP_PAD, kLeastHeap);
  mallopt(M_TRIM_THRESHOLD, -1);
  mallopt(M_MMAP_MAX, 0);
  auto* start = static_cast<std::byte*>(sbrk(0));
  void* volatile block = std::malloc(size - kLeastHeap + kMebibyte);
  const auto* end = static_cast<std::byte*>(sbrk(0));
  start -= reinterpret_cast<std::uintptr_t>(start) % page;
  madvise(start, static_cast<std::size_t>(end - start), MADV_HUGEPAGE);
  std::free(block);
  mallopt(M_MMAP_MAX, kUsualMostMappings);
#endif
}

}  // namespace crossway

#include "cli/huge_pages.hpp"

#ifdef __linux__
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

#include <cstddef>
#include <cstdint>
#include <cstdlib>

namespace crossway {

void prefer_huge_pages() {
#ifdef __GLIBC__
  constexpr int kMebibyte = 1 << 20;
  // Large tables stay on the heap, which is grown once by address space that costs nothing until it is used.
  mallopt(M_MMAP_THRESHOLD, 32 * kMebibyte);
  mallopt(M_TOP_PAD, 256 * kMebibyte);
  auto* start = static_cast<std::byte*>(sbrk(0));
  void* volatile block = std::malloc(kMebibyte);
  const auto* end = static_cast<std::byte*>(sbrk(0));
  const auto page = static_cast<std::uintptr_t>(sysconf(_SC_PAGESIZE));
  start -= reinterpret_cast<std::uintptr_t>(start) % page;
  madvise(start, static_cast<std::size_t>(end - start), MADV_HUGEPAGE);
  std::free(block);
#endif
}

}  // namespace crossway

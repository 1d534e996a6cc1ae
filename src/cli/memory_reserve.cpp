#include "cli/memory_reserve.hpp"

#include <sys/mman.h>

#include <atomic>
#include <cstddef>
#include <new>

namespace crossway::cli {

void keep_memory_in_reserve() {
  // It is never touched, so it costs only address space.
  static constexpr std::size_t kReserve = std::size_t{64} << 20U;
  static std::atomic<void*> reserve =
      mmap(nullptr, kReserve, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  std::set_new_handler([] {
    if (void* const held = reserve.exchange(MAP_FAILED); held != MAP_FAILED) munmap(held, kReserve);
    throw std::bad_alloc();
  });
}

}  // namespace crossway::cli

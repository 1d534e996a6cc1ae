// A page has no TBB, and a static host cannot allow it shared memory. The run is the same on any number of threads.

#include "core/workers.hpp"

namespace crossway {

struct Workers::Arena {};

Workers::Workers(int /*threads*/) {}
Workers::~Workers() = default;

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): the class is declared for threads too.
void Workers::parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) const {
  for (std::size_t i = 0; i < count; ++i) work(i);
}

}  // namespace crossway

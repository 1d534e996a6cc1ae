// Stands in for TBB under TSan, which cannot see how a library that was built without it hands work over.

#include <exception>
#include <thread>
#include <vector>

#include "core/workers.hpp"

namespace crossway {

struct Workers::Arena {};

Workers::Workers(int threads) : arena_(threads > 1 ? std::make_unique<Arena>() : nullptr) {}
Workers::~Workers() = default;

/// Two threads take alternate items, with nothing to order them, so a race shows whichever happens to run first.
void Workers::parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) const {
  const std::size_t threads = arena_ && count > 1 ? 2 : 1;
  std::vector<std::exception_ptr> failures(threads);
  const auto take_share = [&](std::size_t first) {
    try {
      for (std::size_t i = first; i < count; i += threads) work(i);
    } catch (...) {
      failures[first] = std::current_exception();
    }
  };
  {
    const std::jthread other = threads > 1 ? std::jthread(take_share, 1) : std::jthread();
    take_share(0);
  }
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace crossway

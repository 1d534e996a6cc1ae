#include "core/workers.hpp"

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>

namespace crossway {

struct Workers::Arena {
  tbb::task_arena threads;
};

Workers::Workers(int threads) {
  if (threads < 2) return;
  arena_ = std::make_unique<Arena>();
  arena_->threads.initialize(std::min(threads, tbb::info::default_concurrency()));
}

Workers::~Workers() = default;

void Workers::parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) const {
  if (arena_ && count > 1) {
    arena_->threads.execute([&] { tbb::parallel_for(std::size_t{0}, count, work); });
    return;
  }
  for (std::size_t i = 0; i < count; ++i) work(i);
}

}  // namespace crossway

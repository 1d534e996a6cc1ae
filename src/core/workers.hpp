#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace crossway {

/// A pool of threads. With one thread everything runs on the caller's.
class Workers {
 public:
  explicit Workers(int threads);
  Workers(const Workers&) = delete;
  Workers(Workers&&) = delete;
  Workers& operator=(const Workers&) = delete;
  Workers& operator=(Workers&&) = delete;
  ~Workers();

  /// Calls `work(i)` for every i below `count`, in any order.
  void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) const;

 private:
  struct Arena;
  std::unique_ptr<Arena> arena_;
};

}  // namespace crossway

#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace crossway::serve {

/// A thread that does what it is given, in order. When it is destroyed it ends the errand in hand, and drops the rest.
class Errands {
 public:
  using Errand = std::move_only_function<void()>;

  /// `chore` is done every `interval`, between errands. Neither may throw.
  explicit Errands(Errand chore = {}, std::chrono::milliseconds interval = std::chrono::hours(1));

  // These may be called from any thread.

  void add(Errand errand);
  [[nodiscard]] std::size_t waiting() const;

 private:
  void work(const std::stop_token& stop);

  Errand chore_;
  std::chrono::milliseconds interval_;
  mutable std::mutex mutex_;
  std::condition_variable_any added_;
  std::deque<Errand> errands_;
  std::jthread thread_;  ///< Last, so that it ends first.
};

}  // namespace crossway::serve

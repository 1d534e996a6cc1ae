#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <exception>
#include <mutex>
#include <optional>
#include <span>
#include <thread>
#include <vector>

#include "study/variant.hpp"

namespace crossway::study {

struct Finished {
  std::size_t run = 0;
  Record record;
};

/// Threads that each take the next run of a queue, which leaves the caller free to keep the journal and talk to other
/// ranks. Runs go by their index. Those under way are abandoned when it is destroyed.
class Crew {
 public:
  Crew(std::span<const Run> runs, std::size_t threads);

  void add(std::size_t run);
  /// Takes a run off the queue, for someone else to do.
  std::optional<std::size_t> give_away();
  /// Waits up to `patience` for the first. Throws whatever a run threw.
  std::vector<Finished> collect(std::chrono::milliseconds patience);

 private:
  void work(const std::stop_token& stop);

  std::span<const Run> runs_;
  std::mutex mutex_;
  std::condition_variable_any added_;
  std::condition_variable ended_;
  std::deque<std::size_t> queue_;
  std::vector<Finished> finished_;
  std::exception_ptr failure_;
  std::vector<std::jthread> threads_;  // Last, so that they end first.
};

/// How many threads this process should use: its cores, or its share of them among the ranks on its machine.
int usual_threads();

}  // namespace crossway::study

#include "study/crew.hpp"

#include <sched.h>

#include <algorithm>
#include <utility>

#include "study/ranks.hpp"

namespace crossway::study {

Crew::Crew(std::span<const Run> runs, std::size_t threads) : runs_(runs) {
  threads_.reserve(threads);
  while (threads_.size() < threads) threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
}

void Crew::add(std::size_t run) {
  const std::scoped_lock lock(mutex_);
  queue_.push_back(run);
  added_.notify_one();
}

std::optional<std::size_t> Crew::give_away() {
  const std::scoped_lock lock(mutex_);
  if (queue_.empty()) return std::nullopt;
  const std::size_t run = queue_.front();
  queue_.pop_front();
  return run;
}

std::vector<Finished> Crew::collect(std::chrono::milliseconds patience) {
  std::unique_lock lock(mutex_);
  ended_.wait_for(lock, patience, [&] { return !finished_.empty() || failure_ != nullptr; });
  if (finished_.empty() && failure_ != nullptr) std::rethrow_exception(failure_);
  return std::exchange(finished_, {});
}

void Crew::work(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (added_.wait(lock, stop, [&] { return !queue_.empty(); }) && !stop.stop_requested()) {
    const std::size_t run = queue_.front();
    queue_.pop_front();
    lock.unlock();
    std::optional<Record> record;
    std::exception_ptr failure;
    try {
      record = simulate(runs_[run], stop);
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    if (record) finished_.push_back({run, std::move(*record)});
    if (failure != nullptr) failure_ = failure;
    ended_.notify_one();
  }
}

int usual_threads() {
  int cores = static_cast<int>(std::thread::hardware_concurrency()) / Launch::from_environment().on_this_machine;
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof(allowed), &allowed) == 0) {
    cores = std::min(cores, CPU_COUNT(&allowed));
  }
  return std::max(1, cores);
}

}  // namespace crossway::study

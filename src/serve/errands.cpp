#include "serve/errands.hpp"

#include <utility>

namespace crossway::serve {

Errands::Errands(Errand chore, std::chrono::milliseconds interval)
    : chore_(std::move(chore)), interval_(interval), thread_([this](const std::stop_token& stop) { work(stop); }) {}

void Errands::add(Errand errand) {
  const std::scoped_lock lock(mutex_);
  errands_.push_back(std::move(errand));
  added_.notify_one();
}

std::size_t Errands::waiting() const {
  const std::scoped_lock lock(mutex_);
  return errands_.size();
}

void Errands::work(const std::stop_token& stop) {
  using Clock = std::chrono::steady_clock;
  Clock::time_point chore_due = Clock::now() + interval_;
  while (!stop.stop_requested()) {
    Errand errand;
    if (std::unique_lock lock(mutex_); added_.wait_until(lock, stop, chore_due, [&] { return !errands_.empty(); })) {
      errand = std::move(errands_.front());
      errands_.pop_front();
    }
    if (errand) errand();
    if (Clock::now() < chore_due) continue;
    if (chore_) chore_();
    chore_due = Clock::now() + interval_;
  }
}

}  // namespace crossway::serve

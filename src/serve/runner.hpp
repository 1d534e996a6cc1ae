#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <stop_token>
#include <string>
#include <vector>

#include "serve/protocol.hpp"
#include "world/world.hpp"

namespace crossway::serve {

/// Steps a world in time with the clock on the wall, and publishes frames of it.
class Runner {
 public:
  using Visitor = std::function<void(const World&)>;

  /// `publish` is called on the thread that runs, and must not wait.
  Runner(World world, std::function<void(std::string)> publish);

  /// Returns when asked to stop.
  void run(const std::stop_token& stop);
  /// Before the run: `observer` will see the world with each frame that is published.
  void observe(Visitor observer) { observer_ = std::move(observer); }
  /// Likewise, after every step.
  void record_with(Visitor recorder) { recorder_ = std::move(recorder); }

  // These may be called from any thread.

  void submit(const Order& order);
  /// `visitor` is called between two steps, on the thread that runs.
  void visit(Visitor visitor);

 private:
  using Clock = std::chrono::steady_clock;

  [[nodiscard]] bool running() const { return !controls_.paused && !world_.finished(); }
  [[nodiscard]] Clock::duration step_interval() const;
  std::pair<std::vector<Order>, std::vector<Visitor>> wait_for_work(const std::stop_token& stop);
  void obey(const Order& order);
  void step();
  void step_if_due();
  void publish();

  World world_;
  std::function<void(std::string)> publish_;
  Visitor observer_;
  Visitor recorder_;
  Encoder encoder_;
  Controls controls_;
  Frame frame_;
  Clock::time_point step_due_;
  Clock::time_point frame_due_;

  std::mutex orders_mutex_;
  std::condition_variable_any orders_arrived_;
  std::vector<Order> orders_;
  std::vector<Visitor> visitors_;
};

}  // namespace crossway::serve

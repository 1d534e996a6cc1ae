#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <stop_token>
#include <string>
#include <vector>

#include "serve/protocol.hpp"
#include "serve/seats.hpp"
#include "world/world.hpp"

namespace crossway::serve {

/// Steps a world in time with the clock on the wall, and publishes frames of it. While anyone drives it goes by
/// physics steps, and hears orders before each.
class Runner {
 public:
  using Visitor = std::function<void(const World&)>;

  /// `publish` is called on the thread that runs, and must not wait.
  Runner(World world, std::function<void(std::string)> publish);

  /// Returns when asked to stop, with the world between two ticks.
  void run(const std::stop_token& stop);
  /// Before the run: `observer` will see the world with each frame that is published.
  void observe(Visitor observer) { observer_ = std::move(observer); }
  /// Likewise, after every whole tick.
  void record_with(Visitor recorder) { recorder_ = std::move(recorder); }
  /// Likewise: `listener` will hear of each command that the world is given.
  void on_command(std::function<void(const Command&)> listener) { on_command_ = std::move(listener); }
  /// Likewise: `feed` will have the world before each step, and the run is over only when it gives false.
  void feed_with(std::function<bool(World&)> feed) { feed_ = std::move(feed); }
  /// Likewise: the run goes on from that of another, which is over, at its speed.
  void follow(const Runner& before);
  /// Not during the run.
  [[nodiscard]] const World& world() const { return world_; }

  // These may be called from any thread.

  void submit(const Order& order);
  /// `visitor` is called between two steps, which may be within a tick, on the thread that runs.
  void visit(Visitor visitor);

 private:
  using Clock = std::chrono::steady_clock;
  enum class Stride : std::uint8_t { Substep, Tick };

  [[nodiscard]] bool is_over() const { return feed_ ? feed_ended_ : world_.finished(); }
  [[nodiscard]] bool running() const { return !controls_.paused && !is_over(); }
  [[nodiscard]] Stride stride() const;
  [[nodiscard]] Clock::duration frame_interval() const;
  std::pair<std::vector<Order>, std::vector<Visitor>> wait_for_work(const std::stop_token& stop);
  void obey(const Order& order);
  void obey_seat(Order order);
  void resume();
  void command(const Action& action);
  void advance(Stride stride);
  void step_if_due();
  void publish();

  World world_;
  std::function<void(std::string)> publish_;
  Visitor observer_;
  Visitor recorder_;
  std::function<void(const Command&)> on_command_;
  std::function<bool(World&)> feed_;
  bool feed_ended_ = false;
  Encoder encoder_;
  Controls controls_;
  Seats seats_;
  bool paused_by_player_ = false;
  bool awaited_ = false;  ///< Someone waits for the next step, to get a car or a round: it comes at once, and is short.
  Frame frame_;
  Clock::time_point step_due_;
  Clock::time_point frame_due_;

  std::mutex orders_mutex_;
  std::condition_variable_any orders_arrived_;
  std::vector<Order> orders_;
  std::vector<Visitor> visitors_;
};

}  // namespace crossway::serve

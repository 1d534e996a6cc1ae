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
  struct Wishes {
    std::optional<std::chrono::steady_clock::time_point> next_visit;
    bool awaits_more = false;  ///< Vehicles may yet be asked for, so empty roads do not end the run.
  };
  using Attendant = std::function<Wishes(const Controls& controls, bool is_over)>;

  /// `publish` is called on the thread that runs, and must not wait.
  Runner(World world, std::function<void(std::string)> publish);
  Runner(World world, Encoder encoder, std::function<void(std::string)> publish);

  /// Returns when asked to stop, with the world between two ticks.
  void run(const std::stop_token& stop);
  /// In place of `run`, for a caller that has no thread to give: this once, and then `turn` after submitting anything,
  /// and whenever `next_turn` is due.
  void begin();
  void turn();
  [[nodiscard]] std::optional<std::chrono::steady_clock::time_point> next_turn() const;
  /// Before the run: `observer` will see the world with each frame that is published.
  void observe(Visitor observer) { observer_ = std::move(observer); }
  /// Likewise: `publisher` will make the frames and send them, and the runner will make none.
  void publish_with(Visitor publisher) { publisher_ = std::move(publisher); }
  /// Likewise: `recorder` will see it after every whole tick.
  void record_with(Visitor recorder) { recorder_ = std::move(recorder); }
  /// Likewise: `listener` will hear of each command that the world is given.
  void on_command(std::function<void(const Command&)> listener) { on_command_ = std::move(listener); }
  /// Likewise: `feed` will have the world before each step, and the run is over only when it gives false.
  void feed_with(std::function<bool(World&)> feed) { feed_ = std::move(feed); }
  /// Likewise: `attendant` is called before each step, after `wake`, and when it wishes, whether paused or not.
  void attend_with(Attendant attendant) { attendant_ = std::move(attendant); }
  /// Likewise: the run goes on from that of another, which is over, at its speed.
  void follow(const Runner& before);
  /// Not during the run.
  [[nodiscard]] const World& world() const { return world_; }
  /// On the thread that runs: gives the world a command, stamped with this moment.
  void command(const Action& action);
  /// Likewise: a frame of the world as it is now, as it is sent.
  [[nodiscard]] std::string encode(const Frame& frame) const;

  // These may be called from any thread.

  void submit(const Order& order);
  /// `visitor` is called between two steps, which may be within a tick, on the thread that runs.
  void visit(Visitor visitor);
  void wake();

 private:
  using Clock = std::chrono::steady_clock;
  enum class Stride : std::uint8_t { Substep, Tick };

  [[nodiscard]] bool is_over() const;
  [[nodiscard]] bool running() const { return !controls_.paused && !is_over(); }
  [[nodiscard]] Stride stride() const;
  [[nodiscard]] Clock::duration frame_interval() const;
  void wait_for_work(const std::stop_token& stop);
  std::pair<std::vector<Order>, std::vector<Visitor>> take_work();
  void obey(const Order& order);
  void obey_seat(Order order);
  void resume();
  void attend();
  void advance(Stride stride);
  void step_if_due();
  void publish();

  World world_;
  std::function<void(std::string)> publish_;
  Visitor observer_;
  Visitor publisher_;
  Visitor recorder_;
  std::function<void(const Command&)> on_command_;
  std::function<bool(World&)> feed_;
  bool feed_ended_ = false;
  Attendant attendant_;
  Wishes wishes_;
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
  bool is_woken_ = false;
};

}  // namespace crossway::serve

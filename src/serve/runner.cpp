#include "serve/runner.hpp"

#include <algorithm>
#include <utility>

#include "world/carry.hpp"
#include "world/state.hpp"

namespace crossway::serve {
namespace {

constexpr std::chrono::milliseconds kFrameInterval{30};
/// Short enough that each physics step of 0.02 s gets its frame.
constexpr std::chrono::milliseconds kDrivenFrameInterval{16};
/// With more vehicles and walkers than this, frames cost too much to send more of them for a driver.
constexpr std::size_t kSmallSite = 2000;
/// An engine that falls further behind the clock than this gives the time up, instead of racing to make it good.
constexpr std::chrono::milliseconds kMostLag{250};
constexpr std::size_t kMostOrders = 4096;

/// What drivers and players ask for shows only after a step.
bool shows_at_once(const Order& order) { return order.verb != Order::Verb::Wheel && order.verb != Order::Verb::Play; }

}  // namespace

Runner::Runner(World world, std::function<void(std::string)> publish)
    : world_(std::move(world)),
      publish_(std::move(publish)),
      encoder_(world_.site()),
      controls_{.demand = world_.demand_scale()} {}

Runner::Runner(World world, Encoder encoder, std::function<void(std::string)> publish)
    : world_(std::move(world)),
      publish_(std::move(publish)),
      encoder_(std::move(encoder)),
      controls_{.demand = world_.demand_scale()} {}

void Runner::follow(const Runner& before) {
  // A player's pause ends with the connection.
  controls_.paused = before.controls_.paused && !before.paused_by_player_;
  controls_.speed = before.controls_.speed;
  carry_over(before.world_, world_);
  controls_.demand = world_.demand_scale();
}

void Runner::run(const std::stop_token& stop) {
  begin();
  while (!stop.stop_requested()) {
    wait_for_work(stop);
    turn();
  }
  if (world_.substeps_done() > 0) advance(Stride::Tick);
}

void Runner::begin() {
  step_due_ = Clock::now();
  publish();
  attend();
}

void Runner::turn() {
  const auto [orders, visitors] = take_work();
  for (const Order& order : orders) obey(order);
  for (const Action& action : seats_.release_silent(Clock::now())) command(action);
  if (std::ranges::any_of(orders, shows_at_once)) publish();
  for (const Visitor& visitor : visitors) visitor(world_);
  attend();
  step_if_due();
}

void Runner::submit(const Order& order) {
  const std::scoped_lock lock(orders_mutex_);
  if (orders_.size() < kMostOrders || order.verb == Order::Verb::Gone) orders_.push_back(order);
  orders_arrived_.notify_one();
}

void Runner::visit(Visitor visitor) {
  const std::scoped_lock lock(orders_mutex_);
  if (visitors_.size() < kMostOrders) visitors_.push_back(std::move(visitor));
  orders_arrived_.notify_one();
}

void Runner::wake() {
  const std::scoped_lock lock(orders_mutex_);
  is_woken_ = true;
  orders_arrived_.notify_one();
}

bool Runner::is_over() const {
  if (feed_) return feed_ended_;
  return world_.finished() && (!wishes_.awaits_more || world_.settings().duration.has_value());
}

void Runner::attend() {
  if (!attendant_) return;
  const bool was_over = is_over();
  const bool awaited_more = wishes_.awaits_more;
  wishes_ = attendant_(controls_, was_over);
  if (wishes_.awaits_more == awaited_more || is_over() == was_over) return;
  step_due_ = Clock::now();
  publish();
}

std::optional<Runner::Clock::time_point> Runner::next_turn() const {
  std::optional<Clock::time_point> until = seats_.next_release();
  if (running()) until = std::min(step_due_, until.value_or(step_due_));
  if (wishes_.next_visit) until = std::min(*wishes_.next_visit, until.value_or(*wishes_.next_visit));
  return until;
}

void Runner::wait_for_work(const std::stop_token& stop) {
  std::unique_lock lock(orders_mutex_);
  const auto has_orders = [&] { return is_woken_ || !orders_.empty() || !visitors_.empty(); };
  if (const std::optional<Clock::time_point> until = next_turn()) {
    orders_arrived_.wait_until(lock, stop, *until, has_orders);
  } else {
    orders_arrived_.wait(lock, stop, has_orders);
  }
}

std::pair<std::vector<Order>, std::vector<Runner::Visitor>> Runner::take_work() {
  const std::scoped_lock lock(orders_mutex_);
  is_woken_ = false;
  return {std::exchange(orders_, {}), std::exchange(visitors_, {})};
}

void Runner::obey(const Order& order) {
  switch (order.verb) {
    case Order::Verb::Pause:
      if (!std::exchange(controls_.paused, true)) paused_by_player_ = seats_.plays(order.driver);
      break;
    case Order::Verb::Resume:
      resume();
      break;
    case Order::Verb::Step:
      controls_.paused = true;
      if (!is_over()) advance(Stride::Tick);
      break;
    case Order::Verb::Speed: {
      const Clock::time_point now = Clock::now();
      const auto remaining = std::max(step_due_ - now, Clock::duration{}) * (controls_.speed / order.value);
      step_due_ = now + std::chrono::duration_cast<Clock::duration>(remaining);
      controls_.speed = order.value;
      break;
    }
    case Order::Verb::Demand:
      command(SetDemandScale{order.value});
      break;
    case Order::Verb::Car:
      command(order.control);
      break;
    case Order::Verb::Adjust:
      command(order.adjustment);
      break;
    case Order::Verb::Wheel:
    case Order::Verb::Play:
    case Order::Verb::Gone:
      obey_seat(order);
      break;
    case Order::Verb::TimeOfDay:
    case Order::Verb::Open:
      // These are about how the world is shown, and which.
      break;
  }
}

void Runner::obey_seat(Order order) {
  if (order.wheel.order == TakeWheel::Order::Vehicle) {
    order.wheel.target = whole_serial(order.wheel.target, world_.state().traffic.last_serial);
  }
  const Clock::time_point now = Clock::now();
  const bool was_over = is_over();
  for (const Action& action : seats_.hear(order, now)) command(action);
  if (order.verb == Order::Verb::Gone && paused_by_player_ && !seats_.anyone_plays()) resume();
  const bool begins = order.takes_seat() || order.verb == Order::Verb::Play;
  if (was_over || (begins && stride() == Stride::Tick)) step_due_ = now;
  awaited_ = awaited_ || begins;
}

void Runner::resume() {
  paused_by_player_ = false;
  if (std::exchange(controls_.paused, false)) step_due_ = Clock::now();
}

void Runner::command(const Action& action) {
  const Command stamped{.tick = world_.tick(), .action = action, .substep = world_.substeps_done()};
  world_.submit(stamped);
  if (const auto* demand = std::get_if<SetDemandScale>(&action)) controls_.demand = demand->scale;
  if (on_command_) on_command_(stamped);
}

Runner::Stride Runner::stride() const {
  return awaited_ || world_.is_driven() || world_.substeps_done() > 0 ? Stride::Substep : Stride::Tick;
}

void Runner::advance(Stride stride) {
  awaited_ = false;
  feed_ended_ = feed_ && !feed_(world_);
  if (feed_ended_) return;
  if (stride == Stride::Substep) {
    world_.substep();
  } else {
    world_.step();
  }
  if (recorder_ && world_.substeps_done() == 0) recorder_(world_);
}

void Runner::step_if_due() {
  if (!running() || Clock::now() < step_due_) return;
  const bool was_awaited = awaited_;
  const double before = world_.time();
  advance(stride());
  const std::chrono::duration<double> taken((world_.time() - before) / controls_.speed);
  const Clock::time_point now = Clock::now();
  step_due_ = std::max(step_due_ + std::chrono::duration_cast<Clock::duration>(taken), now - kMostLag);
  if (was_awaited || now >= frame_due_ || step_due_ >= now + frame_interval() || is_over()) publish();
}

Runner::Clock::duration Runner::frame_interval() const {
  const bool is_small = !publisher_ && frame_.bodies.size() + frame_.walkers.size() <= kSmallSite;
  return is_small && world_.is_driven() ? kDrivenFrameInterval : kFrameInterval;
}

std::string Runner::encode(const Frame& frame) const {
  std::vector<CarRecord> records;
  records.reserve(frame.cars.size() + frame.guests.size());
  for (const CarPose& pose : frame.cars) records.push_back(world_.record_of(pose.car));
  for (const GuestPose& guest : frame.guests) records.push_back(world_.record_of(guest.pose.car));
  return encoder_.encode(frame, world_.totals(), controls_, is_over(), records);
}

void Runner::publish() {
  if (observer_) observer_(world_);
  if (publisher_) {
    publisher_(world_);
  } else {
    world_.capture(frame_);
    publish_(encode(frame_));
  }
  frame_due_ = Clock::now() + frame_interval();
}

}  // namespace crossway::serve

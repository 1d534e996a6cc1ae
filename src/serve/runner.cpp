#include "serve/runner.hpp"

#include <algorithm>
#include <utility>

namespace crossway::serve {
namespace {

constexpr std::chrono::milliseconds kFrameInterval{30};
/// An engine that falls further behind the clock than this gives the time up, instead of racing to make it good.
constexpr std::chrono::milliseconds kMostLag{250};
constexpr std::size_t kMostOrders = 4096;

}  // namespace

Runner::Runner(World world, std::function<void(std::string)> publish)
    : world_(std::move(world)),
      publish_(std::move(publish)),
      encoder_(world_.site()),
      controls_{.demand = world_.demand_scale()} {}

void Runner::run(const std::stop_token& stop) {
  step_due_ = Clock::now();
  publish();
  while (!stop.stop_requested()) {
    const auto [orders, visitors] = wait_for_work(stop);
    for (const Order& order : orders) obey(order);
    if (!orders.empty()) publish();
    for (const Visitor& visitor : visitors) visitor(world_);
    step_if_due();
  }
}

void Runner::submit(const Order& order) {
  const std::scoped_lock lock(orders_mutex_);
  if (orders_.size() < kMostOrders) orders_.push_back(order);
  orders_arrived_.notify_one();
}

void Runner::visit(Visitor visitor) {
  const std::scoped_lock lock(orders_mutex_);
  if (visitors_.size() < kMostOrders) visitors_.push_back(std::move(visitor));
  orders_arrived_.notify_one();
}

Runner::Clock::duration Runner::step_interval() const {
  const std::chrono::duration<double> seconds(world_.settings().step / controls_.speed);
  return std::chrono::duration_cast<Clock::duration>(seconds);
}

std::pair<std::vector<Order>, std::vector<Runner::Visitor>> Runner::wait_for_work(const std::stop_token& stop) {
  std::unique_lock lock(orders_mutex_);
  const auto has_orders = [&] { return !orders_.empty() || !visitors_.empty(); };
  if (running()) {
    orders_arrived_.wait_until(lock, stop, step_due_, has_orders);
  } else {
    orders_arrived_.wait(lock, stop, has_orders);
  }
  return {std::exchange(orders_, {}), std::exchange(visitors_, {})};
}

void Runner::obey(const Order& order) {
  switch (order.verb) {
    case Order::Verb::Pause:
      controls_.paused = true;
      break;
    case Order::Verb::Resume:
      if (std::exchange(controls_.paused, false)) step_due_ = Clock::now();
      break;
    case Order::Verb::Step:
      controls_.paused = true;
      if (!world_.finished()) step();
      break;
    case Order::Verb::Speed: {
      const Clock::time_point now = Clock::now();
      const auto remaining = std::max(step_due_ - now, Clock::duration{}) * (controls_.speed / order.value);
      step_due_ = now + std::chrono::duration_cast<Clock::duration>(remaining);
      controls_.speed = order.value;
      break;
    }
    case Order::Verb::Demand:
      controls_.demand = order.value;
      world_.submit({.tick = world_.tick(), .action = SetDemandScale{order.value}});
      break;
    case Order::Verb::Car:
      world_.submit({.tick = world_.tick(), .action = order.control});
      break;
    case Order::Verb::Adjust:
      world_.submit({.tick = world_.tick(), .action = order.adjustment});
      break;
    case Order::Verb::TimeOfDay:
    case Order::Verb::Open:
      // These are about how the world is shown, and which.
      break;
  }
}

void Runner::step() {
  world_.step();
  if (recorder_) recorder_(world_);
}

void Runner::step_if_due() {
  if (!running() || Clock::now() < step_due_) return;
  step();
  const Clock::time_point now = Clock::now();
  step_due_ = std::max(step_due_ + step_interval(), now - kMostLag);
  if (now >= frame_due_ || step_due_ >= now + kFrameInterval || world_.finished()) publish();
}

void Runner::publish() {
  if (observer_) observer_(world_);
  world_.capture(frame_);
  std::vector<CarRecord> records;
  records.reserve(frame_.cars.size());
  for (const CarPose& pose : frame_.cars) records.push_back(world_.record_of(pose.car));
  publish_(encoder_.encode(frame_, world_.totals(), controls_, world_.finished(), records));
  frame_due_ = Clock::now() + kFrameInterval;
}

}  // namespace crossway::serve

#include "serve/seats.hpp"

#include <algorithm>
#include <ranges>

#include "game/state.hpp"

namespace crossway::serve {

std::vector<Action> Seats::hear(const Order& order, Clock::time_point now) {
  if (order.verb == Order::Verb::Play) {
    Play play = order.play;
    play.driver = order.driver;
    return take(play);
  }
  if (order.driver == 0) return {};
  if (order.verb == Order::Verb::Gone) return vacate(order.driver);
  TakeWheel wheel = order.wheel;
  wheel.driver = order.driver;
  return take(wheel, now);
}

std::vector<Action> Seats::take(const TakeWheel& wheel, Clock::time_point now) {
  if (wheel.order == TakeWheel::Order::Steer) {
    releases_.erase(wheel.driver);
    if (wheel.controls.throttle != 0) releases_[wheel.driver] = now + kLongestSilence;
  } else if (wheel.order == TakeWheel::Order::Autopilot && releases_.erase(wheel.driver) > 0) {
    // Nobody will watch this throttle any more, and the car may have no autopilot to take it.
    return {TakeWheel{.driver = wheel.driver, .order = TakeWheel::Order::Steer}, wheel};
  }
  return {wheel};
}

std::vector<Action> Seats::take(const Play& play) {
  if (play.order == Play::Order::Join) {
    if (play.driver == 0) return {};
    players_.insert(play.driver);
  }
  if (play.order == Play::Order::Leave && players_.erase(play.driver) == 0) return {};
  return {play};
}

std::vector<Action> Seats::vacate(std::uint32_t driver) {
  releases_.erase(driver);
  std::vector<Action> actions{TakeWheel{.driver = driver, .order = TakeWheel::Order::Abandon}};
  actions.append_range(take(Play{.driver = driver, .order = Play::Order::Leave}));
  return actions;
}

std::vector<Action> Seats::release_silent(Clock::time_point now) {
  std::vector<Action> actions;
  for (const auto& [driver, due] : releases_) {
    if (due <= now) actions.emplace_back(TakeWheel{.driver = driver, .order = TakeWheel::Order::Release});
  }
  std::erase_if(releases_, [&](const auto& release) { return release.second <= now; });
  return actions;
}

std::optional<Seats::Clock::time_point> Seats::next_release() const {
  if (releases_.empty()) return std::nullopt;
  return std::ranges::min(releases_ | std::views::values);
}

std::uint32_t last_driver_of(const World& world) {
  Frame frame;
  world.capture(frame);
  std::uint32_t last = 0;
  for (const CarPose& car : frame.cars) last = std::max(last, car.driver);
  for (const GuestPose& guest : frame.guests) last = std::max(last, guest.pose.driver);
  for (const game::Player& player : world.game().players) last = std::max(last, player.driver);
  return last;
}

}  // namespace crossway::serve

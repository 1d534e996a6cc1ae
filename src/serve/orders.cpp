#include "serve/orders.hpp"

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>

#include "core/json.hpp"
#include "serve/driving_orders.hpp"
#include "site/physical.hpp"

namespace crossway::serve {
namespace {

using Json = nlohmann::json;
using Verb = Order::Verb;

constexpr double kSlowest = 0.01;
constexpr double kFastest = 1000;
constexpr double kMostFactor = 100;
constexpr double kDay = 86400;

bool is_index(const Json& value) {
  return value.is_number_unsigned() && value.get<std::uint64_t>() <= std::numeric_limits<int>::max();
}

/// Only for the site's own cars: a guest is its driver's, or its game's.
std::optional<Order> for_car(const Json& car, ControlCar::Order order, const Site* site) {
  if (!is_index(car)) return std::nullopt;
  if (site && (!site->physical || car.get<std::size_t>() >= site->physical->cars.size())) return std::nullopt;
  return Order{.verb = Verb::Car, .control = {.car = CarId(car.get<std::size_t>()), .order = order}};
}

std::optional<Order> within(Verb verb, const Json& value, double least, double most) {
  if (!value.is_number() || value.get<double>() < least || value.get<double>() > most) return std::nullopt;
  return Order{.verb = verb, .value = value.get<double>()};
}

std::optional<Order> for_walkers(const Json& value) {
  std::optional<Order> order = within(Verb::Adjust, value, 0, kMostFactor);
  if (order) order->adjustment = SetWalkerScale{order->value};
  return order;
}

std::optional<Order> for_mix(const Json& kind, const Json& value) {
  std::optional<Order> order = within(Verb::Adjust, value, 0, kMostFactor);
  if (!order || !kind.is_string()) return std::nullopt;
  const auto index = std::ranges::find(kKindNames, kind.get<std::string>()) - kKindNames.begin();
  if (index == std::ssize(kKindNames)) return std::nullopt;
  order->adjustment = SetMix{static_cast<Kind>(index), order->value};
  return order;
}

/// The world knows the bounds of each green.
std::optional<Order> for_green(const Json& signal, const Json& phase, const Json& value) {
  std::optional<Order> order = within(Verb::Adjust, value, 0, kDay);
  if (!order || !is_index(signal) || !is_index(phase)) return std::nullopt;
  order->adjustment = SetGreen{SignalId(signal.get<std::size_t>()), phase.get<int>(), order->value};
  return order;
}

}  // namespace

bool Order::takes_seat() const {
  using enum TakeWheel::Order;
  if (verb == Verb::Play) return play.order == Play::Order::Join;
  return verb == Verb::Wheel && (wheel.order == NewCar || wheel.order == Vehicle || wheel.order == Car);
}

bool Order::only_watches() const {
  return verb == Verb::Pause || verb == Verb::Resume || verb == Verb::Step || verb == Verb::Speed ||
         verb == Verb::TimeOfDay;
}

std::optional<Order> parse_order(std::string_view text, const Site* site) {
  auto message = parse_json<Json>(text);
  if (!message.is_object() || !message["command"].is_string()) return std::nullopt;
  const auto command = message["command"].get<std::string>();
  const Json& value = message["value"];
  if (command == "pause") return Order{.verb = Verb::Pause};
  if (command == "resume") return Order{.verb = Verb::Resume};
  if (command == "step") return Order{.verb = Verb::Step};
  if (command == "speed") return within(Verb::Speed, value, kSlowest, kFastest);
  if (command == "demand") return within(Verb::Demand, value, 0, kMostFactor);
  if (command == "timeOfDay") return within(Verb::TimeOfDay, value, 0, kDay);
  if (command == "walkers") return for_walkers(value);
  if (command == "mix") return for_mix(message["kind"], value);
  if (command == "green") return for_green(message["signal"], message["phase"], value);
  if (command == "reset") return for_car(message["car"], ControlCar::Order::Reset, site);
  if (command == "levelling" && value.is_boolean()) {
    return for_car(message["car"], value.get<bool>() ? ControlCar::Order::LevellingOn : ControlCar::Order::LevellingOff,
                   site);
  }
  if (command == "open" && message["scenario"].is_string()) {
    return Order{.verb = Verb::Open, .scenario = message["scenario"].get<std::string>()};
  }
  return site ? parse_driving(command, message, *site) : std::nullopt;
}

}  // namespace crossway::serve

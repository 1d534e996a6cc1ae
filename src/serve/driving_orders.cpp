#include "serve/driving_orders.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "core/garage.hpp"
#include "serve/protocol.hpp"

namespace crossway::serve {
namespace {

using Json = nlohmann::json;

/// Metres from the origin: beyond any site.
constexpr double kFarthest = 1e7;
constexpr std::uint32_t kHighestCar = 0xffff;
/// In the order of their enum.
constexpr std::array<std::string_view, 4> kPlayOrders{"join", "leave", "start", "stop"};

/// Reads the members of a message. One that is missing leaves its value alone, and one that is unfit spoils the
/// message.
class Members {
 public:
  explicit Members(const Json& message) : message_(&message) {}

  void number(const char* key, double& value, double least, double most) {
    if (const Json* found = find(key, [&](const Json& each) { return is_within(each, least, most); })) {
      value = found->get<double>();
    }
  }

  template <class Whole>
  void whole(const char* key, Whole& value, Whole most) {
    const auto fits = [&](const Json& each) { return each.is_number_unsigned() && is_within(each, 0, most); };
    if (const Json* found = find(key, fits)) value = found->get<Whole>();
  }

  void flag(const char* key, bool& value) {
    if (const Json* found = find(key, [](const Json& each) { return each.is_boolean(); })) value = found->get<bool>();
  }

  void point(const char* key, Vec2& value) {
    const auto fits = [](const Json& each) {
      return each.is_array() && each.size() == 2 &&
             std::ranges::all_of(each, [](const Json& part) { return is_within(part, -kFarthest, kFarthest); });
    };
    if (const Json* found = find(key, fits)) value = {found->front().get<double>(), found->back().get<double>()};
  }

  void name(const char* key, std::string& value, const auto& is_known) {
    const auto fits = [&](const Json& each) { return each.is_string() && is_known(each.get<std::string>()); };
    if (const Json* found = find(key, fits)) value = found->template get<std::string>();
  }

  template <class Choice>
  void choice(const char* key, Choice& value, std::span<const std::string_view> words) {
    std::string word;
    name(key, word, [&](std::string_view each) { return std::ranges::contains(words, each); });
    if (!word.empty()) value = static_cast<Choice>(std::ranges::find(words, word) - words.begin());
  }

  [[nodiscard]] std::optional<Order> if_sound(const Order& order) const {
    return sound_ ? std::optional(order) : std::nullopt;
  }

 private:
  static bool is_within(const Json& value, double least, double most) {
    return value.is_number() && value.get<double>() >= least && value.get<double>() <= most;
  }

  template <class Fits>
  const Json* find(const char* key, const Fits& fits) {
    const auto found = message_->find(key);
    if (found == message_->end()) return nullptr;
    sound_ = sound_ && fits(*found);
    return sound_ ? &*found : nullptr;
  }

  const Json* message_;
  bool sound_ = true;
};

Order at_the_wheel(TakeWheel::Order order) { return {.verb = Order::Verb::Wheel, .wheel = {.order = order}}; }

std::optional<Order> for_drive(const Json& message, const Site& site) {
  if (message.contains("vehicle") && message.contains("car")) return std::nullopt;
  Order order = at_the_wheel(TakeWheel::Order::NewCar);
  if (message.contains("vehicle")) order.wheel.order = TakeWheel::Order::Vehicle;
  if (message.contains("car")) order.wheel.order = TakeWheel::Order::Car;
  Members members(message);
  members.whole("vehicle", order.wheel.target, kSerialMask);
  members.whole("car", order.wheel.target, kHighestCar);
  members.point("near", order.wheel.near);
  members.name("model", order.wheel.model,
               [&](std::string_view name) { return site.garage && site.garage->find(name).has_value(); });
  return members.if_sound(order);
}

std::optional<Order> for_steer(const Json& message) {
  Order order = at_the_wheel(TakeWheel::Order::Steer);
  CarControls& controls = order.wheel.controls;
  Members members(message);
  members.number("steer", controls.steer, -1, 1);
  members.number("throttle", controls.throttle, -1, 1);
  members.number("brake", controls.brake, 0, 1);
  members.flag("handbrake", controls.handbrake);
  return members.if_sound(order);
}

std::optional<Order> for_play(const Json& message, const GameRules& rules) {
  if (!message.contains("order")) return std::nullopt;
  Order order{.verb = Order::Verb::Play,
              .play = {.opponents = rules.opponents, .difficulty = rules.difficulty, .seconds = rules.round_seconds}};
  Play& play = order.play;
  Members members(message);
  members.choice("order", play.order, kPlayOrders);
  members.name("model", play.model, [&](std::string_view name) { return std::ranges::contains(rules.cars, name); });
  members.whole("opponents", play.opponents, kMostOpponents);
  members.choice("difficulty", play.difficulty, kDifficultyNames);
  members.number("seconds", play.seconds, kShortestRound, kLongestRound);
  return members.if_sound(order);
}

}  // namespace

std::optional<Order> parse_driving(std::string_view command, const Json& message, const Site& site) {
  if (command == "drive") return for_drive(message, site);
  if (command == "steer") return for_steer(message);
  if (command == "autopilot") return at_the_wheel(TakeWheel::Order::Autopilot);
  if (command == "recover") return at_the_wheel(TakeWheel::Order::Reset);
  if (command == "leave") return at_the_wheel(TakeWheel::Order::Leave);
  if (command == "play" && site.game) return for_play(message, *site.game);
  return std::nullopt;
}

}  // namespace crossway::serve

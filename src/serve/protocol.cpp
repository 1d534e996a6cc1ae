#include "serve/protocol.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>
#include <numbers>

#include "scenery/bytes.hpp"
#include "scenery/scenery.hpp"

namespace crossway::serve {
namespace {

using Json = nlohmann::json;

constexpr double kSlowest = 0.01;
constexpr double kFastest = 1000;
constexpr double kMostDemand = 100;

constexpr std::uint32_t kSerialMask = 0xff'ffff;
constexpr std::uint32_t kBrakingBit = 1U << 24U;
constexpr double kHeadingUnit = std::numbers::pi / 32768;
constexpr double kSpeedUnit = 0.25;
constexpr double kSlopeUnit = 1.0 / 256;

/// Appends the nearest value that the type can hold.
template <class Whole>
void append_rounded(std::string& bytes, double value) {
  using Limits = std::numeric_limits<Whole>;
  append_bytes(bytes, static_cast<Whole>(std::lround(std::clamp<double>(value, Limits::min(), Limits::max()))));
}

std::optional<Order> within(Order::Verb verb, const Json& value, double least, double most) {
  if (!value.is_number() || value.get<double>() < least || value.get<double>() > most) return std::nullopt;
  return Order{.verb = verb, .value = value.get<double>()};
}

}  // namespace

std::optional<Order> parse_order(std::string_view text) {
  Json message = Json::parse(text, nullptr, false);
  if (!message.is_object()) return std::nullopt;
  const Json command = message["command"];
  if (command == "pause") return Order{.verb = Order::Verb::Pause};
  if (command == "resume") return Order{.verb = Order::Verb::Resume};
  if (command == "step") return Order{.verb = Order::Verb::Step};
  if (command == "speed") return within(Order::Verb::Speed, message["value"], kSlowest, kFastest);
  if (command == "demand") return within(Order::Verb::Demand, message["value"], 0, kMostDemand);
  return std::nullopt;
}

Encoder::Encoder(const Site& site) {
  const auto [low, high] = scenery::bounds_of(site);
  lowest_ = low.z;
  height_unit_ = std::max(1.0, high.z - low.z) / std::numeric_limits<std::uint16_t>::max();
}

std::string Encoder::describe(const World& world) const {
  const Site& site = world.site();
  Json types = Json::array();
  for (const VehicleType& type : site.types) {
    types.push_back(
        {{"kind", name_of(type.kind)}, {"length", type.length}, {"width", type.width}, {"height", type.height}});
  }
  Json groups = Json::array();
  for (const SignalPlan& plan : site.signals) groups.push_back(plan.stages.empty() ? 0 : plan.stages[0].aspects.size());
  const Json description{
      {"name", site.name},     {"step", world.settings().step}, {"clockStart", world.settings().clock_start},
      {"lowest", lowest_},     {"heightUnit", height_unit_},    {"types", types},
      {"signalGroups", groups}};
  // A name taken from a file's need not be UTF-8.
  return description.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string Encoder::encode(const Frame& frame, const Totals& totals, const Controls& controls, bool finished) const {
  std::string bytes;
  append_bytes(bytes, frame.time);
  append_bytes(bytes, static_cast<float>(controls.speed));
  append_bytes(bytes, static_cast<float>(controls.demand));
  append_bytes(bytes, (controls.paused ? 1U : 0U) | (finished ? 2U : 0U));
  for (const std::uint64_t count : {totals.waiting_to_enter, totals.arrived, totals.removed}) {
    append_bytes(bytes, static_cast<std::uint32_t>(count));
  }
  append_bytes(bytes, static_cast<std::uint32_t>(frame.bodies.size()));
  for (const Body& body : frame.bodies) append_body(bytes, body);
  for (const std::vector<Aspect>& groups : frame.aspects) {
    for (const Aspect aspect : groups) append_bytes(bytes, std::to_underlying(aspect));
  }
  return bytes;
}

void Encoder::append_body(std::string& bytes, const Body& body) const {
  append_bytes(bytes, (body.serial & kSerialMask) | (body.braking ? kBrakingBit : 0U));
  append_bytes(bytes, static_cast<float>(body.centre.x));
  append_bytes(bytes, static_cast<float>(body.centre.y));
  append_rounded<std::uint16_t>(bytes, (body.centre.z - lowest_) / height_unit_);
  append_rounded<std::int16_t>(bytes, std::atan2(body.facing.y, body.facing.x) / kHeadingUnit);
  append_rounded<std::uint16_t>(bytes, body.type.index);
  append_rounded<std::uint8_t>(bytes, body.speed / kSpeedUnit);
  append_rounded<std::int8_t>(bytes, body.slope / kSlopeUnit);
}

}  // namespace crossway::serve

#include "serve/protocol.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>
#include <numbers>

#include "core/json.hpp"
#include "scenery/bytes.hpp"
#include "scenery/footways.hpp"
#include "scenery/scenery.hpp"
#include "scenery/tiles.hpp"
#include "serve/assets.hpp"
#include "serve/game_news.hpp"
#include "serve/place_names.hpp"
#include "serve/rigid_bodies.hpp"
#include "serve/rounding.hpp"
#include "world/inspect/intersections.hpp"
#include "world/lookout.hpp"
#include "world/state.hpp"

namespace crossway::serve {
namespace {

using Json = nlohmann::json;

constexpr std::size_t kFlagsOffset = 16;
constexpr std::size_t kFrameHeaderBytes = 36;
constexpr std::size_t kBodyBytes = 20;
constexpr unsigned kPartialBit = 4;

constexpr std::uint32_t kBrakingBit = 1U << 24U;
constexpr unsigned kIndicatorShift = 25;
constexpr double kHeadingUnit = std::numbers::pi / 32768;
constexpr double kSpeedUnit = 0.25;
constexpr double kSlopeUnit = 1.0 / 256;

constexpr std::uint32_t kWaitingBit = 1U << 24U;
constexpr std::uint32_t kPavedBit = 1U << 25U;
constexpr double kWalkerHeadingUnit = std::numbers::pi / 128;
constexpr double kWalkerSpeedUnit = 0.02;
constexpr std::uint16_t kAdvanceBit = 1U << 15U;
constexpr double kLongestCountdown = 999;

/// Rounded up, so that a count ends on 1. The slack is for the sums of steps, which are not exact.
std::uint16_t whole_seconds(double countdown) {
  return countdown > 0 ? static_cast<std::uint16_t>(std::clamp(std::ceil(countdown - 1e-3), 1.0, kLongestCountdown))
                       : 0;
}

bool has_rigid_bodies(const Frame& frame) {
  return !frame.cars.empty() || !frame.props.empty() || !frame.guests.empty();
}

bool needs_tail(const Frame& frame) {
  const auto counts = [](const std::vector<float>& groups) { return std::ranges::any_of(groups, whole_seconds); };
  const auto advances = [](const std::vector<Aspect>& groups) {
    return std::ranges::contains(groups, Aspect::Advance);
  };
  return has_rigid_bodies(frame) || !frame.walkers.empty() || std::ranges::any_of(frame.countdowns, counts) ||
         std::ranges::any_of(frame.aspects, advances);
}

Json describe_junctions(const Site& site) {
  Json junctions = Json::array();
  for (const Intersection& each : Intersections(site).all) {
    junctions.push_back({{"name", each.name},
                         {"label", junction_label(site, each.name)},
                         {"centre", {each.centre.x, each.centre.y, each.centre.z}},
                         {"radius", each.radius},
                         {"hasSignal", static_cast<bool>(each.signal)}});
  }
  return junctions;
}

}  // namespace

Encoder::Encoder(const Site& site) : Encoder(site, scenery::bounds_of(site)) {
  if (!footing_ && !scenery::needs_tiles(site)) footing_ = std::make_shared<const scenery::Footing>(site);
}

Encoder::Encoder(const Site& site, const scenery::Bounds& bounds) : garage_(garage_of(site)) {
  if (!site.walkways.empty()) footing_ = std::make_shared<const scenery::Footing>(site);
  const auto [low, high] = bounds;
  lowest_ = low.z;
  height_unit_ = std::max(1.0, high.z - low.z) / std::numeric_limits<std::uint16_t>::max();
}

std::string Encoder::describe(const World& world, std::string_view showing, bool read_only) const {
  const Site& site = world.site();
  Json types = Json::array();
  for (const VehicleType& type : site.types) {
    types.push_back({{"kind", name_of(is_rider(type.kind) ? Kind::Bike : type.kind)},
                     {"model", name_of(type.kind)},
                     {"length", type.length},
                     {"width", type.width},
                     {"height", type.height}});
  }
  Json groups = Json::array();
  for (const SignalId signal : site.signals.ids()) groups.push_back(world.state().signals.aspects(signal).size());
  Json description{{"name", site.name},
                   {"step", world.settings().step},
                   {"clockStart", world.settings().clock_start},
                   {"lowest", lowest_},
                   {"heightUnit", height_unit_},
                   {"types", types},
                   {"signalGroups", groups},
                   {"pavingHeight", scenery::Footing::kPavingHeight},
                   {"showing", showing},
                   {"drivingSide", site.driving_side == DrivingSide::Left ? "left" : "right"},
                   {"junctions", describe_junctions(site)},
                   {"hasRoads", !site.links.empty()},
                   {"hasWalkers", !site.walker_groups.empty()},
                   {"readOnly", read_only},
                   {"carModels", describe_car_models(site)},
                   {"garage", Json::array()}};
  if (!read_only) {
    for (const auto& [name, index] : garage_) description["garage"].push_back(index);
  }
  if (site.game) description["game"] = describe_game(site);
  if (site.physical) description.update(describe_rigid_bodies(*site.physical));
  description.update(describe_assets(site));
  return json_text(description);
}

std::string Encoder::encode(const Frame& frame, const Totals& totals, const Controls& controls, bool finished) const {
  return encode(frame, totals, controls, finished, {});
}

std::string Encoder::encode(const Frame& frame, const Totals& totals, const Controls& controls, bool finished,
                            std::span<const CarRecord> records) const {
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
    for (const Aspect aspect : groups)
      append_bytes(bytes, std::to_underlying(aspect == Aspect::Advance ? Aspect::Red : aspect));
  }
  if (needs_tail(frame)) append_tail(bytes, frame);
  if (has_rigid_bodies(frame)) append_rigid_bodies(bytes, frame, records, garage_);
  return bytes;
}

void Encoder::append_body(std::string& bytes, const Body& body) const {
  append_bytes(bytes, (body.serial & kSerialMask) | (body.braking ? kBrakingBit : 0U) |
                          (std::uint32_t{std::to_underlying(body.indicator)} << kIndicatorShift));
  append_bytes(bytes, static_cast<float>(body.centre.x));
  append_bytes(bytes, static_cast<float>(body.centre.y));
  append_rounded<std::uint16_t>(bytes, (body.centre.z - lowest_) / height_unit_);
  append_rounded<std::int16_t>(bytes, std::atan2(body.facing.y, body.facing.x) / kHeadingUnit);
  append_rounded<std::uint16_t>(bytes, body.type.index);
  append_rounded<std::uint8_t>(bytes, body.speed / kSpeedUnit);
  append_rounded<std::int8_t>(bytes, body.slope / kSlopeUnit);
}

void Encoder::append_tail(std::string& bytes, const Frame& frame) const {
  for (const SignalId signal : frame.aspects.ids()) {
    const std::vector<Aspect>& aspects = frame.aspects[signal];
    for (std::size_t group = 0; group < aspects.size(); ++group) {
      const bool counted = signal.index < frame.countdowns.size() && group < frame.countdowns[signal].size();
      const std::uint16_t seconds = counted ? whole_seconds(frame.countdowns[signal][group]) : 0;
      append_bytes(bytes, static_cast<std::uint16_t>(seconds | (aspects[group] == Aspect::Advance ? kAdvanceBit : 0U)));
    }
  }
  append_bytes(bytes, static_cast<std::uint32_t>(frame.walkers.size()));
  for (const Figure& walker : frame.walkers) append_walker(bytes, walker);
}

void Encoder::append_walker(std::string& bytes, const Figure& walker) const {
  append_bytes(bytes, (walker.serial & kSerialMask) | (walker.waiting ? kWaitingBit : 0U) |
                          (footing_ && footing_->is_paved(walker.centre) ? kPavedBit : 0U));
  append_bytes(bytes, static_cast<float>(walker.centre.x));
  append_bytes(bytes, static_cast<float>(walker.centre.y));
  append_rounded<std::uint16_t>(bytes, (walker.centre.z - lowest_) / height_unit_);
  append_rounded<std::int8_t>(bytes, std::atan2(walker.facing.y, walker.facing.x) / kWalkerHeadingUnit);
  append_rounded<std::uint8_t>(bytes, walker.speed / kWalkerSpeedUnit);
}

void mark_as_partial(std::string& bytes, std::uint32_t camera, const Glimpse& glimpse) {
  std::string part;
  append_bytes(part, camera);
  for (const std::size_t count : {glimpse.vehicles, glimpse.walkers, glimpse.signals.size()})
    append_bytes(part, static_cast<std::uint32_t>(count));
  for (const SignalId signal : glimpse.signals) append_bytes(part, signal.index);
  bytes[kFlagsOffset] = static_cast<char>(static_cast<unsigned char>(bytes[kFlagsOffset]) | kPartialBit);
  bytes.insert(kFrameHeaderBytes + (kBodyBytes * glimpse.frame.bodies.size()), part);
}

}  // namespace crossway::serve

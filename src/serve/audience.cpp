#include "serve/audience.hpp"

#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>
#include <utility>
#include <vector>

#include "core/json.hpp"
#include "serve/protocol.hpp"
#include "world/state.hpp"

namespace crossway::serve {
namespace {

constexpr std::size_t kMostGroundCorners = 128;
constexpr double kFurthestCamera = 1e8;

std::optional<Vec2> ground_point_in(const nlohmann::json& point) {
  if (!point.is_array() || point.size() != 2 || !point[0].is_number() || !point[1].is_number()) return std::nullopt;
  const Vec2 place{point[0].get<double>(), point[1].get<double>()};
  return norm(place) <= kFurthestCamera ? std::optional(place) : std::nullopt;
}

/// Zero if it is left out.
std::optional<std::uint32_t> whole_number_in(const nlohmann::json& number) {
  if (number.is_null()) return 0;
  if (!number.is_number_unsigned() || number.get<std::uint64_t>() > std::numeric_limits<std::uint32_t>::max())
    return std::nullopt;
  return number.get<std::uint32_t>();
}

}  // namespace

std::optional<CameraReport> parse_camera(std::string_view text) {
  auto message = parse_json<nlohmann::json>(text);
  if (!message.is_object() || !message["camera"].is_object()) return std::nullopt;
  nlohmann::json& camera = message["camera"];
  const auto id = whole_number_in(camera["id"]);
  const auto vehicle = whole_number_in(camera["vehicle"]);
  const auto walker = whole_number_in(camera["walker"]);
  const std::optional<Vec2> eye = ground_point_in(camera["eye"]);
  const nlohmann::json& ground = camera["ground"];
  if (!id || !vehicle || !walker || !eye || !ground.is_array() || ground.size() > kMostGroundCorners)
    return std::nullopt;
  CameraReport report{.id = *id, .outlook = {.eye = *eye, .vehicle = *vehicle, .walker = *walker}};
  for (const nlohmann::json& each : ground) {
    const std::optional<Vec2> corner = ground_point_in(each);
    if (!corner) return std::nullopt;
    report.outlook.ground.push_back(*corner);
  }
  return report;
}

Audience::Audience(const Site& site, Encode encode, Send send)
    : lookout_(site), encode_(std::move(encode)), send_(std::move(send)) {}

void Audience::seat(ClientId client, std::optional<CameraReport> camera) {
  const std::scoped_lock lock(mutex_);
  Spectator& spectator = spectators_[client];
  spectator.camera = std::move(camera);
  spectator.has_changed = true;
}

void Audience::forget(ClientId client) {
  const std::scoped_lock lock(mutex_);
  spectators_.erase(client);
}

void Audience::show_all(const World& world) { show(world, true); }
void Audience::show_changed(const World& world) { show(world, false); }

void Audience::show(const World& world, bool to_all) {
  std::vector<std::pair<ClientId, Spectator>> due;
  {
    const std::scoped_lock lock(mutex_);
    for (auto& [client, spectator] : spectators_) {
      if (std::exchange(spectator.has_changed, false) || to_all) due.emplace_back(client, spectator);
    }
  }
  std::shared_ptr<const std::string> whole;
  for (const auto& [client, spectator] : due) {
    if (spectator.camera) {
      send_(client, std::make_shared<const std::string>(frame_for(world, *spectator.camera, *spectator.glimpse)));
      continue;
    }
    if (!whole) {
      world.capture(spectator.glimpse->frame);
      whole = std::make_shared<const std::string>(encode_(spectator.glimpse->frame));
    }
    send_(client, whole);
  }
}

std::string Audience::frame_for(const World& world, const CameraReport& camera, Glimpse& glimpse) const {
  const WalkerTotals& walkers = world.walker_totals();
  Outlook outlook = camera.outlook;
  if (outlook.vehicle != 0) outlook.vehicle = whole_serial(outlook.vehicle, world.state().traffic.last_serial);
  if (outlook.walker != 0)
    outlook.walker = whole_serial(outlook.walker, static_cast<std::uint32_t>(walkers.walking + walkers.arrived));
  lookout_.capture(world, outlook, glimpse);
  std::string bytes = encode_(glimpse.frame);
  mark_as_partial(bytes, camera.id, glimpse);
  return bytes;
}

}  // namespace crossway::serve

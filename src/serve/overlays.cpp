#include "serve/overlays.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>
#include <ranges>
#include <utility>

#include "serve/overlays/drawings.hpp"
#include "serve/overlays/probes.hpp"

namespace crossway::serve {
namespace {

using Json = nlohmann::json;

constexpr std::array<std::pair<std::string_view, Drawing (*)(const Site&)>, 7> kDrawings{{
    {"lanes", draw_lanes},
    {"waypoints", draw_waypoints},
    {"stopZones", draw_stop_zones},
    {"detectors", draw_detectors},
    {"conflicts", draw_conflicts},
    {"colliders", draw_fixed_colliders},
    {"bodies", draw_moving_colliders},
}};

bool wants(const Json& question, const char* name) {
  const auto wanted = question.find("wanted");
  return wanted != question.end() && wanted->is_array() &&
         std::find(wanted->begin(), wanted->end(), name) != wanted->end();
}

/// The origin, unless the question gives a point.
Vec2 point_in(const Json& question) {
  const auto near = question.find("near");
  if (near == question.end() || !near->is_array() || near->size() < 2) return {};
  if (!(*near)[0].is_number() || !(*near)[1].is_number()) return {};
  return {(*near)[0].get<double>(), (*near)[1].get<double>()};
}

/// Those on the lanes that the question lists, or else all.
std::vector<Detector> detectors_in(const Site& site, const Json& question) {
  const auto lanes = question.find("lanes");
  if (lanes == question.end() || !lanes->is_array()) return detectors_of(site);
  std::vector<Detector> detectors;
  for (const Json& lane : *lanes) {
    if (!lane.is_number_unsigned() || lane.get<std::uint64_t>() >= site.tracks.size()) continue;
    if (const auto detector = detector_on(site, TrackId(lane.get<std::size_t>()))) detectors.push_back(*detector);
  }
  return detectors;
}

std::vector<double> flattened(const std::vector<physics::SensorRay>& rays) {
  std::vector<double> numbers;
  for (const auto& [from, to, hit] : rays) {
    for (const double metres : {from.x, from.y, from.z, to.x, to.y, to.z}) {
      numbers.push_back(std::round(metres * 100) / 100);
    }
    numbers.push_back(hit ? 1 : 0);
  }
  return numbers;
}

}  // namespace

std::optional<std::string> draw_overlay(const Site& site, std::string_view name) {
  for (const auto& [known, draw] : kDrawings) {
    if (known == name) return draw(site).to_bytes();
  }
  return std::nullopt;
}

std::vector<std::string_view> overlay_names() { return {std::from_range, kDrawings | std::views::keys}; }

Json describe_probes(const World& world, const Json& question) {
  Json probes{{"time", world.time()}};
  if (wants(question, "detectors")) probes["detectors"] = read_detectors(world, detectors_in(world.site(), question));
  if (wants(question, "sensors")) probes["sensors"] = flattened(rays_near(world, point_in(question)));
  return probes;
}

}  // namespace crossway::serve

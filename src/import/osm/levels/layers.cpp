// A map gives no heights, only what passes over what. Roads start on the ground. Tunnels then go as little down, and
// after them bridges as little up, as headroom and the slopes of ramps demand.

#include <algorithm>
#include <cmath>
#include <ranges>

#include "import/osm/levels/passes.hpp"

namespace crossway::osm {
namespace {

using Kind = Heights::Kind;

constexpr double kRampGrade = 0.08;
constexpr double kTunnelGrade = 0.1;
constexpr double kSteepestGrade = 0.15;
/// On a terrain, a road this high spans the land, where a lower one would be banked up.
constexpr double kSpanHeight = 1;
constexpr double kSlight = 0.005;

Heights slopes_of(const Stations& stations) {
  Heights heights(stations.places());
  for (const Line& line : stations.lines()) {
    const double grade = line.layer.is_tunnel ? kTunnelGrade : kRampGrade;
    for (const auto& [from, to] : stations.on(line) | std::views::pairwise) {
      const double run = std::max(0.0, std::min(to.along, line.sloping.to) - std::max(from.along, line.sloping.from));
      heights.join(from.place, to.place, grade * run, kSteepestGrade * run);
    }
  }
  return heights;
}

/// `height` at the places that only such roads touch, and zero at the others.
std::vector<double> within(const Stations& stations, bool Layer::* kind, double height) {
  std::vector<double> heights(stations.places(), height);
  for (std::size_t i = 0; i < stations.size(); ++i) {
    if (!(stations.line_of(i).layer.*kind)) heights[stations[i].place] = 0;
  }
  return heights;
}

/// A tunnel goes underground even with nothing over it, if it is long enough to hold its own ramps.
std::vector<double> dived(const Stations& stations, const Heights& heights, const std::vector<double>& clearances) {
  std::vector<double> depths = heights.raised(within(stations, &Layer::is_tunnel, -kHeadroom), Kind::Slope);
  for (auto [depth, clearance] : std::views::zip(depths, clearances)) {
    depth = depth < kSlight - kHeadroom || clearance < 0 ? -kHeadroom : 0;
  }
  return heights.lowered(std::move(depths), Kind::Under);
}

/// A bridge does not sag between two things that it crosses.
void fill_dips(std::span<const Station> bridge, std::vector<double>& z) {
  std::vector<double> ahead(bridge.size() + 1, -kForever);
  for (std::size_t i = bridge.size(); i > 0; --i) ahead[i - 1] = std::max(ahead[i], z[bridge[i - 1].place]);
  double behind = -kForever;
  for (std::size_t i = 0; i < bridge.size(); ++i) {
    behind = std::max(behind, z[bridge[i].place]);
    z[bridge[i].place] = std::min(behind, ahead[i]);
  }
}

std::vector<double> solve(const Stations& stations, const Heights& heights, const Import& import) {
  const std::vector<double> clearances = clearances_of_paths(stations, import);
  std::vector<double> z = dived(stations, heights, clearances);
  const double span = import.options.elevation.empty() ? 0 : kSpanHeight;
  const std::vector<double> spans = heights.lowered(within(stations, &Layer::is_bridge, span), Kind::Slope);
  for (std::size_t i = 0; i < z.size(); ++i) {
    if (z[i] == 0) z[i] = spans[i];
    if (clearances[i] > 0) z[i] = clearances[i];
  }
  z = heights.raised(std::move(z), Kind::Over);
  for (const Line& line : stations.lines()) {
    if (line.layer.is_bridge) fill_dips(stations.on(line), z);
  }
  z = heights.raised(std::move(z), Kind::Over);
  for (double& height : z) {
    if (std::abs(height) < kSlight) height = 0;
  }
  return z;
}

/// Its own points, and one wherever its slope changes.
std::vector<Vec3> via_of(std::span<const Station> road, const std::vector<double>& z) {
  std::vector<Vec3> via;
  const Station* kept = &road.front();
  for (const auto& [station, next] : road.subspan(1) | std::views::pairwise) {
    const double share = (station.along - kept->along) / std::max(next.along - kept->along, kSlight);
    const bool bends = std::abs(std::lerp(z[kept->place], z[next.place], share) - z[station.place]) > kSlight;
    if (station.is_via || (bends && !station.in_junction)) via.push_back(at_height(station.at, z[station.place]));
    if (station.is_via || station.in_junction || bends) kept = &station;
  }
  return via;
}

}  // namespace

void separate_layers(Import& import) {
  const Stations stations(import);
  Heights heights = slopes_of(stations);
  add_headroom(stations, heights, import);
  const std::vector<double> z = solve(stations, heights, import);

  for (auto [junction, height] : std::views::zip(import.scenario.junctions, z)) {
    junction.position.z = height;
    for (scenario::Crosswalk& crosswalk : junction.crosswalks) crosswalk.from.z = crosswalk.to.z = height;
  }
  for (auto [road, line] : std::views::zip(import.scenario.roads, stations.lines())) {
    const std::span<const Station> own = stations.on(line);
    if (std::ranges::all_of(own, [&](const Station& station) { return z[station.place] == 0; })) continue;
    road.via = via_of(own, z);
    if (road.start) road.start->z = z[own.front().place];
    if (road.end) road.end->z = z[own.back().place];
  }
}

}  // namespace crossway::osm

// The scenario's roads as drivers see them, before layout has made any lanes.

#include <algorithm>
#include <optional>
#include <ranges>
#include <string_view>
#include <unordered_map>

#include "core/random.hpp"
#include "import/osm/demand/demand.hpp"

namespace crossway::osm::demand {
namespace {

// Layout may make no movement for a sharper turn, unless it is the only way on.
constexpr double kSharpestCosine = -0.85;

bool is_for_motors(Permissions allowed) {
  return allowed.allows(VehicleClass::Car) || allowed.allows(VehicleClass::Private);
}

Link link_along(const std::vector<Vec2>& line, const std::vector<scenario::Lane>& lanes) {
  Link link{.allowed = scenario::allowed_on(lanes),
            .start = line.front(),
            .end = line.back(),
            .first_heading = unit(line[1] - line.front()),
            .last_heading = unit(line.back() - line[line.size() - 2])};
  for (std::size_t i = 1; i < line.size(); ++i) link.length += distance(line[i - 1], line[i]);
  for (const scenario::Lane& lane : lanes) {
    if (!is_for_motors(lane.allowed)) {
      link.has_cycle_lane = link.has_cycle_lane || lane.allowed.allows(VehicleClass::Bike);
      continue;
    }
    const bool goes_on = lane.turns.empty() || std::ranges::contains(lane.turns, Turn::Straight);
    link.lanes += goes_on && !lane.bay_length ? 1 : 0;
    link.lane_width = std::max(link.lane_width, lane.width);
  }
  if (link.lane_width > 0) link.lanes = std::max(link.lanes, 1);
  return link;
}

}  // namespace

double lot_of(const Link& link) {
  std::uint64_t hash = 0;
  for (const char letter : link.name) hash = scramble(hash ^ static_cast<unsigned char>(letter));
  return Random(hash).uniform();
}

Network::Network(const Import& import) : source(&import), arms(import.scenario.junctions.size()) {
  const Scenario& scenario = import.scenario;
  std::unordered_map<std::string_view, std::size_t> junctions;
  for (const scenario::Junction& junction : scenario.junctions) junctions.emplace(junction.id, junctions.size());
  links.reserve(2 * scenario.roads.size());
  for (const scenario::Road& road : scenario.roads) {
    const Street& street = import.roads[links.size() / 2].street;
    std::size_t from = junctions.at(road.from);
    std::size_t to = junctions.at(road.to);
    std::vector<Vec2> line{road.start.value_or(scenario.junctions[from].position).xy()};
    line.append_range(road.via | std::views::transform(&Vec3::xy));
    line.push_back(road.end.value_or(scenario.junctions[to].position).xy());
    bool is_driven = false;
    for (const bool back : {false, true}) {
      const auto id = static_cast<Direction>(links.size());
      Link& link = links.emplace_back(link_along(line, back ? road.back_lanes : road.lanes));
      link.name = back ? "-" + road.id : road.id;
      link.road = &road;
      link.street = &street;
      link.from = from;
      link.to = to;
      if (link.lanes > 0) {
        arms[from].out.push_back(id);
        arms[to].in.push_back(id);
        is_driven = true;
      }
      std::ranges::reverse(line);
      std::swap(from, to);
    }
    for (const std::size_t end : {from, to}) arms[end].roads += is_driven ? 1 : 0;
  }
}

scenario::RouteGraph Network::graph() const {
  std::vector<std::vector<scenario::RouteStep>> steps(links.size());
  for (const Arms& junction : arms) {
    for (const Direction in : junction.in) {
      for (const Direction out : junction.out) {
        const double cosine = dot(links[in].last_heading, links[out].first_heading);
        if (out == (in ^ 1U) || (cosine < kSharpestCosine && junction.roads > 2)) continue;
        scenario::RouteStep step{.to = out, .allowed = {links[in].allowed.bits & links[out].allowed.bits}};
        const double metres = distance(links[in].end, links[out].start) + links[out].length;
        scenario::price(step, links[in].road, links[out].road, metres, cosine);
        steps[in].push_back(step);
      }
    }
  }
  std::unordered_map<std::string_view, Direction> by_name;
  for (Direction id = 0; id < links.size(); ++id) by_name.emplace(links[id].name, id);
  return {std::move(steps), source->scenario, [&](const std::string& name) -> std::optional<Direction> {
            const auto found = by_name.find(name);
            if (found == by_name.end()) return std::nullopt;
            return found->second;
          }};
}

}  // namespace crossway::osm::demand

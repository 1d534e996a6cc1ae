#include <algorithm>
#include <format>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/load.hpp"
#include "measure/movements.hpp"

namespace crossway::cli {
namespace {

std::string describe_roads(const Site& site) {
  std::size_t lanes = 0;
  double metres = 0;
  for (const Link& link : site.links) {
    lanes += link.lanes.size();
    for (const TrackId lane : link.lanes) metres += site.tracks[lane].length();
  }
  return std::format("{} one-way, lanes: {} ({:.1f} km), driving on the {}", site.links.size(), lanes, metres / 1000,
                     site.driving_side == DrivingSide::Right ? "right" : "left");
}

std::string describe_junctions(const Site& site) {
  const auto joining = std::ranges::count_if(site.junctions, [](const Junction& j) { return !j.movements.empty(); });
  return std::format("{}, movements: {}, signal plans: {}", joining, list_movements(site).size(), site.signals.size());
}

std::string describe_demand(const Site& site) {
  const auto trips = std::ranges::count_if(site.flows, [](const Flow& flow) {
    return !flow.periods.empty() && flow.periods.front().spacing == Period::Spacing::Single;
  });
  return std::format("flows: {}, single trips: {}, vehicle types: {}, bus stops: {}", std::ssize(site.flows) - trips,
                     trips, site.types.size(), site.bus_stops.size());
}

/// Nothing for a site with no walk graph.
std::string describe_walking(const Site& site) {
  if (site.walkways.empty()) return "";
  double metres = 0;
  for (const Walkway& walkway : site.walkways) metres += walkway.length;
  const auto signalled = std::ranges::count_if(site.crossings, [](const Crossing& c) { return !!c.signal; });
  const auto unmarked = std::ranges::count(site.crossings, false, &Crossing::marked);
  std::size_t wanderers = 0;
  std::size_t streams = 0;
  std::size_t singles = 0;
  std::size_t surges = 0;
  for (const WalkerGroup& group : site.walker_groups) {
    wanderers += group.wanderers;
    surges += group.surges.size();
    if (!group.periods.empty()) ++(group.periods.front().spacing == Period::Spacing::Single ? singles : streams);
  }
  return std::format(
      "Walkways   {} ({:.1f} km), waypoints: {}, crossings: {} ({} with signals, {} unmarked), obstacles: {}, "
      "buildings: {}\nWalkers    wandering: {}, streams: {}, single trips: {}, surges: {}\n",
      site.walkways.size(), metres / 1000, site.waypoints.size(), site.crossings.size(), signalled, unmarked,
      site.obstacles.size(), site.buildings.size(), wanderers, streams, singles, surges);
}

std::string describe_run(const RunSettings& settings) {
  const std::string length =
      settings.duration ? std::format("{:g} s", *settings.duration) : "until the roads are empty";
  return std::format("{}, step {:g} s, seed {}", length, settings.step, settings.seed);
}

}  // namespace

void check(const Options& options) {
  const World world = load_world(options.scenario, kDefaultDuration);
  const Site& site = world.site();
  print(std::format("{} can be run (warnings: {})\nRoads      {}\nJunctions  {}\nDemand     {}\n{}Run        {}\n",
                    options.scenario.file, site.warnings.size(), describe_roads(site), describe_junctions(site),
                    describe_demand(site), describe_walking(site), describe_run(world.settings())));
}

}  // namespace crossway::cli

#include <algorithm>
#include <format>
#include <ranges>
#include <utility>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/load.hpp"
#include "cli/map_report.hpp"
#include "core/game_rules.hpp"
#include "core/garage.hpp"
#include "layout/findings/review.hpp"
#include "measure/movements.hpp"
#include "site/physical.hpp"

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
  const std::size_t rigid = site.garage ? site.garage->flows.size() : 0;
  return std::format("flows: {}, single trips: {}, vehicle types: {}, bus stops: {}{}", std::ssize(site.flows) - trips,
                     trips, site.types.size(), site.bus_stops.size(),
                     rigid > 0 ? std::format(", flows and trips of rigid-body cars: {}", rigid) : "");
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

std::string describe_terrain(const Terrain& terrain) {
  if (terrain.is_plain()) return "an endless plain of tarmac";
  const Vec2 size = terrain.far_corner() - terrain.origin;
  const auto [lowest, highest] = std::ranges::minmax(terrain.heights);
  std::string text = std::format("{:.0f} by {:.0f} m, samples: {} by {}, heights: {:.2f} to {:.2f} m", size.x, size.y,
                                 terrain.columns, terrain.rows, lowest, highest);
  if (terrain.water_level) text += std::format(", water level: {:g} m", *terrain.water_level);
  for (std::size_t i = 0; i < kSurfaceNames.size(); ++i) {
    const auto count = std::ranges::count(terrain.surfaces, static_cast<Surface>(i));
    if (count > 0) text += std::format(", {}: {:.1f}%", kSurfaceNames.at(i), 100.0 * count / terrain.surfaces.size());
  }
  return text;
}

std::string describe_props(const Physical& physical) {
  std::string text =
      std::format("{} ({} loose)", physical.props.size(), std::ranges::count_if(physical.props, &Prop::is_loose));
  for (std::size_t i = 0; i < kPropKindNames.size(); ++i) {
    const auto kind = static_cast<PropKind>(i);
    const auto count = std::ranges::count(physical.props, kind, &Prop::kind);
    if (count > 0)
      text += std::format(", {}{}s: {}", kPropKindNames.at(i), kind == PropKind::Fence ? " panel" : "", count);
  }
  return text + std::format(", springs: {}", physical.springs.size());
}

std::string describe_courses(const Physical& physical) {
  constexpr std::size_t kMostNamed = 5;
  std::string text = std::to_string(physical.courses.size());
  for (const Course& course : physical.courses | std::views::take(kMostNamed)) {
    text += std::format(", {}: {:.0f} m{}", course.name, course.path.length(), course.loop ? " round" : "");
  }
  return physical.courses.size() > kMostNamed ? text + ", and more" : text;
}

std::string describe_cars(const Physical& physical) {
  const auto piloted = std::ranges::count_if(physical.cars, [](const Car& car) { return !!car.course; });
  std::string text = std::format("{} ({} on a course)", physical.cars.size(), piloted);
  for (const CarModelId id : physical.models.ids()) {
    text += std::format(", {}: {}", physical.models[id].name, std::ranges::count(physical.cars, id, &Car::model));
  }
  return text;
}

/// Nothing for a site with no terrain, props or rigid-body cars.
std::string describe_physical(const Site& site) {
  if (!site.physical) return "";
  const Physical& physical = *site.physical;
  return std::format("Terrain    {}\nProps      {}\nCourses    {}\nCars       {}\n", describe_terrain(physical.terrain),
                     describe_props(physical), describe_courses(physical), describe_cars(physical));
}

/// Nothing for a site that has rigid bodies and no roads.
std::string describe_traffic(const Site& site) {
  if (site.physical && site.links.empty()) return "";
  return std::format("Roads      {}\nJunctions  {}\nDemand     {}\n", describe_roads(site), describe_junctions(site),
                     describe_demand(site));
}

/// Nothing for a site that is not a game.
std::string describe_game(const Site& site) {
  if (!site.game) return "";
  const GameRules& rules = *site.game;
  std::string cars;
  for (const std::string& model : rules.cars) cars += (cars.empty() ? "" : ", ") + model;
  return std::format("Game       rounds of {:g} s, opponents: {} ({}), cars: {}\n", rules.round_seconds,
                     rules.opponents, kDifficultyNames.at(std::to_underlying(rules.difficulty)), cars);
}

std::string describe_run(const World& world) {
  const RunSettings& settings = world.settings();
  std::string length = world.site().game ? "one round" : "until the roads are empty";
  if (settings.duration) length = std::format("{:g} s", *settings.duration);
  return std::format("{}, step {:g} s, seed {}", length, settings.step, settings.seed);
}

}  // namespace

void check(const Options& options) {
  const World world = load_world(options.scenario, kDefaultDuration);
  const Site& site = world.site();
  const Warnings flaws = layout::review(site);
  warn(flaws);
  print(std::format("{} can be run (warnings: {})\n{}{}{}{}{}Run        {}\n", options.scenario.file,
                    site.warnings.size() + flaws.size(), describe_map(site.dressing.get()), describe_traffic(site),
                    describe_walking(site), describe_physical(site), describe_game(site), describe_run(world)));
}

}  // namespace crossway::cli

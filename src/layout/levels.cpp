// Roads that cross with no junction are a bridge or a tunnel whose heights were left out. One of the two is moved a
// storey up or down. Where neither has room they stay, and conflict zones keep their vehicles apart.

#include <algorithm>
#include <cmath>
#include <format>
#include <optional>
#include <utility>

#include "layout/draft.hpp"
#include "layout/levels/overpasses.hpp"
#include "layout/levels/ramps.hpp"

namespace crossway::layout {
namespace {

/// Roads that differ by this much are already on separate levels.
constexpr double kLeastHeadroom = 3;
/// A pavement belongs to a road if both of its ends are this near to the road's kerb lane.
constexpr double kPavementReach = 10;
/// On a map, a crossing with no room for gentler ramps than this was left level on purpose.
constexpr double kSteepestOnMap = 0.15;
constexpr std::size_t kMostNamed = 4;

using Road = std::vector<LinkId>;

Vec3 nearest_on(const Path& path, Vec2 point) { return path.at(path.project(point)); }

const Path& kerb_lane(const Site& site, LinkId link) { return site.tracks[site.links[link].lanes.front()].path; }

double height_of(const Site& site, const Road& road, Vec2 point) {
  return nearest_on(kerb_lane(site, road.front()), point).z;
}

bool is_separated(const Site& site, const Overpass& overpass) {
  return std::ranges::all_of(overpass.points, [&](Vec2 point) {
    const double apart = height_of(site, overpass.roads[0], point) - height_of(site, overpass.roads[1], point);
    return std::abs(apart) >= kLeastHeadroom;
  });
}

/// One way to separate two roads.
struct Plan {
  std::size_t moved = 0;  ///< Which of the two.
  bool raises = true;
  double height = 0;
  double grade = 0;
  std::vector<std::pair<TrackId, Path>> lanes;
};

std::optional<Plan> plan_move(const Site& site, const Overpass& overpass, std::size_t moved, bool raises) {
  Plan plan{.moved = moved, .raises = raises, .height = raises ? -kForever : kForever};
  for (const Vec2 point : overpass.points) {
    const double other = height_of(site, overpass.roads.at(1 - moved), point);
    plan.height = raises ? std::max(plan.height, other + kStorey) : std::min(plan.height, other - kStorey);
  }
  for (const LinkId link : overpass.roads.at(moved)) {
    for (const TrackId lane : site.links[link].lanes) {
      const Path& path = site.tracks[lane].path;
      const auto deck = fit_deck(path, overpass.points, plan.height);
      if (!deck) return std::nullopt;
      plan.grade = std::max(plan.grade, deck->grade);
      plan.lanes.emplace_back(lane, with_deck(path, *deck, raises));
    }
  }
  return plan;
}

/// Bridges before tunnels, and the gentlest first.
std::vector<Plan> plans_for(const Site& site, const Overpass& overpass) {
  std::vector<Plan> plans;
  for (const bool raises : {true, false}) {
    for (const std::size_t moved : {0U, 1U}) {
      if (auto plan = plan_move(site, overpass, moved, raises)) plans.push_back(std::move(*plan));
    }
  }
  std::ranges::stable_sort(plans, {}, [](const Plan& plan) { return std::pair(!plan.raises, plan.grade); });
  return plans;
}

/// Carries out a plan, unless that would close the headroom at another place on the same road.
bool try_plan(Site& site, const Road& road, Plan& plan, const std::vector<Overpass>& overpasses) {
  std::vector<const Overpass*> kept;
  for (const Overpass& other : overpasses) {
    if (std::ranges::contains(other.roads, road) && is_separated(site, other)) kept.push_back(&other);
  }
  const auto swap_paths = [&] {
    for (auto& [lane, path] : plan.lanes) std::swap(site.tracks[lane].path, path);
  };
  swap_paths();
  if (std::ranges::all_of(kept, [&](const Overpass* other) { return is_separated(site, *other); })) return true;
  swap_paths();
  return false;
}

void move_pavements(Site& site, const Overpass& overpass, const Plan& plan) {
  for (Pavement& pavement : site.pavements) {
    const auto runs_beside = [&](LinkId link) {
      const auto is_near = [&](Vec3 end) {
        return distance(nearest_on(kerb_lane(site, link), end.xy()).xy(), end.xy()) < kPavementReach;
      };
      return is_near(pavement.path.at(0)) && is_near(pavement.path.at(pavement.path.length()));
    };
    if (std::ranges::none_of(overpass.roads.at(plan.moved), runs_beside)) continue;
    if (const auto deck = fit_deck(pavement.path, overpass.points, plan.height)) {
      pavement.path = with_deck(pavement.path, *deck, plan.raises);
    }
  }
}

/// Says what was done, or gives nothing if there is no room.
std::optional<std::string> separate(Site& site, const Overpass& overpass, const std::vector<Overpass>& overpasses,
                                    double steepest) {
  for (Plan& plan : plans_for(site, overpass)) {
    if (plan.grade > steepest) continue;
    const Road& road = overpass.roads.at(plan.moved);
    if (!try_plan(site, road, plan, overpasses)) continue;
    move_pavements(site, overpass, plan);
    return std::format("'{}' {} '{}'", site.links[road.front()].name, plan.raises ? "raised over" : "lowered under",
                       site.links[overpass.roads.at(1 - plan.moved).front()].name);
  }
  return std::nullopt;
}

void report(std::string line, const std::vector<std::string>& places, Warnings& warnings) {
  if (places.empty()) return;
  for (std::size_t i = 0; i < std::min(places.size(), kMostNamed); ++i) line += (i == 0 ? ": " : ", ") + places[i];
  if (places.size() > kMostNamed) line += std::format(" and {} more", places.size() - kMostNamed);
  warnings.push_back(std::move(line));
}

}  // namespace

void separate_levels(Draft& draft) {
  Site& site = draft.site;
  const std::vector<Overpass> overpasses = find_overpasses(site);
  const bool from_map = draft.scenario != nullptr && draft.scenario->from_map;
  const double steepest = from_map ? kSteepestOnMap : kForever;
  std::vector<std::string> moved;
  std::vector<std::string> left;
  for (const Overpass& overpass : overpasses) {
    if (is_separated(site, overpass)) continue;
    if (auto done = separate(site, overpass, overpasses, steepest)) moved.push_back(std::move(*done));
  }
  if (from_map) return;
  for (const Overpass& overpass : overpasses) {
    if (is_separated(site, overpass)) continue;
    left.push_back(std::format("'{}' with '{}'", site.links[overpass.roads[0].front()].name,
                               site.links[overpass.roads[1].front()].name));
  }
  report("roads that cross with no junction were given levels", moved, site.warnings);
  report("roads that cross with no junction and no room for ramps stay on one level", left, site.warnings);
}

}  // namespace crossway::layout

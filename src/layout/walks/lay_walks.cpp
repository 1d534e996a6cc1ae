#include <algorithm>
#include <cmath>

#include "layout/findings/review.hpp"
#include "layout/walks/steps.hpp"
#include "layout/walks/walks.hpp"
#include "scenario/names.hpp"
#include "site/crosswalks.hpp"

namespace crossway::layout {
namespace walks {
namespace {

constexpr std::size_t kMostNamed = 4;
constexpr std::size_t kMostPorts = 8;
constexpr double kBesideCrosswalk = 2;
constexpr double kWidestUnmarked = 6;

/// Whether `way` goes from near one end of a crosswalk to near the other.
bool follows(const Segment& way, const Crosswalk& crosswalk) {
  const auto is_at = [&](Vec3 point, Vec3 end) {
    return distance(point.xy(), end.xy()) < (crosswalk.width / 2) + kBesideCrosswalk &&
           std::abs(point.z - end.z) < kOneFloor;
  };
  return (is_at(way.from, crosswalk.from) && is_at(way.to, crosswalk.to)) ||
         (is_at(way.from, crosswalk.to) && is_at(way.to, crosswalk.from));
}

std::string gathered(std::string heading, const std::vector<std::string>& names) {
  for (std::size_t i = 0; i < std::min(names.size(), kMostNamed); ++i) {
    heading += (i == 0 ? ": " : ", ") + in_quotes(names[i]);
  }
  if (names.size() > kMostNamed) heading += " and " + std::to_string(names.size() - kMostNamed) + " more";
  return heading;
}

}  // namespace

void Work::note(const std::string& heading, const std::string& name) {
  std::vector<std::string>& names = lists[heading];
  if (!std::ranges::contains(names, name)) names.push_back(name);
}

void Work::warn_of(const Line& line, const std::string& what, const std::string& gathered, EdgeId where) {
  if (scenario().imported && !line.is_users()) return;
  if (!line.is_drawn()) {
    note(gathered, line.name);
    return;
  }
  const std::string kind = line.kind == Line::Kind::Branch ? ": branch " : ": footpath ";
  const std::string warning = scenario::describe_source(line.source) + kind + in_quotes(line.name) + " " + what;
  if (std::ranges::any_of(warnings, [&](const std::string& old) { return old.starts_with(warning); })) return;
  warnings.push_back(where ? warning + " at " + describe_place(sketch.segment(where).at(0.5).xy()) : warning);
}

void Work::want_crossing(const Segment& way, EdgeId replaced) {
  if (std::ranges::any_of(wanted, [&](const WantedCrossing& old) { return old.marked && follows(way, old.place); })) {
    return;
  }
  wanted.push_back({.place = {.from = way.from,
                              .to = way.to,
                              .width = std::min(sketch.edges[replaced].width, kWidestUnmarked),
                              .name = sketch.line_of(replaced).name + ".crossing",
                              .priority = false},
                    .marked = false});
}

void Work::pass_over(const Cluster& cluster) {
  std::vector<NodeId> ports = cluster.ports;
  std::ranges::copy_if(cluster.nodes, std::back_inserter(ports), [&](NodeId node) {
    return sketch.nodes[node].edges.size() == 1 && !hazards.is_carriageway(sketch.nodes[node].position);
  });
  const std::size_t count = std::min(ports.size(), kMostPorts);
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      passings.push_back({.from = ports[j], .to = ports[i], .line = sketch.edges[cluster.edges.front()].line});
    }
  }
  for (const EdgeId edge : cluster.edges) sketch.remove(edge);
}

std::string UniqueNames::claim(const std::string& wanted) {
  std::string name = wanted;
  while (uses_.contains(name)) name = wanted + "#" + std::to_string(++uses_[wanted]);
  uses_[name] = 1;
  return name;
}

}  // namespace walks

Warnings lay_walks(Draft& draft, const std::vector<Sweep>& sweeps) {
  Site& site = draft.site;
  site.waypoints = {};
  site.walkways = {};
  site.crossings = {};
  site.walker_groups = {};
  site.footpaths.clear();
  site.paved_areas.resize(draft.scenario->walking_areas.size());

  walks::Work work{.draft = &draft, .hazards = walks::Hazards(site, sweeps)};
  for (const Crosswalk* crosswalk : crosswalks_of(site)) work.wanted.push_back({.place = *crosswalk});
  const bool from_map = draft.scenario->from_map;
  draw_lines(work);
  const auto drawn_parts = parts_as_drawn(work);
  cut_at_buildings(work);
  if (from_map) clear_roads(work);
  cut_at_roads(work);
  join_lines(work);
  fit_lines(work);
  simplify_lines(work);
  add_crossings(work);
  if (from_map) link_map(work);
  mend_gaps(work, drawn_parts);
  warn_of_dead_ends(work);
  simplify_lines(work);
  publish_graph(work);
  list_obstacles(work);
  plan_walkers(work);
  if (!site.walker_groups.empty()) find_crossing_zones(work);

  for (const auto& [heading, names] : work.lists) work.warnings.push_back(walks::gathered(heading, names));
  return std::move(work.warnings);
}

}  // namespace crossway::layout

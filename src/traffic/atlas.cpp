#include "traffic/atlas.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <utility>

#include "site/lane_changes.hpp"

namespace crossway::traffic {
namespace {

bool has_square_lanes(const Site& site, const Link& link) {
  constexpr double kSamePlace = 1e-6;
  const Path& first = site.tracks[link.lanes.front()].path;
  return std::ranges::all_of(link.lanes, [&](TrackId lane) {
    const Path& path = site.tracks[lane].path;
    if (path.points().size() != 2 || std::abs(path.length() - first.length()) > kSamePlace) return false;
    const Vec2 along = first.direction_at(0);
    return std::abs(dot(along, (path.points().front() - first.points().front()).xy())) < kSamePlace &&
           distance(along, path.direction_at(0)) * path.length() < kSamePlace;
  });
}

void note_zones(const Passage& passage, Facts& facts) {
  facts.zones = passage.zones.size();
  if (!passage.zones.empty()) {
    facts.first_zone = passage.zones.front().start;
    facts.last_zone = passage.zones.back().start;
  }
  facts.has_keep_clear = !passage.keep_clear.empty();
  if (passage.keep_clear.size() != 1) return;
  const Span only = passage.keep_clear.front();
  facts.keep_clear_from = static_cast<float>(only.from);
  facts.keep_clear_to = static_cast<float>(only.to);
  facts.has_one_keep_clear = facts.keep_clear_from == only.from && facts.keep_clear_to == only.to;
}

/// With the lanes that a class may not cross made impassable.
std::vector<double> costs_in(const LaneTable& table, std::size_t vehicle_class) {
  const std::size_t lanes = table.lanes.size();
  std::vector<double> costs = table.change_costs;
  for (std::size_t barred = 0; barred < lanes; ++barred) {
    costs.push_back(table.lanes[barred][vehicle_class] ? 0 : kForever);
    if (costs.back() == 0) continue;
    for (std::size_t pair = 0; pair < lanes * lanes; ++pair) {
      const std::size_t from = pair / lanes;
      const std::size_t to = pair % lanes;
      if (barred != from && std::min(from, to) <= barred && barred <= std::max(from, to)) costs[pair] = kForever;
    }
  }
  return costs;
}

}  // namespace

Atlas::Atlas(const Site& site, const Signals& signals) : tracks_(site.tracks.size()), first_chart_(site.types.size()) {
  const Clearance& clearance = site.clearance;
  for (const Link& link : site.links) most_lanes_ = std::max(most_lanes_, link.lanes.size());
  facts_.reserve(clearance.sizes.size() * tracks_);
  for (const SizeId size : clearance.sizes.ids()) add_facts(site, signals, size);
  std::map<std::pair<SizeId, VehicleClass>, std::size_t> firsts;
  for (const TypeId type : clearance.size_of.ids()) {
    const SizeId size = clearance.size_of[type];
    if (!size) continue;
    const auto [first, is_new] = firsts.try_emplace({size, site.types[type].vehicle_class}, charts_.size());
    if (is_new) add_charts(site, size, site.types[type].vehicle_class);
    first_chart_[type] = first->second;
  }
}

void Atlas::add_facts(const Site& site, const Signals& signals, SizeId size) {
  for (const TrackId id : site.tracks.ids()) {
    const Track& track = site.tracks[id];
    const Passage& passage = site.clearance.passages[size][id];
    Facts& facts = facts_.emplace_back(
        Facts{.length = track.length(),
              .speed_limit = track.speed_limit,
              .slowest_bend = std::numeric_limits<float>::infinity(),
              .slack = static_cast<float>(passage.slack),
              .settled_at = static_cast<float>(passage.settled_at),
              .saturation_headway = track.saturation_flow > 0 ? static_cast<float>(1 / track.saturation_flow) : 0,
              .light = signals.light_of(track),
              .first_related = static_cast<std::uint32_t>(related_.size()),
              .lane_index = static_cast<std::uint16_t>(track.index),
              .lane = track.is_lane(),
              .gives_way = !track.yields_to.empty() || track.free_turn,
              .free_turn = track.free_turn,
              .must_stop = track.must_stop,
              .enters_roundabout = enters_roundabout(site, track),
              .has_bends = !site.clearance.bends[id].empty(),
              .has_crossings = !passage.crossings.empty(),
              .is_square = track.is_lane() && has_square_lanes(site, site.links[track.link]),
              .opens_late = track.is_lane() && opens_at(site, id, size) > 0});
    for (const Bend& bend : site.clearance.bends[id])
      facts.slowest_bend = std::min(facts.slowest_bend, static_cast<float>(bend.speed));
    note_zones(passage, facts);
    if (track.from) related_.push_back(track.from);
    related_.append_range(track.entries);
    facts.tracks_before = static_cast<std::uint16_t>(related_.size() - facts.first_related);
    for (const Zone& zone : passage.zones) related_.push_back(zone.other);
  }
}

void Atlas::add_charts(const Site& site, SizeId size, VehicleClass vehicle_class) {
  const Table<LinkId, LaneTable>& tables = site.clearance.lane_tables[size];
  std::size_t most_exits = 0;
  for (const LaneTable& table : tables) most_exits += table.exits.size();
  std::vector<LaneChart::Exit>& exits = exits_.emplace_back();
  exits.reserve(most_exits);  // Charts point into it.
  for (const LinkId link : tables.ids()) {
    const std::size_t first = exits.size();
    for (const LaneTable::Exit& exit : tables[link].exits) {
      if (!exit.classes[std::to_underlying(vehicle_class)]) continue;
      exits.push_back({.link = exit.link,
                       .movement = exit.movement,
                       .to = exit.to,
                       .cost = exit.cost,
                       .from_lane = static_cast<std::uint16_t>(exit.from_lane),
                       .to_lane = static_cast<std::uint16_t>(exit.to_lane)});
    }
    charts_.push_back({.exits = std::span(exits).subspan(first),
                       .lanes = site.links[link].lanes,
                       .change_spans = site.clearance.change_spans[size][link],
                       .costs = costs_.insert(costs_in(tables[link], std::to_underlying(vehicle_class))).first->data(),
                       .length = tables[link].length});
  }
}

}  // namespace crossway::traffic

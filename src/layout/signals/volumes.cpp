#include "layout/signals/volumes.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "layout/signals/approaches.hpp"
#include "site/periods.hpp"

namespace crossway::layout {
namespace {

constexpr double kHour = 3600;
constexpr double kShortestWindow = 300;
constexpr int kMostWindows = 96;
constexpr int kMostTurns = 200;
constexpr int kPortions = 200;
constexpr double kHeavyLength = 7;

/// The room that a vehicle takes in a queue's discharge, in cars.
double weight_of(const VehicleType& type) {
  if (is_rider(type.kind)) return 0.2;
  return type.length > kHeavyLength ? 2 : 1;
}

/// An hour, unless demand lasts for less.
Span busiest_window(const Site& site) {
  double first = kForever;
  double last = 0;
  for (const Flow& flow : site.flows) {
    for (const Period& period : flow.periods) {
      const double end = period.end < kForever ? period.end : period.begin + kHour;
      first = std::min(first, period.begin);
      last = std::max(last, period.spacing == Period::Spacing::Single ? period.begin : end);
    }
  }
  if (first == kForever) return {.from = 0, .to = kHour};
  const double length = std::clamp(last - first, kShortestWindow, kHour);
  const double spare = std::max(0.0, last - first - length);
  const int windows = static_cast<int>(std::min<double>(kMostWindows, std::ceil(4 * spare / length)));
  Span busiest;
  double most = -1;
  for (int i = 0; i <= windows; ++i) {
    const double from = first + (spare * i / std::max(1, windows));
    double count = 0;
    for (const Flow& flow : site.flows) count += vehicles_in(flow.periods, {.from = from, .to = from + length});
    if (count > most) busiest = {.from = from, .to = from + length};
    most = std::max(most, count);
  }
  return busiest;
}

}  // namespace

Volumes::Volumes(const Site& site) {
  const Span window = busiest_window(site);
  Table<LinkId, double> wandering(site.links.size());
  for (const Flow& flow : site.flows) {
    const double rate = vehicles_in(flow.periods, window) / (window.to - window.from);
    for (const Journey& journey : flow.journeys) {
      const double cars = rate * journey.share * weight_of(site.types[journey.type]);
      for (std::size_t i = 1; i < journey.route.size(); ++i) turns_[{journey.route[i - 1], journey.route[i]}] += cars;
      if (journey.follows_turning_shares) wandering[journey.route.back()] += cars;
    }
  }
  follow_turning_shares(site, std::move(wandering));
}

void Volumes::follow_turning_shares(const Site& site, Table<LinkId, double> arriving) {
  Table<LinkId, double> total(site.links.size());
  for (int turn = 0; turn < kMostTurns; ++turn) {
    Table<LinkId, double> next(site.links.size());
    for (const LinkId link : site.turning_shares.ids()) {
      total[link] += arriving[link];
      for (const TurningShare& way : site.turning_shares[link]) next[way.to] += arriving[link] * way.share;
    }
    arriving = std::move(next);
  }
  for (const LinkId link : site.turning_shares.ids()) {
    for (const TurningShare& way : site.turning_shares[link]) turns_[{link, way.to}] += total[link] * way.share;
  }
}

std::map<TrackId, double> Volumes::at(const Site& site, JunctionId junction) const {
  std::map<TrackId, double> volumes;
  std::map<std::pair<LinkId, LinkId>, std::vector<TrackId>> ways;
  for (const TrackId id : site.junctions[junction].movements) {
    volumes[id] = 0;
    if (!is_for_riders(site, id)) ways[{approach_of(site, id), site.tracks[site.tracks[id].to].link}].push_back(id);
  }
  // Those with the least choice take their lanes first.
  std::vector<std::pair<std::vector<TrackId>, double>> choices;
  for (const auto& [turn, movements] : ways) {
    if (const auto found = turns_.find(turn); found != turns_.end()) choices.emplace_back(movements, found->second);
  }
  std::ranges::stable_sort(choices, {}, [](const auto& choice) { return choice.first.size(); });
  std::map<TrackId, double> on_lane;
  for (const auto& [movements, cars] : choices) {
    const int portions = movements.size() > 1 ? kPortions : 1;
    for (int i = 0; i < portions; ++i) {
      const TrackId id = std::ranges::min(movements, {}, [&](TrackId each) { return on_lane[site.tracks[each].from]; });
      on_lane[site.tracks[id].from] += cars / portions;
      volumes[id] += cars / portions;
    }
  }
  return volumes;
}

}  // namespace crossway::layout

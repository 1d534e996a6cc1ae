#include "layout/field/own_demand.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace crossway::layout {
namespace {

constexpr int kMostTurns = 200;
constexpr double kNegligible = 1e-4;
constexpr double kHour = 3600;

bool enters(const Site& site, const Legs& legs, LinkId link) {
  return std::ranges::contains(legs.parts, site.links[link].to);
}

/// For each link, the chance that turning shares never lead from it through the junction.
Table<LinkId, double> chances_of_missing(const Site& site, const Legs& legs) {
  Table<LinkId, double> chances(site.links.size(), 1);
  const auto wanders = [](const Flow& flow) {
    return std::ranges::any_of(flow.journeys, &Journey::follows_turning_shares);
  };
  if (std::ranges::none_of(site.flows, wanders)) return chances;
  for (int turn = 0; turn < kMostTurns; ++turn) {
    for (const LinkId link : site.turning_shares.ids()) {
      double of_passing = 0;
      const bool is_there = enters(site, legs, link);
      for (const TurningShare& way : site.turning_shares[link])
        of_passing += way.share * (is_there ? 1 : 1 - chances[way.to]);
      chances[link] = 1 - of_passing < kNegligible ? 0 : 1 - of_passing;
    }
  }
  return chances;
}

/// Gives the turning shares that those have who miss the junction.
void steer_clear(Site& site, const Table<LinkId, double>& chances) {
  for (const LinkId link : site.turning_shares.ids()) {
    if (chances[link] == 0 || chances[link] == 1) continue;
    std::vector<TurningShare>& ways = site.turning_shares[link];
    for (TurningShare& way : ways) way.share *= chances[way.to] / chances[link];
    std::erase_if(ways, [](const TurningShare& way) { return way.share <= 0; });
  }
}

double in_an_hour(const Flow& flow) {
  double count = 0;
  for (const Period& period : flow.periods) {
    count +=
        period.spacing == Period::Spacing::Single ? 1 : period.per_second * std::min(kHour, period.end - period.begin);
  }
  return count;
}

void thin(Flow& flow, double kept) {
  std::erase_if(flow.journeys, [](const Journey& journey) { return journey.share <= 0; });
  for (Journey& journey : flow.journeys) journey.share /= kept;
  for (Period& period : flow.periods) period.per_second *= kept;
}

}  // namespace

Replaced remove_trips_through(Site& site, const Legs& legs, Replacing replacing) {
  const Table<LinkId, double> chances = chances_of_missing(site, legs);
  const auto share_kept = [&](const Journey& journey) -> double {
    if (!(is_rider(site.types[journey.type].kind) ? replacing.riders : replacing.motors)) return 1;
    const auto left = std::span(journey.route).first(journey.route.size() - 1);
    if (std::ranges::any_of(left, [&](LinkId link) { return enters(site, legs, link); })) return 0;
    const double chance = journey.follows_turning_shares ? chances[journey.route.back()] : 1;
    // Riders alone cannot be steered clear, as they turn by the same shares as drivers.
    return replacing.motors || chance == 1 ? chance : 0;
  };
  Replaced replaced;
  Table<FlowId, Flow> flows;
  for (Flow& flow : site.flows) {
    double kept = 0;
    bool loses = false;
    for (Journey& journey : flow.journeys) {
      const double share = share_kept(journey);
      if (share < 1) replaced.mix[journey.type] += (1 - share) * journey.share * in_an_hour(flow);
      loses = loses || share < 1;
      journey.share *= share;
      kept += journey.share;
    }
    if (loses) replaced.flows.push_back(flow.name);
    if (kept <= 0) continue;
    if (loses) thin(flow, kept);
    flows.add(std::move(flow));
  }
  site.flows = std::move(flows);
  if (replacing.motors) steer_clear(site, chances);
  return replaced;
}

}  // namespace crossway::layout

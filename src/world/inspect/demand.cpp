#include "world/inspect/demand.hpp"

#include <algorithm>
#include <map>

#include "site/periods.hpp"
#include "world/state.hpp"

namespace crossway {
namespace {

constexpr double kHour = 3600;
constexpr double kDay = 24 * kHour;

std::vector<DemandReport::Share> given_shares(const Site& site, Span time) {
  std::map<Kind, double> counts;
  for (const Flow& flow : site.flows) {
    double vehicles = 0;
    for (const Period& period : flow.periods) vehicles += vehicles_in(period, time);
    for (const Journey& journey : flow.journeys) counts[site.types[journey.type].kind] += vehicles * journey.share;
  }
  std::vector<DemandReport::Share> shares;
  shares.reserve(counts.size());
  for (const auto& [kind, count] : counts) shares.push_back({.kind = kind, .share = count});
  return shares;
}

}  // namespace

DemandReport inspect_demand(const World& world) {
  const WorldState& state = world.state();
  DemandReport report{.mix = given_shares(world.site(), {world.time(), world.time() + kHour}),
                      .walker_scale = state.walker_scale};
  if (std::ranges::none_of(report.mix, [](const auto& each) { return each.share > 0; })) {
    report.mix = given_shares(world.site(), {0, kDay});
  }
  std::vector<double> factors = state.traffic.mix.factors;
  factors.resize(kKindNames.size(), 1);
  for (const Command& command : state.commands) {
    if (command.tick > world.tick()) continue;
    if (const auto* mix = std::get_if<SetMix>(&command.action)) factors[std::to_underlying(mix->kind)] = mix->factor;
    if (const auto* walkers = std::get_if<SetWalkerScale>(&command.action)) report.walker_scale = walkers->scale;
  }
  double given = 0;
  double weighed = 0;
  for (DemandReport::Share& each : report.mix) {
    each.factor = factors[std::to_underlying(each.kind)];
    given += each.share;
    weighed += each.share * each.factor;
  }
  for (DemandReport::Share& each : report.mix) {
    if (given > 0) each.share *= weighed > 0 ? each.factor / weighed : 1 / given;
  }
  return report;
}

}  // namespace crossway

#include "traffic/demand.hpp"

#include <algorithm>

#include "site/routing.hpp"
#include "traffic/phases.hpp"

namespace crossway::traffic {
namespace {

// Turning shares can send a vehicle round a closed network for ever.
constexpr std::size_t kLongestWander = 200;
constexpr double kRounding = 1e-9;

bool connects(const Site& site, LinkId from, LinkId to, VehicleClass vehicle_class) {
  return std::ranges::any_of(site.links[from].lanes, [&](TrackId lane) {
    return std::ranges::any_of(site.tracks[lane].exits, [&](TrackId exit) {
      return site.tracks[site.tracks[exit].to].link == to && permits(site, exit, vehicle_class);
    });
  });
}

LinkId draw_turn(const Site& site, LinkId from, VehicleClass vehicle_class, Random& random) {
  LinkId chosen;
  double total = 0;
  for (const TurningShare& turn : site.turning_shares[from]) {
    if (turn.share <= 0 || !connects(site, from, turn.to, vehicle_class)) continue;
    total += turn.share;
    if (random.uniform() * total < turn.share) chosen = turn.to;
  }
  return chosen;
}

const Journey* pick_journey(const std::vector<Journey>& journeys, Random& random) {
  auto journey = journeys.begin();
  for (double left = random.uniform(); journey + 1 != journeys.end() && left >= journey->share; ++journey)
    left -= journey->share;
  return &*journey;
}

void request_one(Traffic& traffic, FlowProgress& progress, double time) {
  const Request request{.flow = progress.flow, .number = progress.requested++, .time = time};
  thread_local std::vector<LinkId> route;
  const TypeId type = draw_journey(traffic, request, route);
  for (std::size_t i = 1; i < route.size(); ++i) {
    traffic.events.asked.push_back({.from = route[i - 1], .to = route[i], .type = type});
  }
  traffic.waiting[route.front()].push_back(request);
  ++traffic.totals.requested;
  ++traffic.totals.waiting_to_enter;
}

double next_interval(const Traffic& traffic, const FlowProgress& progress, const Period& period) {
  if (period.spacing != Period::Spacing::Random) return 1;
  return Random(traffic.seed, progress.flow.index, progress.requested, Purpose::Interval, progress.period)
      .exponential();
}

void begin_period(const Traffic& traffic, FlowProgress& progress, const Period& period) {
  progress.owed = period.spacing == Period::Spacing::Random ? next_interval(traffic, progress, period) : 0;
}

void run_stream(Traffic& traffic, FlowProgress& progress, const Period& period) {
  const double rate = period.per_second * traffic.demand_scale;
  const double until = std::min(period.end - 1e-6, traffic.now());
  double time = std::max({0.0, period.begin, traffic.now() - traffic.step});
  if (rate <= 0 || until < time) return;
  while (progress.owed <= ((until - time) * rate) + kRounding) {
    time = std::min(until, time + (progress.owed / rate));
    request_one(traffic, progress, time);
    progress.owed = next_interval(traffic, progress, period);
  }
  progress.owed -= (until - time) * rate;
}

/// Whether the flow is over.
bool run_flow(Traffic& traffic, FlowProgress& progress) {
  const std::vector<Period>& periods = traffic.site->flows[progress.flow].periods;
  while (true) {
    const Period& period = periods[progress.period];
    if (period.begin > traffic.now() + kRounding) return false;
    if (period.spacing == Period::Spacing::Single) {
      traffic.singles_owed += traffic.demand_scale;
      for (; traffic.singles_owed >= 1; --traffic.singles_owed)
        request_one(traffic, progress, std::min(period.begin, traffic.now()));
    } else {
      run_stream(traffic, progress, period);
      if (period.end > traffic.now()) return false;
    }
    if (++progress.period == periods.size()) return true;
    begin_period(traffic, progress, periods[progress.period]);
  }
}

}  // namespace

TypeId draw_type(const Traffic& traffic, const Request& request) {
  Random random = random_for(traffic, request, Purpose::Journey);
  return pick_journey(traffic.site->flows[request.flow].journeys, random)->type;
}

TypeId draw_journey(const Traffic& traffic, const Request& request, std::vector<LinkId>& route) {
  const Site& site = *traffic.site;
  Random random = random_for(traffic, request, Purpose::Journey);
  const Journey* journey = pick_journey(site.flows[request.flow].journeys, random);
  route = journey->route;
  while (journey->follows_turning_shares && route.size() < kLongestWander) {
    const LinkId next = draw_turn(site, route.back(), site.types[journey->type].vehicle_class, random);
    if (!next) break;
    route.push_back(next);
  }
  return journey->type;
}

std::string name_of(const Site& site, FlowId flow, std::uint32_t number) {
  const Flow& source = site.flows[flow];
  const bool single = number == 0 && source.periods.front().spacing == Period::Spacing::Single;
  return single ? source.name : source.name + "." + std::to_string(number);
}

bool is_demand_over(const Traffic& traffic) {
  return traffic.flows.empty() && traffic.flows_begun == traffic.flows_by_start.size();
}

void request_vehicles(Traffic& traffic) {
  for (; traffic.flows_begun < traffic.flows_by_start.size(); ++traffic.flows_begun) {
    const FlowId flow = traffic.flows_by_start[traffic.flows_begun];
    const Period& first = traffic.site->flows[flow].periods.front();
    if (first.begin > traffic.now() + kRounding) break;
    begin_period(traffic, traffic.flows.emplace_back(FlowProgress{.flow = flow}), first);
  }
  std::erase_if(traffic.flows, [&](FlowProgress& progress) { return run_flow(traffic, progress); });
}

}  // namespace crossway::traffic

#include "traffic/demand.hpp"

#include <algorithm>
#include <utility>

#include "site/routing.hpp"
#include "traffic/feed.hpp"
#include "traffic/mix.hpp"
#include "traffic/phases.hpp"

namespace crossway::traffic {
namespace {

// Turning shares can send a vehicle round a closed network for ever.
constexpr std::size_t kLongestWander = 200;
constexpr double kRounding = 1e-9;

LinkId draw_turn(const Site& site, LinkId from, VehicleClass vehicle_class, Random& random) {
  LinkId chosen;
  double total = 0;
  for (const TurningShare& turn : site.turning_shares[from]) {
    if (turn.share <= 0 || !joins(site, from, turn.to, vehicle_class)) continue;
    total += turn.share;
    if (random.uniform() * total < turn.share) chosen = turn.to;
  }
  return chosen;
}

const Journey* pick_journey(const Site& site, const Request& request, Random& random) {
  const std::vector<Journey>& journeys = site.flows[request.flow].journeys;
  double left = random.uniform();
  if (request.journey >= 0 && std::cmp_less(request.journey, journeys.size())) return &journeys[request.journey];
  auto journey = journeys.begin();
  for (; journey + 1 != journeys.end() && left >= journey->share; ++journey) left -= journey->share;
  return &*journey;
}

void line_up(Traffic& traffic, const Request& request) {
  thread_local std::vector<LinkId> route;
  const TypeId type = draw_journey(traffic, request, route);
  for (std::size_t i = 1; i < route.size(); ++i) {
    traffic.events.asked.push_back({.from = route[i - 1], .to = route[i], .type = type});
  }
  traffic.waiting[route.front()].push_back(request);
  ++traffic.totals.requested;
  ++traffic.totals.waiting_to_enter;
}

void request_one(Traffic& traffic, FlowProgress& progress, double time) {
  Request request{.flow = progress.flow, .number = progress.requested++, .time = time};
  if (is_mixed(traffic)) request.journey = draw_from_mix(traffic, request);
  line_up(traffic, request);
}

double next_interval(const Traffic& traffic, const FlowProgress& progress, const Period& period) {
  if (period.spacing == Period::Spacing::Even) return 1;
  return Random(traffic.seed, progress.flow.index, progress.requested, Purpose::Interval, progress.period)
      .exponential();
}

void begin_period(const Traffic& traffic, FlowProgress& progress, const Period& period) {
  progress.owed = is_random(period) ? next_interval(traffic, progress, period) : 0;
  progress.countdown.begin_period();
}

void run_stream(Traffic& traffic, FlowProgress& progress, const Period& period, double scale) {
  const double rate = period.per_second * scale;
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

void run_count(Traffic& traffic, FlowProgress& progress, const Period& period, double scale) {
  progress.countdown.run(
      period, scale, traffic.now(), traffic.step, [&] { return next_interval(traffic, progress, period); },
      [&](double time) { request_one(traffic, progress, time); });
}

double scale_of(const Traffic& traffic, FlowId flow) {
  const auto own = traffic.flow_scales.find(flow);
  return own == traffic.flow_scales.end() ? traffic.demand_scale : traffic.demand_scale * own->second;
}

/// One that no flow or walker of the site could give.
std::string stem_for_fed(const Site& site) {
  std::string stem = "feed.";
  const auto clashes = [&](const auto& each) {
    return each.name.starts_with("feed") && (each.name + '.').starts_with(stem);
  };
  while (std::ranges::any_of(site.flows, clashes) || std::ranges::any_of(site.walker_groups, clashes)) {
    stem.insert(stem.size() - 1, "_");
  }
  return stem;
}

/// Whether the flow is over.
bool run_flow(Traffic& traffic, FlowProgress& progress, double streams_weight) {
  const double scale = scale_of(traffic, progress.flow);
  const auto scale_among = [&](double mean_weight) {
    const bool is_weighed = is_mixed(traffic) && mean_weight > 0;
    return is_weighed ? scale * traffic.mix.weights[progress.flow] / mean_weight : scale;
  };
  const std::vector<Period>& periods = traffic.site->flows[progress.flow].periods;
  while (true) {
    const Period& period = periods[progress.period];
    if (period.begin > traffic.now() + kRounding) return false;
    if (period.spacing == Period::Spacing::Single) {
      traffic.singles_owed += scale_among(traffic.mix.singles_weight);
      for (; traffic.singles_owed >= 1; --traffic.singles_owed)
        request_one(traffic, progress, std::min(period.begin, traffic.now()));
    } else if (is_counted(period)) {
      run_count(traffic, progress, period, scale_among(streams_weight));
      if (!has_reached(period.end, traffic.now(), traffic.step)) return false;
    } else {
      run_stream(traffic, progress, period, scale_among(streams_weight));
      if (period.end > traffic.now()) return false;
    }
    if (++progress.period == periods.size()) return true;
    begin_period(traffic, progress, periods[progress.period]);
  }
}

}  // namespace

void set_flow_scale(Traffic& traffic, FlowId flow, double scale) {
  traffic.flow_scales[flow] = scale;
  if (scale == 1) traffic.flow_scales.erase(flow);
}

TypeId draw_type(const Traffic& traffic, const Request& request) {
  if (!request.flow) return request.call.type;
  Random random = random_for(traffic, request, Purpose::Journey);
  return pick_journey(*traffic.site, request, random)->type;
}

TypeId draw_journey(const Traffic& traffic, const Request& request, std::vector<LinkId>& route) {
  const Site& site = *traffic.site;
  if (!request.flow) {
    route = route_of(site, request.call);
    return request.call.type;
  }
  Random random = random_for(traffic, request, Purpose::Journey);
  const Journey* journey = pick_journey(site, request, random);
  route = journey->route;
  while (journey->follows_turning_shares && route.size() < kLongestWander) {
    const LinkId next = draw_turn(site, route.back(), site.types[journey->type].vehicle_class, random);
    if (!next) break;
    route.push_back(next);
  }
  return journey->type;
}

std::string name_of(const Site& site, FlowId flow, std::uint32_t number) {
  if (!flow) return stem_for_fed(site) + std::to_string(number);
  const Flow& source = site.flows[flow];
  const bool single = number == 0 && source.periods.front().spacing == Period::Spacing::Single;
  return single ? source.name : source.name + "." + std::to_string(number);
}

bool is_demand_over(const Traffic& traffic) {
  return traffic.flows.empty() && traffic.expected.empty() && traffic.flows_begun == traffic.flows_by_start.size();
}

void request_vehicles(Traffic& traffic) {
  for (; traffic.flows_begun < traffic.flows_by_start.size(); ++traffic.flows_begun) {
    const FlowId flow = traffic.flows_by_start[traffic.flows_begun];
    const Period& first = traffic.site->flows[flow].periods.front();
    if (first.begin > traffic.now() + kRounding) break;
    begin_period(traffic, traffic.flows.emplace_back(FlowProgress{.flow = flow}), first);
  }
  const double streams_weight = is_mixed(traffic) ? weight_of_streams(traffic) : 1;
  std::erase_if(traffic.flows, [&](FlowProgress& progress) { return run_flow(traffic, progress, streams_weight); });
  while (!traffic.expected.empty() && has_reached(traffic.expected.back().time, traffic.now(), traffic.step)) {
    Request request = traffic.expected.back();
    traffic.expected.pop_back();
    request.time = std::min(request.time, traffic.now());
    line_up(traffic, request);
  }
}

}  // namespace crossway::traffic

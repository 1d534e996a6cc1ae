#include "traffic/mix.hpp"

#include <algorithm>

#include "traffic/demand.hpp"

namespace crossway::traffic {
namespace {

double weight_of(const Traffic& traffic, const Journey& journey) {
  return journey.share * factor_of(traffic.mix.factors, traffic.site->types[journey.type].kind);
}

}  // namespace

void set_mix(Traffic& traffic, Kind kind, double factor) {
  std::vector<double>& factors = traffic.mix.factors;
  factors.resize(kKindNames.size(), 1);
  factors.at(std::to_underlying(kind)) = factor;
  if (std::ranges::all_of(factors, [](double each) { return each == 1; })) factors.clear();
  weigh_flows(traffic);
}

void weigh_flows(Traffic& traffic) {
  Mix& mix = traffic.mix;
  mix.weights = {};
  if (!is_mixed(traffic)) return;
  double singles = 0;
  double sum = 0;
  for (const Flow& flow : traffic.site->flows) {
    double weight = 0;
    for (const Journey& journey : flow.journeys) weight += weight_of(traffic, journey);
    mix.weights.add(weight);
    const auto count = static_cast<double>(std::ranges::count(flow.periods, Period::Spacing::Single, &Period::spacing));
    singles += count;
    sum += count * weight;
  }
  mix.singles_weight = singles > 0 ? sum / singles : 1;
}

double weight_of_streams(const Traffic& traffic) {
  double rate = 0;
  double sum = 0;
  for (const FlowProgress& progress : traffic.flows) {
    const Period& period = traffic.site->flows[progress.flow].periods[progress.period];
    if (period.spacing == Period::Spacing::Single || period.begin > traffic.now()) continue;
    rate += period.per_second;
    sum += period.per_second * traffic.mix.weights[progress.flow];
  }
  return rate > 0 ? sum / rate : 0;
}

std::int32_t draw_from_mix(const Traffic& traffic, const Request& request) {
  double left = random_for(traffic, request, Purpose::Journey).uniform() * traffic.mix.weights[request.flow];
  std::int32_t chosen = Request::kByShare;
  for (std::int32_t index = 0; const Journey& journey : traffic.site->flows[request.flow].journeys) {
    const double weight = weight_of(traffic, journey);
    if (weight > 0 && left >= 0) chosen = index;
    left -= weight;
    ++index;
  }
  return chosen;
}

}  // namespace crossway::traffic

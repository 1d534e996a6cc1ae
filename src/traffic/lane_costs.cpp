#include "traffic/lane_costs.hpp"

#include <algorithm>
#include <cstdlib>

#include "site/routing.hpp"
#include "traffic/closures.hpp"
#include "traffic/rider_lanes.hpp"

namespace crossway::traffic {
namespace {

constexpr double kLookAhead = 600;
// What lies beyond a link this long does not matter before it.
constexpr double kRoomForAnyChange = 260;
constexpr std::size_t kMostLinks = 16;

// A change that is left for a later link may find a queue in the way.
constexpr double kPuttingOff = 2.5;
constexpr double kMostForQueue = 15;
constexpr double kMissedStop = 1e3;
constexpr double kCostOfEachQueued = 1.5;
constexpr double kEachLaneFromHome = 4;

/// Makes the lanes of a link dearer for a rider, the further they are from its own.
void favour_home(const Traffic& traffic, const Vehicle& vehicle, LinkId link, std::span<double> costs) {
  const int home = home_lane(traffic, vehicle, link);
  for (int lane = 0; double& cost : costs) cost += kEachLaneFromHome * std::abs(lane++ - home);
}

}  // namespace

bool may_use(const Traffic& traffic, const Vehicle& vehicle, TrackId track) {
  return traffic.passage(vehicle, track).open && !is_closed(traffic, track) &&
         permits(*traffic.site, track, traffic.site->types[vehicle.type].vehicle_class);
}

LaneCosts::LaneCosts(const Traffic& traffic, const Vehicle& vehicle, std::size_t route_index)
    : traffic_(&traffic), vehicle_(&vehicle), index_(route_index), charts_(traffic.atlas.charts(vehicle.type)) {
  __builtin_prefetch(chart(index_).exits.data());
  if (const std::size_t widest = traffic.atlas.most_lanes(); widest > kUsualLanes) {
    wide_.resize(2 * widest);
    staying_ = wide_.data();
    entering_ = wide_.data() + widest;
  }
  std::size_t last = index_;
  for (double metres = 0; last + 1 < vehicle.route.size() && metres < kLookAhead && last < index_ + kMostLinks;) {
    const LaneChart& next = chart(++last);
    __builtin_prefetch(next.exits.data());
    metres += next.length > kRoomForAnyChange ? kLookAhead : next.length;
  }

  const bool rider = keeps_to_kerb(traffic, vehicle);
  for (std::size_t index = last;; --index) {
    const std::size_t lanes = chart(index).lanes.size();
    price_staying(index);
    if (rider && index == last) favour_home(traffic, vehicle, vehicle.route[index], {staying_, lanes});
    if (index == index_) break;
    price_entering(index);
    if (rider) favour_home(traffic, vehicle, vehicle.route[index], {entering_, lanes});
  }
}

void LaneCosts::price_staying(std::size_t index) {
  const LaneChart& here = chart(index);
  const LinkId next = link_after(index);
  const double dead_end = index == index_ ? kForever : 2 * kMissedTurn;
  for (std::size_t lane = 0; lane < here.lanes.size(); ++lane)
    staying_[lane] = !next && here.permits(lane) ? 0 : dead_end;
  for (const LaneChart::Exit& exit : here.exits) {
    const double cost = exit.link == next && !avoids(index, exit.to) ? entering_[exit.to_lane] + exit.cost : kForever;
    staying_[exit.from_lane] = std::min(staying_[exit.from_lane], cost);
  }
}

void LaneCosts::price_entering(std::size_t index) {
  const LaneChart& here = chart(index);
  const std::size_t lanes = here.lanes.size();
  const bool is_plain = vehicle_->halts.empty() && traffic_->closed.empty();
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    if (!is_plain) {
      entering_[lane] = advise(index, static_cast<int>(lane), 0).cost;
      continue;
    }
    double least = kForever;
    for (std::size_t other = 0; other < lanes; ++other)
      least = std::min(least, staying_[other] + (kPuttingOff * here.costs_from(lane)[other]));
    entering_[lane] = least;
  }
}

/// One who is cut off makes for the lane that it will need once the way is open again.
bool LaneCosts::avoids(std::size_t index, TrackId lane) const {
  return is_closed(*traffic_, lane) && !is_cut_off(*traffic_, *vehicle_, index);
}

double LaneCosts::change_cost(std::size_t index, int from, int to, Span part) const {
  const LaneChart& here = chart(index);
  const double weight = index == index_ ? 1 : kPuttingOff;
  if (part.from <= 0 && part.to == kForever && traffic_->closed.empty()) return weight * here.costs_from(from)[to];
  const auto spans_of = [&](int lane) { return change_spans_on(*traffic_, *vehicle_, index, here.lanes[lane]); };
  const auto open_from = [&](int lane) {
    const bool usable = here.permits(lane) && !avoids(index, here.lanes[lane]);
    return usable ? opens_for(*traffic_, *vehicle_, here.lanes[lane]) : kForever;
  };
  return weight * cost_of_changing(from, to, part, spans_of, open_from);
}

LaneAdvice LaneCosts::best_end(std::size_t index, int lane, double position) const {
  LaneAdvice best{.cost = staying_[lane], .target = lane};
  for (int other = 0; std::cmp_less(other, chart(index).lanes.size()); ++other) {
    if (staying_[other] + std::abs(other - lane) >= best.cost) continue;
    const double cost = staying_[other] + change_cost(index, lane, other, {.from = position, .to = kForever});
    if (cost < best.cost) best = {.cost = cost, .target = other};
  }
  return best;
}

LaneAdvice LaneCosts::advise(std::size_t index, int lane, double position) const {
  LaneAdvice direct = best_end(index, lane, position);
  const auto halt = std::ranges::find(vehicle_->halts, index, &Halt::route_index);
  if (halt == vehicle_->halts.end()) return direct;

  const Stop& stop = traffic_->site->flows[vehicle_->request.flow].stops[halt->stop];
  const int stop_lane = traffic_->track(stop.lane).index;
  const double place = stop.position - traffic_->size(*vehicle_).nose();
  const double cost =
      change_cost(index, lane, stop_lane, {.from = position, .to = place}) + best_end(index, stop_lane, place).cost;
  direct.cost += kMissedStop;
  return cost < direct.cost ? LaneAdvice{.cost = cost, .target = stop_lane, .until = place} : direct;
}

LaneCosts::Way LaneCosts::best_way(int lane) const {
  const LinkId next = link_after(index_);
  const auto leads_on = [&](const LaneChart::Exit& exit) {
    return std::cmp_equal(exit.from_lane, lane) && exit.link == next;
  };
  Way best{.has_choice = std::ranges::count_if(chart(index_).exits, leads_on) > 1};
  double least = kForever;
  for (const LaneChart::Exit& exit : chart(index_).exits) {
    if (!leads_on(exit) || is_closed(*traffic_, exit.to)) continue;
    const auto queued = best.has_choice ? static_cast<double>(traffic_->tracks[exit.to].slots.size()) : 0;
    const double cost = entering_[exit.to_lane] + exit.cost + std::min(kMostForQueue, kCostOfEachQueued * queued);
    if (cost >= least) continue;
    least = cost;
    best.movement = exit.movement;
    best.to = exit.to;
  }
  return best;
}

}  // namespace crossway::traffic

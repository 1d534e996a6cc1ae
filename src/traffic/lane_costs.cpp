#include "traffic/lane_costs.hpp"

#include <algorithm>
#include <cstdlib>

#include "site/lane_changes.hpp"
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

LaneCosts::LaneCosts(Traffic& traffic, const Vehicle& vehicle, std::size_t route_index)
    : traffic_(&traffic),
      vehicle_(&vehicle),
      index_(route_index),
      class_(std::to_underlying(traffic.site->types[vehicle.type].vehicle_class)) {
  std::size_t last = index_;
  std::size_t widest = table(last).lanes.size();
  for (double metres = 0; last + 1 < vehicle.route.size() && metres < kLookAhead && last < index_ + kMostLinks;) {
    const LaneTable& next = table(++last);
    __builtin_prefetch(next.exits.data());
    __builtin_prefetch(next.change_costs.data());
    metres += next.length > kRoomForAnyChange ? kLookAhead : next.length;
    widest = std::max(widest, table(last).lanes.size());
  }
  for (const LaneTable::Exit& exit : table(last).exits) widest = std::max<std::size_t>(widest, exit.to_lane + 1);
  traffic.lane_costs.assign(2 * widest, 0);
  staying_ = std::span(traffic.lane_costs).first(widest);
  entering_ = std::span(traffic.lane_costs).last(widest);

  const bool rider = keeps_to_kerb(traffic, vehicle);
  for (std::size_t index = last;; --index) {
    const LaneTable& here = table(index);
    const double dead_end = index == index_ ? kForever : 2 * kMissedTurn;
    for (std::size_t lane = 0; lane < here.lanes.size(); ++lane) {
      staying_[lane] = index + 1 == vehicle.route.size() && here.lanes[lane][class_] ? 0 : dead_end;
    }
    for (const LaneTable::Exit& exit : here.exits) {
      staying_[exit.from_lane] = std::min(staying_[exit.from_lane], exit_cost(index, exit));
    }
    if (rider && index == last) favour_home(traffic, vehicle, vehicle.route[index], staying_);
    if (index == index_) break;
    for (int lane = 0; std::cmp_less(lane, here.lanes.size()); ++lane) entering_[lane] = advise(index, lane, 0).cost;
    if (rider) favour_home(traffic, vehicle, vehicle.route[index], entering_);
  }
}

const LaneTable& LaneCosts::table(std::size_t index) const {
  return traffic_->site->clearance.lane_tables[vehicle_->size][vehicle_->route[index]];
}

/// One who is cut off makes for the lane that it will need once the way is open again.
bool LaneCosts::avoids(std::size_t index, TrackId lane) const {
  return is_closed(*traffic_, lane) && !is_cut_off(*traffic_, *vehicle_, index);
}

double LaneCosts::exit_cost(std::size_t index, const LaneTable::Exit& exit) const {
  const bool leads_on = index + 1 < vehicle_->route.size() && exit.link == vehicle_->route[index + 1];
  return leads_on && exit.classes[class_] && !avoids(index, exit.to) ? entering_[exit.to_lane] + exit.cost : kForever;
}

double LaneCosts::change_cost(std::size_t index, int from, int to, Span part) const {
  const LaneTable& here = table(index);
  const auto usable = [&](int lane) {
    return here.lanes[lane][class_] &&
           (traffic_->closed.empty() || !avoids(index, traffic_->site->links[vehicle_->route[index]].lanes[lane]));
  };
  const double weight = index == index_ ? 1 : kPuttingOff;
  if (part.from > 0 || part.to < kForever) {
    const Site& site = *traffic_->site;
    return weight * crossway::change_cost(site, site.links[vehicle_->route[index]].lanes, from, to, vehicle_->size,
                                          part, usable);
  }
  for (int lane = std::min(from, to); lane <= std::max(from, to); ++lane) {
    if (lane != from && !usable(lane)) return kForever;
  }
  return weight * here.change_costs[(from * here.lanes.size()) + to];
}

LaneAdvice LaneCosts::best_end(std::size_t index, int lane, double position) const {
  LaneAdvice best{.cost = staying_[lane], .target = lane};
  for (int other = 0; std::cmp_less(other, table(index).lanes.size()); ++other) {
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

TrackId LaneCosts::best_exit(int lane) const {
  TrackId best;
  double least = kForever;
  for (const LaneTable::Exit& exit : table(index_).exits) {
    if (exit.from_lane != lane || is_closed(*traffic_, exit.to) || exit_cost(index_, exit) >= least) continue;
    const auto queued = static_cast<double>(traffic_->tracks[exit.to].slots.size());
    const double cost = exit_cost(index_, exit) + std::min(kMostForQueue, kCostOfEachQueued * queued);
    if (cost < least) {
      least = cost;
      best = exit.movement;
    }
  }
  return best;
}

bool has_choice_of_exit(const Traffic& traffic, const Vehicle& vehicle, const Leg& lane) {
  const auto& exits = traffic.site->clearance.lane_tables[vehicle.size][vehicle.route[lane.route_index]].exits;
  return std::ranges::count_if(exits, [&](const LaneTable::Exit& exit) {
           return exit.from_lane == lane.lane_index && exit.link == vehicle.route[lane.route_index + 1];
         }) > 1;
}

}  // namespace crossway::traffic

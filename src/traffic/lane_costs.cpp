#include "traffic/lane_costs.hpp"

#include <algorithm>
#include <cstdlib>

#include "site/lane_changes.hpp"
#include "site/routing.hpp"

namespace crossway::traffic {
namespace {

constexpr double kLookAhead = 280;
constexpr std::size_t kMostLinks = 16;

// A change that is left for a later link may find a queue in the way.
constexpr double kPuttingOff = 2;
constexpr double kMostForQueue = 15;
constexpr double kMissedStop = 1e3;
constexpr double kCostOfEachQueued = 1.5;

}  // namespace

bool may_use(const Traffic& traffic, const Vehicle& vehicle, TrackId track) {
  return traffic.passage(vehicle, track).open &&
         permits(*traffic.site, track, traffic.site->types[vehicle.type].vehicle_class);
}

LaneCosts::LaneCosts(Traffic& traffic, const Vehicle& vehicle, std::size_t route_index)
    : traffic_(&traffic), vehicle_(&vehicle), index_(route_index) {
  std::size_t last = index_;
  std::size_t widest = lanes(last).size();
  for (double metres = 0; last + 1 < vehicle.route.size() && metres < kLookAhead && last < index_ + kMostLinks;) {
    metres += traffic.track(lanes(++last).front()).length();
    widest = std::max(widest, lanes(last).size());
  }
  if (last + 1 < vehicle.route.size()) widest = std::max(widest, lanes(last + 1).size());
  traffic.lane_costs.assign(2 * widest, 0);
  staying_ = std::span(traffic.lane_costs).first(widest);
  entering_ = std::span(traffic.lane_costs).last(widest);

  for (std::size_t index = last;; --index) {
    const std::vector<TrackId>& here = lanes(index);
    for (std::size_t lane = 0; lane < here.size(); ++lane) {
      double cost = index == index_ ? kForever : 2 * kMissedTurn;
      if (index + 1 == vehicle.route.size() && may_use(traffic, vehicle, here[lane])) cost = 0;
      for (const TrackId exit : traffic.track(here[lane]).exits) cost = std::min(cost, exit_cost(index, exit));
      staying_[lane] = cost;
    }
    if (index == index_) break;
    for (std::size_t lane = 0; lane < here.size(); ++lane)
      entering_[lane] = advise(index, static_cast<int>(lane), 0).cost;
  }
}

const std::vector<TrackId>& LaneCosts::lanes(std::size_t index) const {
  return traffic_->site->links[vehicle_->route[index]].lanes;
}

double LaneCosts::exit_cost(std::size_t index, TrackId exit) const {
  const Track& movement = traffic_->track(exit);
  const Track& next = traffic_->track(movement.to);
  if (index + 1 >= vehicle_->route.size() || next.link != vehicle_->route[index + 1] ||
      !may_use(*traffic_, *vehicle_, exit)) {
    return kForever;
  }
  if (movement.role != Track::Role::Shortcut) return entering_[next.index];
  return entering_[next.index] + shortcut_cost(next.width, movement.length());
}

double LaneCosts::change_cost(std::size_t index, int from, int to, Span part) const {
  const auto usable = [&](TrackId lane) { return may_use(*traffic_, *vehicle_, lane); };
  return (index == index_ ? 1 : kPuttingOff) *
         crossway::change_cost(*traffic_->site, lanes(index), from, to, vehicle_->size, part, usable);
}

LaneAdvice LaneCosts::best_end(std::size_t index, int lane, double position) const {
  LaneAdvice best{.cost = staying_[lane], .target = lane};
  for (int other = 0; std::cmp_less(other, lanes(index).size()); ++other) {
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

TrackId LaneCosts::best_exit(TrackId lane) const {
  TrackId best;
  double least = kForever;
  for (const TrackId exit : traffic_->track(lane).exits) {
    const auto queued = static_cast<double>(traffic_->tracks[traffic_->track(exit).to].slots.size());
    const double cost = exit_cost(index_, exit) + std::min(kMostForQueue, kCostOfEachQueued * queued);
    if (cost < least) {
      least = cost;
      best = exit;
    }
  }
  return best;
}

}  // namespace crossway::traffic

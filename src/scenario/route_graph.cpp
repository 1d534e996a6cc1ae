#include "scenario/route_graph.hpp"

#include <algorithm>
#include <cstddef>
#include <map>
#include <ranges>
#include <set>

namespace crossway::scenario {
namespace {

constexpr double kSecondsForARightAngle = 5;
constexpr double kSecondsToJoinAGreaterRoad = 4;
constexpr double kSpeedOnARing = 8;
constexpr double kBackwards = -0.8;
constexpr double kTurnRoundToll = 30;
// Drivers take a service road only to get somewhere on it, and a private one only when there is no other way.
constexpr double kServiceToll = 300;
constexpr double kPrivateToll = 3000;

using Sequence = std::vector<Direction>;

bool is_service(const Road& road) { return road.priority < 0; }

bool is_closed_to_cars(const Road& road) {
  return !allowed_on(road.lanes).allows(VehicleClass::Car) && !allowed_on(road.back_lanes).allows(VehicleClass::Car);
}

std::set<Sequence> bans_of(const Scenario& scenario,
                           const std::function<std::optional<Direction>(const std::string&)>& find) {
  std::set<Sequence> bans;
  for (const Junction& junction : scenario.junctions) {
    for (const std::vector<std::string>& names : junction.banned_turns) {
      Sequence ban;
      for (const std::string& name : names) {
        if (const auto direction = find(name)) ban.push_back(*direction);
      }
      if (ban.size() == names.size() && ban.size() > 1) bans.insert(std::move(ban));
    }
  }
  return bans;
}

/// The place of one who has come along `way`: that of its longest end which begins a ban. None if it ends in a ban.
std::optional<std::uint32_t> place_after(Sequence way, const std::set<Sequence>& bans,
                                         const std::map<Sequence, std::uint32_t>& beginnings) {
  std::optional<std::uint32_t> place;
  for (; way.size() > 1; way.erase(way.begin())) {
    if (bans.contains(way)) return std::nullopt;
    if (const auto found = beginnings.find(way); !place && found != beginnings.end()) place = found->second;
  }
  return place.value_or(way.front());
}

}  // namespace

Permissions allowed_on(const std::vector<Lane>& lanes) {
  Permissions allowed = Permissions::none();
  for (const Lane& lane : lanes) allowed.bits |= lane.allowed.bits;
  return allowed;
}

void price(RouteStep& step, const Road* from, const Road* to, double metres, double cosine) {
  step.seconds = (metres / (to != nullptr ? to->speed_limit : kSpeedOnARing)) + (kSecondsForARightAngle * (1 - cosine));
  step.toll = cosine < kBackwards ? kTurnRoundToll : 0;
  if (from == nullptr || to == nullptr) return;
  if (to->priority > from->priority) step.seconds += kSecondsToJoinAGreaterRoad;
  if (is_service(*to) && !is_service(*from)) step.toll += kServiceToll;
  if (is_closed_to_cars(*to) && !is_closed_to_cars(*from)) step.toll += kPrivateToll;
}

RouteGraph::RouteGraph(std::vector<std::vector<RouteStep>> steps, const Scenario& scenario,
                       const std::function<std::optional<Direction>(const std::string&)>& find)
    : steps_(std::move(steps)),
      directions_(std::from_range, std::views::iota(Direction{0}, static_cast<Direction>(steps_.size()))) {
  const std::set<Sequence> bans = bans_of(scenario, find);
  std::map<Sequence, std::uint32_t> beginnings;
  for (const Sequence& ban : bans) {
    for (Sequence way{ban.front()}; way.size() < ban.size(); way.push_back(ban[way.size()])) {
      const auto place = static_cast<std::uint32_t>(way.size() == 1 ? way.front() : steps_.size());
      if (!beginnings.try_emplace(way, place).second || way.size() == 1) continue;
      steps_.push_back(steps_[way.back()]);
      directions_.push_back(way.back());
    }
  }
  for (const auto& [way, place] : beginnings) {
    std::vector<RouteStep> open;
    for (RouteStep step : steps_[place]) {
      Sequence longer = way;
      longer.push_back(step.to);
      const auto next = place_after(std::move(longer), bans, beginnings);
      if (!next) continue;
      step.to = *next;
      open.push_back(step);
    }
    steps_[place] = std::move(open);
  }
}

RouteSearch::RouteSearch(const RouteGraph& graph, Permissions classes)
    : graph_(&graph), classes_(classes), labels_(graph.steps_.size()) {}

void RouteSearch::start(Direction from) {
  for (const std::uint32_t place : touched_) labels_[place] = labels_[graph_->directions_[place]] = {};
  touched_.assign(1, from);
  from_ = from;
  labels_[from].cost = 0;
  open_ = {};
  open_.emplace(0, from);
}

std::optional<RouteSearch::Reached> RouteSearch::next() {
  while (!open_.empty()) {
    const auto [cost, place] = open_.top();
    open_.pop();
    if (cost > labels_[place].cost) continue;
    const double seconds = labels_[place].seconds;
    for (const RouteStep& step : graph_->steps_[place]) {
      Label& label = labels_[step.to];
      const double total = cost + step.seconds + step.toll;
      if (total >= label.cost || (step.allowed.bits & classes_.bits) == 0) continue;
      label = {.cost = total, .seconds = seconds + step.seconds, .previous = place, .arrival = label.arrival};
      touched_.push_back(step.to);
      open_.emplace(total, step.to);
    }
    const Direction direction = graph_->directions_[place];
    if (labels_[direction].arrival != kNone) continue;
    labels_[direction].arrival = place;
    return Reached{.direction = direction, .seconds = seconds};
  }
  return std::nullopt;
}

std::vector<Direction> RouteSearch::route(Direction from, Direction to) {
  if (from != from_) start(from);
  while (labels_[to].arrival == kNone) {
    if (!next()) return {};
  }
  std::vector<Direction> route;
  for (std::uint32_t place = labels_[to].arrival; place != kNone; place = labels_[place].previous) {
    route.push_back(graph_->directions_[place]);
  }
  std::ranges::reverse(route);
  return route;
}

}  // namespace crossway::scenario

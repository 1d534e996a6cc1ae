// Turning volumes as routes. What one junction sends along a street is seldom what the next one counts, so the
// difference starts or ends on that street. The volumes are then used up in packets, each of which takes at every
// junction the turn that is furthest behind. So every movement gets exactly its volume.

#include <algorithm>
#include <cmath>
#include <format>
#include <set>

#include "import/utdf/network.hpp"

namespace crossway::utdf {
namespace {

// Smaller packets mix the streams better, and make a longer file.
constexpr int kMostPackets = 2000;
constexpr double kStraightOn = 0.7;  // The cosine of 45 degrees.
constexpr double kDrivewayAt = 15;
// Most of a road that is shorter than this lies within its junctions.
constexpr double kShortRoad = 80;
constexpr double kDrivewayOnShortRoad = 5;

struct Share {
  std::size_t street = 0;
  int volume = 0;
  int left = 0;
};

/// The ways from one counted junction to the next, straight through any that were not counted.
struct Street {
  std::vector<std::size_t> ways;
  std::vector<Share> turns;
  int arriving = 0;  ///< Still to come from upstream.
  int surplus = 0;   ///< Of those, at first, how many do not go on.
  double heavy = 0;

  [[nodiscard]] int leaving() const {
    return std::ranges::fold_left(turns, 0, [](int sum, const Share& turn) { return sum + turn.left; });
  }
};

Vec2 heading_between(const Node& from, const Node& to) { return unit(to.position.xy() - from.position.xy()); }

double driveway_on(const Way& way) {
  const double length = distance(way.nodes.front()->position.xy(), way.end().position.xy());
  return length < kShortRoad ? kDrivewayOnShortRoad : kDrivewayAt;
}

/// The through movement, or the only one.
std::optional<std::size_t> way_on(const Network& network, const Way& way) {
  const Node& end = way.end();
  std::set<int> exits;
  for (const GroupedLane& lane : way.lanes) {
    for (const LaneGroup* group : lane.groups) {
      if (group->movement.turn == Turn::Straight) return network.way_out(end.id, group->to);
      if (group->movement.turn != Turn::Back) exits.insert(group->to);
    }
  }
  if (!exits.empty()) return exits.size() == 1 ? network.way_out(end.id, *exits.begin()) : std::nullopt;
  const Node& before = *way.nodes[way.nodes.size() - 2];
  for (const Approach& other : end.approaches) {
    const auto next = network.way_out(end.id, other.from);
    if (!next || other.from == before.id) continue;
    const double straightness = dot(heading_between(before, end), heading_between(end, *network.ways[*next].nodes[1]));
    if (end.approaches.size() == 2 || straightness > kStraightOn) return next;
  }
  return std::nullopt;
}

class Router {
 public:
  Router(const Network& network, Notes& notes) : network_(&network), notes_(&notes) {
    join_streets();
    for (Street& street : streets_) add_turns(street);
    for (Street& street : streets_) {
      street.surplus = street.arriving - street.leaving();
      note_imbalance(street);
    }
  }

  void use_up_volumes() {
    const int total = std::ranges::fold_left(
        streets_, 0, [](int sum, const Street& each) { return sum + std::max(0, -each.surplus); });
    packet_ = 1 + (total / kMostPackets);
    // In turns, so that the streams mix. Whatever is then left goes round a block, and may start anywhere.
    for (const bool anywhere : {false, true}) {
      for (bool has_sent = true; has_sent;) {
        has_sent = false;
        for (std::size_t i = 0; i < streets_.size(); ++i) {
          const int wanted = streets_[i].leaving() - (anywhere ? 0 : streets_[i].arriving);
          if (wanted > 0) send(i, std::min(wanted, packet_));
          has_sent = has_sent || wanted > 0;
        }
      }
    }
  }

  void add_flows(Scenario& scenario) const {
    std::map<std::pair<std::size_t, bool>, scenario::Flow> flows;
    for (const auto& [streets, volume] : routes_) {
      const bool ends_midway = !network_->ways[streets_[streets.back()].ways.back()].ends_at_edge;
      scenario::RouteShare route{.share = static_cast<double>(volume)};
      for (const std::size_t street : streets) {
        for (const std::size_t way : streets_[street].ways) route.roads.push_back(network_->ways[way].name);
      }
      if (ends_midway) route.roads.resize(route.roads.size() + 1 - streets_[streets.back()].ways.size());
      scenario::Flow& flow = flows[{streets.front(), ends_midway}];
      flow.routes.push_back(std::move(route));
      if (!ends_midway) continue;
      std::optional<double>& arrival = flow.departure.arrival_position;
      arrival =
          std::min(arrival.value_or(kForever), driveway_on(network_->ways[streets_[streets.back()].ways.front()]));
    }
    std::map<std::string, int> ids;
    for (auto& [key, flow] : flows) {
      const Street& street = streets_[key.first];
      const Way& first = network_->ways[street.ways.front()];
      flow.id = std::format("{}_{}{}", first.nodes.front()->id, first.end().id, key.second ? "_local" : "");
      if (const int repeat = ++ids[flow.id]; repeat > 1) flow.id += std::format("_{}", repeat);
      double per_hour = 0;
      for (const scenario::RouteShare& route : flow.routes) per_hour += route.share;
      flow.periods = {{.per_second = per_hour / 3600}};
      const double trucks = std::round(100 * street.heavy);
      flow.types = {{.type = "car", .share = 100 - trucks}, {.type = "truck", .share = trucks}};

      scenario.flows.push_back(std::move(flow));
    }
  }

 private:
  void join_streets() {
    const std::vector<Way>& ways = network_->ways;
    std::map<std::size_t, std::size_t> next;
    std::set<std::size_t> continued;
    for (std::size_t i = 0; i < ways.size(); ++i) {
      if (ways[i].ends_at_edge || ways[i].end().is_counted()) continue;
      if (const auto on = way_on(*network_, ways[i]); on && continued.insert(*on).second) next[i] = *on;
    }
    for (std::size_t i = 0; i < ways.size(); ++i) {
      if (continued.contains(i)) continue;
      starting_with_[i] = streets_.size();
      Street& street = streets_.emplace_back(std::vector{i});
      while (next.contains(street.ways.back())) street.ways.push_back(next.at(street.ways.back()));
    }
  }

  void add_turns(Street& street) {
    const Way& way = network_->ways[street.ways.back()];
    if (way.ends_at_edge) return;
    double heavy = 0;
    for (const LaneGroup& group : way.approach->groups) {
      const auto has_it = [&](const GroupedLane& lane) { return std::ranges::contains(lane.groups, &group); };
      const auto next = network_->way_out(way.end().id, group.to);
      if (group.volume == 0 || !next || std::ranges::none_of(way.lanes, has_it)) continue;
      street.turns.push_back({.street = starting_with_.at(*next), .volume = group.volume, .left = group.volume});
      streets_[street.turns.back().street].arriving += group.volume;
      heavy += group.volume * group.heavy;
    }
    street.heavy = heavy / std::max(1, street.leaving());
  }

  void note_imbalance(const Street& street) const {
    const Way& last = network_->ways[street.ways.back()];
    if (street.surplus == 0 || street.arriving == 0 || last.ends_at_edge) return;
    notes_->push_back({ImportNote::Kind::Guessed,
                       std::format("{} an hour between node {} and node {}", std::abs(street.surplus),
                                   network_->ways[street.ways.front()].nodes.front()->id, last.end().id),
                       street.surplus > 0 ? "a junction counts less than is sent to it, so the rest leave on the way"
                                          : "a junction counts more than is sent to it, so the rest start on the way"});
  }

  void send(std::size_t first, int volume) {
    std::vector route{first};
    std::vector<Share*> taken;
    while (true) {
      Street& street = streets_[route.back()];
      Share* best = nullptr;
      const int ending = route.size() > 1 && street.surplus > 0 ? street.arriving - street.leaving() : 0;
      double most_behind = ending > 0 ? (ending - 0.5) / street.surplus : 0;
      for (Share& turn : street.turns) {
        const double behind = (turn.left - 0.5) / turn.volume;
        if (behind <= most_behind || (route.size() > 1 && std::ranges::contains(route, turn.street))) continue;
        most_behind = behind;
        best = &turn;
      }
      if (best == nullptr) {
        volume = ending > 0 ? std::min(volume, ending) : volume;
        break;
      }
      volume = std::min(volume, best->left);
      taken.push_back(best);
      route.push_back(best->street);
    }
    for (Share* turn : taken) {
      turn->left -= volume;
      streets_[turn->street].arriving -= volume;
    }
    routes_[route] += volume;
  }

  const Network* network_;
  Notes* notes_;
  std::vector<Street> streets_;
  std::map<std::size_t, std::size_t> starting_with_;  ///< The street of each way that is the first of one.
  std::map<std::vector<std::size_t>, int> routes_;
  int packet_ = 1;
};

}  // namespace

void route_volumes(const Network& network, Scenario& scenario, Notes& notes) {
  Router router(network, notes);
  router.use_up_volumes();
  router.add_flows(scenario);
}

}  // namespace crossway::utdf

#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>
#include <set>

#include "import/utdf/network.hpp"

namespace crossway::utdf {
namespace {

using Chain = std::vector<const Node*>;

constexpr double kCurveStep = 30;
constexpr double kShortOfSharedEdge = 40;

/// Points along a link, without its ends.
std::vector<Vec3> curve_between(const Node& from, const Node& to) {
  const auto control = [](const Node& at, const Node& other) {
    const Approach* approach = at.approach_from(other.id);
    return approach != nullptr ? approach->curve_point : std::nullopt;
  };
  const std::optional<Vec2> first = control(from, to);
  const std::optional<Vec2> second = control(to, from);
  if (!first && !second) return {};
  const Vec2 a = from.position.xy();
  const Vec2 d = to.position.xy();
  const Vec2 b = first.value_or(a);
  const Vec2 c = second.value_or(d);
  const int pieces = static_cast<int>(std::clamp(distance(a, d) / kCurveStep, 3.0, 16.0));
  std::vector<Vec3> points;
  points.reserve(static_cast<std::size_t>(pieces));
  for (int i = 1; i < pieces; ++i) {
    const double t = static_cast<double>(i) / pieces;
    const double s = 1 - t;
    const Vec2 point = (a * (s * s * s)) + (b * (3 * s * s * t)) + (c * (3 * s * t * t)) + (d * (t * t * t));
    points.push_back(at_height(point, std::lerp(from.position.z, to.position.z, t)));
  }
  return points;
}

double left_bays_width(const std::vector<scenario::Lane>& lanes) {
  double width = 0;
  for (const scenario::Lane& lane : lanes | std::views::reverse) {
    if (!lane.bay_length) break;
    width += lane.width;
  }
  return width;
}

/// To a tenth of a km/h.
double limit_of(const Approach& approach) {
  return approach.speed > 1 ? std::round(approach.speed * 36) / 36 : scenario::Road{}.speed_limit;
}

class Tracer {
 public:
  Tracer(Network& network, Scenario& scenario, Notes& notes)
      : network_(&network), scenario_(&scenario), notes_(&notes) {}

  void trace(std::span<const int> chosen) {
    for (const int id : chosen) keep(network_->nodes.at(id));
    std::vector<Chain> chains;
    // The list grows as bends are found that have to stay.
    for (std::size_t done = 0; done < network_->inner.size();) {
      const Node& node = *network_->inner[done++];
      for (const Approach& approach : node.approaches) {
        if (approach.from == 0 || traced_.contains({node.id, approach.from})) continue;
        if (Chain chain = follow(node, approach); has_lanes(chain)) chains.push_back(std::move(chain));
      }
    }
    for (const Chain& chain : chains) ++roads_at_[chain.back()->id];
    for (Chain& chain : chains) add_road(std::move(chain));
  }

 private:
  void keep(const Node& node) {
    if (kept_.insert(node.id).second) network_->inner.push_back(&node);
  }

  [[nodiscard]] const Node& upstream(const Node& node, const Approach& approach) const {
    const auto found = network_->nodes.find(approach.from);
    if (found != network_->nodes.end() && approach.from != node.id) return found->second;
    throw InputError(approach.source,
                     std::format("node {} has a link from node {}, which is {}", node.id, approach.from,
                                 approach.from == node.id ? "itself" : "not in [Nodes]"),
                     "correct its Up ID, or add the node");
  }

  /// Whether both directions have the same lanes before and after a bend.
  [[nodiscard]] bool changes_nothing(const Node& bend) const {
    if (bend.approaches.size() != 2) return false;
    const auto holds = [&](const Approach& in, const Approach& other) {
      return full_lanes(&in) == full_lanes(upstream(bend, other).approach_from(bend.id));
    };
    return holds(bend.approaches.front(), bend.approaches.back()) &&
           holds(bend.approaches.back(), bend.approaches.front());
  }

  Chain follow(const Node& start, const Approach& first) {
    Chain chain{&start, &upstream(start, first)};
    const auto before = [&] { return chain[chain.size() - 2]->id; };
    while (chain.back()->type == Node::Type::Bend && chain.back()->approaches.size() > 1) {
      const Node& bend = *chain.back();
      if (kept_.contains(bend.id) || bend.approach_from(before()) == nullptr || !changes_nothing(bend) ||
          std::ranges::count(chain, &bend) > 1) {
        keep(bend);
        break;
      }
      chain.push_back(&upstream(bend, bend.approaches[bend.approaches.front().from == before() ? 1 : 0]));
    }
    traced_.emplace(chain.back()->id, before());
    return chain;
  }

  static const Approach* last_approach(const Chain& chain) {
    return chain.back()->approach_from(chain[chain.size() - 2]->id);
  }

  [[nodiscard]] bool has_lanes(const Chain& chain) const {
    if (full_lanes(last_approach(chain)) + full_lanes(chain.front()->approach_from(chain[1]->id)) > 0) return true;
    notes_->push_back({ImportNote::Kind::Dropped,
                       std::format("from node {} to {}", chain.front()->id, chain.back()->id),
                       "the link has no lanes either way"});
    return false;
  }

  /// The lanes of one direction. It becomes a way if it has any.
  std::vector<scenario::Lane> add_way(const std::string& name, const Chain& chain) {
    const Approach* approach = last_approach(chain);
    const Node& end = *chain.back();
    if (full_lanes(approach) == 0) return {};
    const bool ends_at_edge = !kept_.contains(end.id);
    const auto leads_on = [&](const LaneGroup& group) {
      const auto next = network_->nodes.find(group.to);
      return !ends_at_edge && next != network_->nodes.end() && end.approach_from(group.to) != nullptr &&
             full_lanes(next->second.approach_from(end.id)) > 0;
    };
    network_->ways_out[{chain.front()->id, chain[1]->id}] = network_->ways.size();
    if (!ends_at_edge) network_->ways_in[end.id].push_back(network_->ways.size());
    const Way& way = network_->ways.emplace_back(name, chain, approach, lanes_of(*approach, leads_on), ends_at_edge);
    auto lanes = std::ranges::to<std::vector>(way.lanes | std::views::transform(&GroupedLane::lane));
    if (end.type != Node::Type::Roundabout) return lanes;
    for (scenario::Lane& lane : lanes) lane.turns.clear();
    return lanes;
  }

  /// The id of the junction at the end of `line`. Roads that meet at a node that is left out stop short of each other.
  std::string end_at(const Node& node, const std::string& road, std::vector<Vec3>& line) {
    if (kept_.contains(node.id)) return junction_id(node);
    const bool is_shared = roads_at_[node.id] > 1;
    if (is_shared) {
      const Vec3 before = line[line.size() - 2];
      line.back() =
          mix(line.back(), before, std::min(0.4, kShortOfSharedEdge / distance(before.xy(), line.back().xy())));
    }
    const std::string id = is_shared ? road + "_end" : junction_id(node);
    scenario_->junctions.push_back({.id = id, .position = line.back()});
    return id;
  }

  void set_style(scenario::Road& road, const Chain& chain) const {
    const Approach& ahead = *last_approach(chain);
    const Approach* behind = road.back_lanes.empty() ? nullptr : chain.front()->approach_from(chain[1]->id);
    road.name = ahead.street.empty() && behind != nullptr ? behind->street : ahead.street;
    road.speed_limit = limit_of(ahead);
    for (const Approach* approach : {behind, &ahead}) {
      if (approach == nullptr || !kept_.contains(approach == behind ? chain.front()->id : chain.back()->id)) continue;
      const auto busiest = std::ranges::max_element(approach->groups, {}, &LaneGroup::volume);
      if (busiest == approach->groups.end() || busiest->ideal_flow == 0) continue;
      road.saturation_flow = std::clamp(busiest->ideal_flow, 900.0, 2300.0) / 3600;
    }
    if (behind == nullptr) return;
    for (scenario::Lane& lane : road.back_lanes) lane.speed_limit = limit_of(*behind);
    // Synchro's median holds the left bays.
    const double bays = left_bays_width(road.lanes) + left_bays_width(road.back_lanes);
    const double median = std::max(ahead.median, behind->median) - bays;
    road.median_width = median < 0.1 ? 0 : median;
  }

  void add_road(Chain chain) {
    std::vector line{chain.front()->position};
    for (std::size_t i = 1; i < chain.size(); ++i) {
      line.append_range(curve_between(*chain[i - 1], *chain[i]));
      line.push_back(chain[i]->position);
      if (i > 1) notes_->push_back({ImportNote::Kind::Merged, chain[i - 1]->label(), "a bend is part of its road"});
    }
    // Roads lead in from the edge of the site, as arms do, unless they are one-way outwards.
    const bool turns_round = full_lanes(chain.front()->approach_from(chain[1]->id)) > 0;
    const Node& near = *chain.front();
    const Node& far = *chain.back();
    if (turns_round) std::ranges::reverse(chain);
    scenario::Road road{.id = std::format("{}_{}", chain.front()->id, chain.back()->id)};
    if (const int repeat = ++ids_[road.id]; repeat > 1) road.id += std::format("_{}", repeat);
    road.from = junction_id(near);
    road.to = end_at(far, road.id, line);
    if (turns_round) {
      std::swap(road.from, road.to);
      std::ranges::reverse(line);
    }
    road.via.assign(line.begin() + 1, line.end() - 1);
    road.lanes = add_way(road.id, chain);
    road.back_lanes = add_way("-" + road.id, Chain(chain.rbegin(), chain.rend()));
    set_style(road, chain);
    scenario_->roads.push_back(std::move(road));
  }

  Network* network_;
  Scenario* scenario_;
  Notes* notes_;
  std::set<int> kept_;
  std::set<std::pair<int, int>> traced_;  ///< The far ends of roads: a node, and the one before it.
  std::map<int, int> roads_at_;
  std::map<std::string, int> ids_;
};

}  // namespace

void trace_roads(Network& network, std::span<const int> chosen, Scenario& scenario, Notes& notes) {
  Tracer(network, scenario, notes).trace(chosen);
}

}  // namespace crossway::utdf

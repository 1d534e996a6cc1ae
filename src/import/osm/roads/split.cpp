#include <algorithm>
#include <format>
#include <span>
#include <unordered_map>
#include <utility>

#include "import/osm/roads/passes.hpp"

namespace crossway::osm::roads {
namespace {

constexpr double kBarrierGap = 1;  // Between a barrier and the dead end on each side of it.
constexpr double kLeastLength = 0.01;
constexpr double kLongestRing = 160;
constexpr double kRoundness = 0.85;  // Its area, as a share of that of a circle as long.

struct Mapped {
  const Way* way = nullptr;
  Street street;
};

bool stops_traffic(const Node& node) { return !has_motors(passing(node)); }

/// A small, round, one-way street that closes on itself.
bool looks_like_roundabout(const Map& map, const Way& way, const Street& street) {
  const std::vector<NodeIndex>& run = way.runs.front();
  const bool is_one_way = street.forward.empty() || street.backward.empty();
  if (!is_one_way || street.road_class == RoadClass::Service || run.size() < 7 || run.front() != run.back())
    return false;
  double length = 0;
  double area = 0;
  for (std::size_t i = 1; i < run.size(); ++i) {
    length += distance(map.nodes[run[i - 1]].at, map.nodes[run[i]].at);
    area += cross(map.nodes[run[i - 1]].at, map.nodes[run[i]].at) / 2;
  }
  return length < kLongestRing && 4 * std::numbers::pi * std::abs(area) > kRoundness * length * length;
}

class Splitter {
 public:
  explicit Splitter(Network& network)
      : network_(&network), uses_(network.import->map->nodes.size()), knots_(uses_.size()) {}

  void count(const std::vector<NodeIndex>& run) {
    for (const NodeIndex index : run) ++uses_[index];
  }

  /// A tunnel that runs on through a node of a street, which runs on too, only passes under it.
  void part_layers(const std::vector<Mapped>& all) {
    std::vector<std::uint32_t> in_street(uses_.size());
    std::vector<std::pair<NodeIndex, const Way*>> in_tunnel;
    for (const auto& [way, street] : all) {
      for (const std::vector<NodeIndex>& run : way->runs) {
        for (const NodeIndex index : std::span(run).subspan(1, run.size() - 2)) {
          if (street.is_tunnel && street.layer < 0) in_tunnel.emplace_back(index, way);
          if (!street.is_tunnel && street.layer >= 0) ++in_street[index];
        }
      }
    }
    for (const auto& [index, way] : in_tunnel) {
      if (uses_[index] != 2 || in_street[index] != 1) continue;
      uses_[index] = 1;
      network_->import->note(ImportNote::Kind::Guessed, *way, "a tunnel passes under a street that shares its node");
    }
  }

  void split(const Mapped& mapped, const std::vector<NodeIndex>& run) {
    std::vector<NodeIndex> nodes{run.front()};
    for (std::size_t i = 1; i < run.size(); ++i) {
      nodes.push_back(run[i]);
      network_->along_ways.insert(step(run[i - 1], run[i]));
      if (i + 1 < run.size() && uses_[run[i]] < 2 && !stops_traffic(network_->node(run[i]))) continue;
      add(piece_of(mapped, run, std::exchange(nodes, {run[i]})));
    }
  }

 private:
  KnotId knot_at(NodeIndex index) {
    if (!knots_[index]) knots_[index] = network_->knots.add({.nodes = {index}});
    return knots_[index];
  }

  Piece piece_of(const Mapped& mapped, const std::vector<NodeIndex>& run, const std::vector<NodeIndex>& nodes) {
    Piece piece{.ways = {mapped.way}, .street = mapped.street};
    piece.sides[0] = {knot_at(nodes.front()), nodes, std::exchange(piece.street.forward, {}), run.back()};
    piece.sides[1] = {
        knot_at(nodes.back()), {nodes.rbegin(), nodes.rend()}, std::exchange(piece.street.backward, {}), run.front()};
    std::vector<Vec3> points;
    points.reserve(nodes.size());
    for (const NodeIndex index : nodes) points.push_back(at_height(network_->node(index).at, 0));
    // Two nodes in one place still make a link, which is merged away.
    if (Path(points).length() < kLeastLength) points = {points.front(), points.front() + Vec3{.x = kLeastLength}};
    piece.line = Path(points);
    return piece;
  }

  /// Ways that lie on each other share every node, so their pieces are single steps.
  void add(Piece piece) {
    const std::vector<NodeIndex>& nodes = piece.sides[0].nodes;
    if (nodes.size() == 2) {
      if (nodes[0] == nodes[1]) return;
      const std::uint64_t key = step(std::min(nodes[0], nodes[1]), std::max(nodes[0], nodes[1]));
      const auto [found, is_new] = steps_.emplace(key, PieceId(network_->pieces.size()));
      if (!is_new) {
        overlay(network_->pieces[found->second], piece);
        return;
      }
    }
    network_->add(std::move(piece));
  }

  /// The first keeps its lanes, and gains a direction that only the second has.
  void overlay(Piece& kept, const Piece& twin) {
    for (const Side& side : twin.sides) {
      Side& same = kept.sides.at(kept.sides[0].knot == side.knot ? 0 : 1);
      if (same.lanes.empty()) same = side;
    }
    network_->import->note(ImportNote::Kind::Dropped, *twin.ways.front(), "it lies on another road");
  }

  Network* network_;
  std::vector<std::uint32_t> uses_;
  std::vector<KnotId> knots_;
  std::unordered_map<std::uint64_t, PieceId> steps_;
};

/// A barrier that is mapped on a junction is meant for its least roads.
std::vector<Arm> barred_arms(const Network& network, const Knot& knot) {
  std::vector<Arm> arms = knot.arms;
  if (arms.size() < 3) return arms;
  const auto rank = [&](Arm arm) { return network.piece(arm).street.road_class; };
  const RoadClass least = rank(std::ranges::max(arms, {}, rank));
  std::erase_if(arms, [&](Arm arm) { return rank(arm) != least; });
  return arms.size() == knot.arms.size() ? std::vector<Arm>{} : arms;
}

void close(Network& network, Arm arm, NodeIndex barrier) {
  network.attach(arm, network.knots.add({.nodes = {barrier}, .is_closed = true}));
  Path& line = network.piece(arm).line;
  const double gap = std::min(kBarrierGap, line.length() / 3);
  line = arm.is_end ? line.slice(0, line.length() - gap) : line.slice(gap, line.length());
}

/// A gate lets only some through, so the piece that it stands on is for them. A lane is never closed to all.
void admit(Piece& piece, Permissions allowed) {
  for (Side& side : piece.sides) {
    for (scenario::Lane& lane : side.lanes) {
      if (const Permissions both{lane.allowed.bits & allowed.bits}; both.any()) lane.allowed = both;
    }
  }
}

void obey_barriers(Network& network) {
  for (Piece& piece : network.pieces) {
    const std::vector<NodeIndex>& nodes = piece.sides[0].nodes;
    for (std::size_t i = 1; i + 1 < nodes.size(); ++i) admit(piece, passing(network.node(nodes[i])));
  }
  for (const KnotId id : network.knots.ids()) {
    const NodeIndex index = network.knots[id].nodes.front();
    const Node& node = network.node(index);
    if (passing(node) == Permissions{}) continue;
    std::vector<Arm> arms = barred_arms(network, network.knots[id]);
    if (stops_traffic(node)) {
      for (const Arm arm : arms) close(network, arm, index);
      if (arms.empty()) continue;
      network.import->note(ImportNote::Kind::Guessed, std::format("node {}", node.id),
                           "a barrier closes the road to motor vehicles");
    } else {
      // Where a site's road leaves a street, the gate is the site's.
      const auto rank = [&](Arm arm) {
        return std::pair(network.piece(arm).street.road_class, network.piece(arm).street.is_private);
      };
      if (network.knots[id].arms.size() == 2) arms = {std::ranges::max(arms, {}, rank)};
      for (const Arm arm : arms) admit(network.piece(arm), passing(node));
    }
  }
}

}  // namespace

void split_ways(Network& network) {
  std::vector<Mapped> all;
  Splitter splitter(network);
  for (const Way& way : network.import->map->ways) {
    if (way.runs.empty()) continue;
    std::optional<Street> street = read_street(way, *network.import);
    if (!street) continue;
    if (!street->is_roundabout && looks_like_roundabout(*network.import->map, way, *street)) {
      street->is_roundabout = true;
      network.import->note(ImportNote::Kind::Guessed, way, "a small one-way circle is a roundabout");
    }
    for (const std::vector<NodeIndex>& run : way.runs) splitter.count(run);
    all.push_back({.way = &way, .street = std::move(*street)});
  }
  splitter.part_layers(all);
  // Of two that lie on each other, the greater stays.
  std::ranges::stable_sort(all, {}, [](const Mapped& mapped) { return mapped.street.road_class; });
  for (const Mapped& mapped : all) {
    for (const std::vector<NodeIndex>& run : mapped.way->runs) splitter.split(mapped, run);
  }
  obey_barriers(network);
}

}  // namespace crossway::osm::roads

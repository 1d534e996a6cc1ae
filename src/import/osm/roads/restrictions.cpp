// A restriction is first a path of nodes, which no cutting or joining of ways can spoil.

#include <algorithm>
#include <format>
#include <unordered_map>

#include "import/osm/roads/passes.hpp"

namespace crossway::osm::roads {
namespace {

using Nodes = std::vector<NodeIndex>;

std::vector<const Way*> ways_as(const Map& map, const Relation& relation, std::string_view role) {
  std::vector<const Way*> ways;
  for (const Member& member : relation.members) {
    if (member.role == role && member.type == Member::Type::Way) ways.push_back(map.way(member.id));
  }
  return ways;
}

/// The node next to `end` on a way that ends there.
std::optional<NodeIndex> next_to(const Way* way, NodeIndex end) {
  if (way == nullptr) return std::nullopt;
  for (const Nodes& run : way->runs) {
    if (run.front() == end) return run[1];
    if (run.back() == end) return run[run.size() - 2];
  }
  return std::nullopt;
}

/// Follows `ways` from `first`, in whatever order they are listed. Empty if they are no chain.
Nodes chain(std::vector<const Way*> ways, NodeIndex first) {
  Nodes nodes{first};
  while (!ways.empty()) {
    const auto found =
        std::ranges::find_if(ways, [&](const Way* way) { return next_to(way, nodes.back()).has_value(); });
    if (found == ways.end() || (*found)->runs.size() != 1) return {};
    Nodes run = (*found)->runs.front();
    if (run.front() != nodes.back()) std::ranges::reverse(run);
    nodes.insert(nodes.end(), run.begin() + 1, run.end());
    ways.erase(found);
  }
  return nodes;
}

/// From the last node of `from` but one to the second of `to`. Two, where the ways meet at both ends.
std::vector<Nodes> paths_of(const Map& map, const Relation& relation, const Way* from, const Way* to) {
  std::vector<Nodes> paths;
  if (from == nullptr || from->runs.empty()) return paths;
  const std::vector<const Way*> via = ways_as(map, relation, "via");
  const auto is_via = [&](NodeIndex index) {
    return !map.nodes[index].is_made && std::ranges::any_of(relation.members, [&](const Member& member) {
      return member.role == "via" && member.type == Member::Type::Node && member.id == map.nodes[index].id;
    });
  };
  for (const NodeIndex end : {from->runs.front().front(), from->runs.back().back()}) {
    Nodes nodes = chain(via, end);
    if (nodes.empty() || (via.empty() && !is_via(end))) continue;
    const std::optional<NodeIndex> before = next_to(from, end);
    const std::optional<NodeIndex> after = next_to(to, nodes.back());
    if (!before || !after) continue;
    nodes.insert(nodes.begin(), *before);
    nodes.push_back(*after);
    paths.push_back(std::move(nodes));
  }
  return paths;
}

Permissions exempt_from(const Relation& relation) {
  const std::string_view except = relation.tags["except"];
  if (except.contains("motorcar") || except.contains("motor_vehicle")) return {};
  Permissions exempt = Permissions::none();
  if (except.contains("bus") || except.contains("psv")) exempt.allow(VehicleClass::Bus);
  if (except.contains("bicycle")) exempt.allow(VehicleClass::Bike);
  return exempt;
}

std::string_view rule_of(const Relation& relation) {
  for (const char* key : {"restriction:motorcar", "restriction:motor_vehicle", "restriction"}) {
    if (relation.tags.has(key)) return relation.tags[key];
  }
  return {};
}

class Reader {
 public:
  explicit Reader(const Network& network) : network_(&network) {
    for (const PieceId id : network.pieces.ids()) {
      if (network.pieces[id].state == Piece::State::Gone) continue;
      for (const Arm arm : {Arm{id, false}, Arm{id, true}}) {
        if (!network.leads_out(arm)) continue;
        const Nodes& nodes = network.side(arm).nodes;
        leaving_[nodes.front()].push_back(arm);
        for (std::size_t i = 1; i < nodes.size(); ++i) directions_.emplace(step(nodes[i - 1], nodes[i]), arm);
      }
    }
  }

  /// Whether the map has the roads that it names.
  bool read(const Relation& relation, std::string_view rule) {
    const Map& map = *network_->import->map;
    bool is_found = false;
    for (const Way* from : ways_as(map, relation, "from")) {
      for (const Way* to : ways_as(map, relation, "to")) {
        for (const Nodes& nodes : paths_of(map, relation, from, to)) {
          is_found = true;
          add({.path = directions_along(nodes), .exempt = exempt_from(relation)}, rule.starts_with("only_"));
        }
      }
    }
    return is_found;
  }

  std::vector<Restriction> take() { return std::move(all_); }

 private:
  /// Empty if it cannot be driven anyway, or turns where there is no junction any more.
  [[nodiscard]] std::vector<Arm> directions_along(const Nodes& nodes) const {
    std::vector<Arm> path;
    for (std::size_t i = 1; i < nodes.size(); ++i) {
      const auto found = directions_.find(step(nodes[i - 1], nodes[i]));
      if (found == directions_.end()) return {};
      if (!path.empty() && path.back() == found->second) continue;
      if (!path.empty() && network_->side(path.back()).nodes.back() != nodes[i - 1]) return {};
      path.push_back(found->second);
    }
    return path;
  }

  /// "Only" bans every way of leaving the path.
  void add(const Restriction& restriction, bool is_only) {
    const std::vector<Arm>& path = restriction.path;
    if (!is_only && path.size() > 1) all_.push_back(restriction);
    for (std::size_t i = 1; is_only && i < path.size(); ++i) {
      for (const Arm other : leaving_[network_->side(path[i]).nodes.front()]) {
        if (other == path[i]) continue;
        std::vector<Arm>& astray = all_.emplace_back(restriction).path;
        astray.resize(i);
        astray.push_back(other);
      }
    }
  }

  const Network* network_;
  std::unordered_map<std::uint64_t, Arm> directions_;
  std::unordered_map<NodeIndex, std::vector<Arm>> leaving_;
  std::vector<Restriction> all_;
};

}  // namespace

std::vector<Restriction> read_restrictions(const Network& network) {
  Reader reader(network);
  for (const Relation& relation : network.import->map->relations) {
    if (!relation.tags["type"].starts_with("restriction")) continue;
    const auto drop = [&](std::string_view reason) {
      network.import->note(ImportNote::Kind::Dropped, std::format("relation {}", relation.id), reason);
    };
    const std::string_view rule = rule_of(relation);
    const bool is_for_all = relation.tags["type"] == "restriction" || relation.tags["type"] == "restriction:motorcar";
    if (!is_for_all || rule.ends_with("_on_red") || (!rule.starts_with("no_") && !rule.starts_with("only_"))) {
      drop("a turn restriction for some times or some vehicles only");
    } else if (!reader.read(relation, rule)) {
      drop("a turn restriction whose ways are off the map or do not meet");
    }
  }
  return reader.take();
}

}  // namespace crossway::osm::roads

#include "import/utdf/conversion.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>

#include "import/utdf/network.hpp"
#include "import/utdf/plan.hpp"
#include "import/utdf/volumes.hpp"

namespace crossway::utdf {
namespace {

using NoteKind = ImportNote::Kind;
using scenario::Control;

constexpr double kWidestCrosswalk = 4;
constexpr double kPavement = 2;

std::vector<int> lanes_where(const Way& way, const std::function<bool(const GroupedLane&)>& test) {
  std::vector<int> numbers;
  for (int number = 0; const GroupedLane& lane : way.lanes) {
    if (test(lane)) numbers.push_back(number);
    ++number;
  }
  return numbers;
}

std::vector<int> lanes_for(const Way& way, const LaneGroup& group) {
  return lanes_where(way, [&](const GroupedLane& lane) { return std::ranges::contains(lane.groups, &group); });
}

/// Right turns and U-turns fill their exit from the kerb, and the others from the middle.
void add_movements(const Way& in, const LaneGroup& group, const Way& out, std::vector<scenario::Movement>& movements) {
  const std::vector<int> from = lanes_for(in, group);
  const std::vector<int> to = lanes_where(out, [](const GroupedLane& lane) { return !lane.lane.bay_length; });
  const Turn turn = group.movement.turn;
  const std::ptrdiff_t shift = turn == Turn::Right || turn == Turn::Back ? 0 : std::ssize(to) - std::ssize(from);
  for (std::ptrdiff_t i = 0; const int lane : from) {
    const auto target = static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(i++ + shift, 0, std::ssize(to) - 1));
    movements.push_back(
        {.from_road = in.name, .from_lane = lane, .to_road = out.name, .to_lane = to[target], .turn = turn});
  }
}

bool has_groups(const Way& way) { return !way.lanes.front().groups.empty(); }

class JunctionMaker {
 public:
  JunctionMaker(const Network& network, const Node& node, Notes& notes)
      : network_(&network), node_(&node), notes_(&notes) {
    if (const auto found = network.ways_in.find(node.id); found != network.ways_in.end()) {
      for (const std::size_t index : found->second) ways_.push_back(&network.ways[index]);
    }
  }

  [[nodiscard]] scenario::Junction junction() const {
    scenario::Junction junction{.id = junction_id(*node_), .position = node_->position};
    if (node_->is_junction()) junction.name = node_->name();
    if (node_->type == Node::Type::Roundabout) {
      junction.control = Control::Roundabout;
      junction.roundabout_radius = std::clamp(node_->ring_radius.value_or(junction.roundabout_radius), 8.0, 300.0);
      junction.roundabout_lanes = node_->ring_lanes;
      return junction;
    }
    if (node_->type == Node::Type::Signal) junction.control = Control::Signal;
    if (node_->type == Node::Type::Unsignalled) put_up_signs(junction);
    connect(junction);
    return junction;
  }

  /// Names each movement's roads, and leaves out those that have none.
  void join(scenario::TimingSheet& sheet) const {
    for (const Way* way : ways_) {
      for (const LaneGroup& group : way->approach->groups) {
        const Way* out = exit_of(*way, group);
        if (out == nullptr) continue;
        const auto movement =
            std::ranges::find(sheet.movements, group.movement.name, &scenario::TimingSheet::Movement::name);
        movement->from_road = way->name;
        movement->to_road = out->name;
      }
    }
    std::erase_if(sheet.movements, [](const auto& movement) { return movement.from_road.empty(); });
  }

  void note_losses() const {
    for (const Approach& approach : node_->approaches) {
      const auto way = std::ranges::find(ways_, &approach, &Way::approach);
      for (const LaneGroup& group : approach.groups) {
        const std::string subject = std::format("{} at {}", group.movement.name, node_->label());
        if (way == ways_.end() || exit_of(**way, group) == nullptr) {
          if (group.volume + group.lanes == 0) continue;
          notes_->push_back({NoteKind::Dropped, std::format("{}, {} an hour", subject, group.volume),
                             "the movement has no lane to come from or to go to"});
        } else if (group.is_channelled) {
          notes_->push_back(
              {NoteKind::Merged, subject, "a right-turn channel is an ordinary lane, with its own control"});
        }
        if (group.bicycles > 0) notes_->push_back({NoteKind::Dropped, "", "the volumes of bicycles"});
        if (group.walkers > 0 && node_->type != Node::Type::Signal) {
          notes_->push_back({NoteKind::Dropped, node_->label(), "people at a junction without a signal"});
        }
      }
    }

    if (node_->is_junction() && !node_->is_counted()) {
      notes_->push_back(
          {NoteKind::Guessed, node_->label(), "the junction has no volumes, so traffic goes straight through"});
    }
  }

 private:
  [[nodiscard]] const Way* exit_of(const Way& way, const LaneGroup& group) const {
    const auto out = network_->way_out(node_->id, group.to);
    return out && !lanes_for(way, group).empty() ? &network_->ways[*out] : nullptr;
  }

  void put_up_signs(scenario::Junction& junction) const {
    for (const Way* way : ways_) {
      if (way->approach->sign == Approach::Sign::Stop) junction.stop_signs.push_back(way->name);
      if (way->approach->sign == Approach::Sign::GiveWay) junction.give_way_signs.push_back(way->name);
    }
    if (ways_.size() < 2 || junction.stop_signs.size() < ways_.size()) return;
    junction.control = Control::AllWayStop;
    junction.stop_signs.clear();
  }

  void connect(scenario::Junction& junction) const {
    std::vector<scenario::Movement> movements;
    for (const Way* way : ways_) {
      if (!has_groups(*way)) continue;
      for (const Approach& other : node_->approaches) {
        const auto out = network_->way_out(node_->id, other.from);
        if (!out) continue;
        const std::size_t before = movements.size();
        for (const LaneGroup& group : way->approach->groups) {
          if (group.to == other.from && movements.size() == before)
            add_movements(*way, group, network_->ways[*out], movements);
        }
        if (movements.size() == before && &other != way->approach) {
          junction.banned_turns.push_back({way->name, network_->ways[*out].name});
        }
      }
    }
    if (!movements.empty() && std::ranges::all_of(ways_, [](const Way* way) { return has_groups(*way); })) {
      junction.movements = std::move(movements);
    }
  }

  const Network* network_;
  const Node* node_;
  Notes* notes_;
  std::vector<const Way*> ways_;  ///< Those that lead in.
};

void check_destinations(const Records& records, const Node& node) {
  for (const Approach& approach : node.approaches) {
    for (const LaneGroup& group : approach.groups) {
      if (group.to != 0 || group.lanes + group.volume == 0) continue;
      throw InputError(records.block("lanes", node.id).source(),
                       std::format("{} at node {} has no Dest Node", group.movement.name, node.id),
                       "give the node that it leads to");
    }
  }
}

Network read_network(const Records& records) {
  Network network;
  for (const std::string_view section : {"nodes", "links"}) {
    if (!records.nodes_in(section).empty()) continue;
    throw InputError({records.file()}, "the file has no roads: its section [Nodes] or [Links] is missing or empty",
                     "write the whole combined file from Synchro, or use this one with --timing");
  }
  for (const int id : records.nodes_in("nodes")) network.nodes.emplace(id, read_node(records, id));
  for (const int id : junctions_of(records)) {
    if (network.nodes.contains(id)) continue;
    throw InputError(records.block("lanes", id).source(), std::format("node {} is not in [Nodes]", id), "add it there");
  }
  return network;
}

std::vector<int> choose_nodes(const Records& records, const Network& network, std::span<const std::string> named) {
  std::vector<int> chosen;
  for (const std::string& text : named) chosen.push_back(junction_numbered(records, text, {"--nodes"}));
  if (!chosen.empty()) return chosen;
  for (const auto& [id, node] : network.nodes) {
    if (node.is_junction()) chosen.push_back(id);
  }
  return chosen;
}

/// Puts the middle of the junctions at the origin, and the lowest node on the ground.
void centre(Network& network, std::span<const int> chosen, Scenario& scenario) {
  Vec2 sum;
  double lowest = kForever;
  for (const int id : chosen) {
    sum = sum + network.nodes.at(id).position.xy();
    lowest = std::min(lowest, network.nodes.at(id).position.z);
  }
  const auto count = static_cast<double>(chosen.size());
  scenario.map_origin = {std::round(sum.x / count), std::round(sum.y / count)};
  for (auto& [id, node] : network.nodes) {
    node.position = node.position - at_height(scenario.map_origin, lowest);
    for (Approach& approach : node.approaches) {
      if (approach.curve_point) approach.curve_point = *approach.curve_point - scenario.map_origin;
    }
  }
}

void add_signal(const Records& records, const Node& node, const JunctionMaker& maker, Conversion& made) {
  scenario::TimingSheet sheet = sheet_of(records, node, made.notes);
  if (!sheet.plan) {
    made.notes.push_back({NoteKind::Guessed, node.label(), "the signal has no timings, so its plan is worked out"});
    return;
  }
  maker.join(sheet);
  Warnings about_vehicles;  // Whose routes do not come from these.
  sheet.volumes = volumes_of(records, node, about_vehicles);
  scenario::Junction& junction = made.scenario.junctions.back();
  if (!sheet.flashing.empty()) {
    const double width = std::ranges::max(node.approaches, {}, &Approach::crosswalk_width).crosswalk_width;
    junction.crosswalk_width = width >= 1 ? std::min(width, kWidestCrosswalk) : kWidestCrosswalk;
  }
  made.sheets.emplace(junction.id, std::move(sheet));
}

}  // namespace

Conversion convert(const std::filesystem::path& file, std::span<const std::string> nodes) {
  const std::vector<table::Sheet> sheets = table::read_sheets(file);
  const Records records(sheets);
  Network network = read_network(records);
  const std::vector<int> chosen = choose_nodes(records, network, nodes);
  Conversion made;
  Scenario& scenario = made.scenario;
  scenario.name = file.stem().string();
  scenario.from_map = true;
  if (const auto time = table::timestamp_in(records.block("network", 0).at("scenariotime").text())) {
    scenario.run.clock_start = time->seconds;
  }
  centre(network, chosen, scenario);
  trace_roads(network, chosen, scenario, made.notes);
  if (scenario.roads.empty()) {
    throw InputError({file.string()}, "no link with lanes leads to a junction", "check [Links], or choose other nodes");
  }
  for (scenario::Road& road : scenario.roads) road.pavement_width = kPavement;
  const std::vector<scenario::Junction> edges = std::exchange(scenario.junctions, {});
  for (const Node* node : network.inner) {
    const auto touches = [&](const scenario::Road& road) {
      return road.from == junction_id(*node) || road.to == junction_id(*node);
    };
    if (std::ranges::none_of(scenario.roads, touches)) {
      made.notes.push_back({NoteKind::Dropped, node->label(), "no link with lanes leads to the node"});
      continue;
    }
    check_destinations(records, *node);
    const JunctionMaker maker(network, *node, made.notes);
    scenario.junctions.push_back(maker.junction());
    maker.note_losses();
    if (node->type == Node::Type::Signal) add_signal(records, *node, maker, made);
  }
  scenario.junctions.append_range(edges);
  route_volumes(network, scenario, made.notes);
  return made;
}

}  // namespace crossway::utdf

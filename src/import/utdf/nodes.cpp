#include "import/utdf/nodes.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <format>
#include <ranges>

#include "core/text.hpp"
#include "scenario/names.hpp"

namespace crossway::utdf {
namespace {

constexpr double kFoot = 0.3048;
constexpr double kMileAnHour = 0.44704;
constexpr double kFarthest = 1e9;
constexpr int kMostPhases = 64;
constexpr int kUncontrolled = -1;
// In the order of `Bound`.
constexpr auto kBounds = std::to_array<std::string_view>({"eb", "ne", "nb", "nw", "wb", "sw", "sb", "se"});

struct TurnColumn {
  std::string_view suffix;
  Turn turn;
};
constexpr auto kTurnsFromTheLeft = std::to_array<TurnColumn>({{"u", Turn::Back},
                                                              {"l2", Turn::Left},
                                                              {"l", Turn::Left},
                                                              {"t", Turn::Straight},
                                                              {"r", Turn::Right},
                                                              {"r2", Turn::Right}});

enum class Channel : std::uint8_t { None, GiveWay, Free, Stop, Signal };

class NodeReader {
 public:
  NodeReader(const Records& records, int id)
      : records_(&records),
        network_(&records.block("network", 0)),
        links_(&records.block("links", id)),
        lanes_(&records.block("lanes", id)),
        id_(id),
        is_metric_(network_->at("metric").flag(false)),
        unit_(is_metric_ ? 1 : kFoot) {}

  [[nodiscard]] Node read() const {
    const Block& own = records_->block("nodes", id_);
    Node node{.id = id_,
              .type = static_cast<Node::Type>(own.at("", "type").whole(0, 4).value_or(0)),
              .source = own.empty() ? lanes_->source() : own.source(),
              .position = {coordinate(own.at("", "x")), coordinate(own.at("", "y")), coordinate(own.at("", "z"))}};
    if (!own.empty() && (own.at("", "x").empty() || own.at("", "y").empty())) {
      throw InputError(own.source(), std::format("node {} has no position", id_), "give its X and Y");
    }
    if (node.type == Node::Type::Roundabout) {
      const auto inner = length(own.at("", "insideradius"), 1000);
      const auto outer = length(own.at("", "outsideradius"), 1000);
      if (inner && outer) node.ring_radius = (*inner + *outer) / 2;
      node.ring_lanes = std::max(1, own.at("", "roundaboutlanes").whole(0, 4).value_or(1));
    }
    for (std::size_t bound = 0; bound < kBounds.size(); ++bound) {
      if (auto approach = read_approach(bound)) node.approaches.push_back(std::move(*approach));
    }
    node.walk_only_phases = phases("phase", "ped");
    return node;
  }

 private:
  [[nodiscard]] std::optional<double> length(const Cell& cell, double most) const {
    return cell.number(0, std::round(most / unit_)).transform([&](double value) { return value * unit_; });
  }
  [[nodiscard]] double coordinate(const Cell& cell) const {
    return cell.number(-kFarthest, kFarthest).value_or(0) * unit_;
  }
  [[nodiscard]] double usual_width() const { return length(network_->at("defwidth"), 20).value_or(12 * kFoot); }

  [[nodiscard]] std::vector<int> phases(std::string_view record, const std::string& column) const {
    std::vector<int> numbers;
    for (int i = 1; i <= 4; ++i) {
      const int number =
          lanes_->at(std::format("{}{}", record, i), column).whole(kUncontrolled, kMostPhases).value_or(0);
      if (number != 0) numbers.push_back(number);
    }
    return numbers;
  }

  void read_control(const std::string& column, LaneGroup& group) const {
    scenario::TimingSheet::Movement& movement = group.movement;
    movement.protected_in = phases("phase", column);
    movement.permitted_in = phases("permphase", column);
    movement.is_free =
        std::erase(movement.protected_in, kUncontrolled) + std::erase(movement.permitted_in, kUncontrolled) > 0;
    if (movement.turn != Turn::Right) return;
    const auto channel = static_cast<Channel>(lanes_->at("rightchanneled", column).whole(0, 4).value_or(0));
    group.is_channelled = channel != Channel::None;
    movement.is_free = movement.is_free || channel == Channel::GiveWay || channel == Channel::Free;
    movement.turns_on_red = channel == Channel::Stop || lanes_->at("allowrtor", column).flag(true);
  }

  [[nodiscard]] std::optional<LaneGroup> read_group(std::size_t bound, const TurnColumn& turn) const {
    const std::string column = std::format("{}{}", kBounds.at(bound), turn.suffix);
    const auto at = [&](std::string_view record) { return lanes_->at(record, column); };
    const auto is_given = [&](std::string_view record) { return !at(record).empty(); };
    if (std::ranges::none_of(std::array{"destnode", "lanes", "volume", "phase1", "permphase1"}, is_given)) return {};
    const int shared = at("shared").whole(0, 3).value_or(0);
    const double growth = at("growth").number(0, 1000).value_or(100) / 100;
    LaneGroup group{.movement = scenario::TimingSheet::Movement{.name = in_capitals(column),
                                                                .bound = static_cast<scenario::Bound>(bound),
                                                                .turn = turn.turn},
                    .to = at("destnode").whole(0, kMostNodeNumber).value_or(0),
                    .lanes = at("lanes").whole(0, 8).value_or(0),
                    .shares_left = shared % 2 == 1,
                    .shares_right = shared >= 2,
                    .width = length(at("width"), 20).value_or(usual_width()),
                    .volume = static_cast<int>(std::lround(at("volume").whole(0, 20000).value_or(0) * growth)),
                    .heavy = at("heavyvehicles").number(0, 100).value_or(0) / 100,
                    .walkers = at("peds").whole(0, 20000).value_or(0),
                    .bicycles = at("bicycles").whole(0, 20000).value_or(0),
                    .ideal_flow = at("idealflow").number(0, 10000).value_or(0),
                    .detector_reach = length(at("firstdetect"), 1000).value_or(0),
                    .volume_cell = at("volume"),
                    .walkers_cell = at("peds")};
    if (const double storage = length(at("storage"), 10000).value_or(0); storage > 0 && turn.turn != Turn::Straight) {
      group.bay_length = storage + length(at("taper"), 1000).value_or(0);
      group.bays = std::min(group.lanes, std::max(1, at("stlanes").whole(0, 8).value_or(group.lanes)));
    }
    read_control(column, group);
    return group;
  }

  [[nodiscard]] std::optional<Approach> read_approach(std::size_t bound) const {
    const auto at = [&](std::string_view record) { return links_->at(record, kBounds.at(bound)); };
    Approach approach{.bound = static_cast<scenario::Bound>(bound),
                      .from = at("upid").whole(0, kMostNodeNumber).value_or(0),
                      .source = at("upid").source(),
                      .street = std::string(at("name").text()),
                      .lanes = at("lanes").whole(0, 16).value_or(0),
                      .lane_width = usual_width(),
                      .speed = at("speed").number(0, 250).value_or(0) * (is_metric_ ? 1 / 3.6 : kMileAnHour),
                      .median = length(at("median"), 100).value_or(0),
                      .crosswalk_width = length(at("crosswalkwidth"), 30).value_or(0)};
    if (!at("curveptx").empty() && !at("curvepty").empty()) {
      approach.curve_point = Vec2{coordinate(at("curveptx")), coordinate(at("curvepty"))};
    }
    for (const TurnColumn& turn : kTurnsFromTheLeft) {
      if (auto group = read_group(bound, turn)) approach.groups.push_back(std::move(*group));
      const Cell sign = lanes_->at("signcontrol", std::format("{}{}", kBounds.at(bound), turn.suffix));
      if (const auto code = sign.whole(0, 9); code && *code <= 2) approach.sign = static_cast<Approach::Sign>(*code);
    }
    if (approach.from == 0 && approach.groups.empty()) return std::nullopt;
    return approach;
  }

  const Records* records_;
  const Block* network_;
  const Block* links_;
  const Block* lanes_;
  int id_;
  bool is_metric_;
  double unit_;
};

}  // namespace

bool Node::is_counted() const {
  return std::ranges::any_of(approaches, [](const Approach& approach) {
    return std::ranges::any_of(approach.groups, [](const LaneGroup& group) { return group.volume > 0; });
  });
}

const Approach* Node::approach_from(int node) const {
  const auto found = std::ranges::find(approaches, node, &Approach::from);
  return found == approaches.end() ? nullptr : &*found;
}

std::vector<std::string> Node::streets() const {
  std::vector<std::string> names;
  for (const Approach& approach : approaches) {
    if (!approach.street.empty() && !std::ranges::contains(names, approach.street)) names.push_back(approach.street);
  }
  return names;
}

std::string Node::name() const {
  return std::ranges::to<std::string>(streets() | std::views::join_with(std::string_view(" & ")));
}

std::string Node::label() const {
  const std::string text = name();
  return text.empty() ? std::format("node {}", id) : std::format("node {} ({})", id, text);
}

Node read_node(const Records& records, int id) { return NodeReader(records, id).read(); }

std::vector<int> junctions_of(const Records& records) {
  std::vector<int> nodes = records.nodes_in("lanes");
  if (nodes.empty()) {
    throw InputError({records.file()}, "the file has no junction: its section [Lanes] is missing or empty",
                     "write the whole combined file from Synchro");
  }
  return nodes;
}

int junction_numbered(const Records& records, const std::string& text, const Source& named_at) {
  constexpr std::size_t kMostListed = 8;
  const std::vector<int> nodes = junctions_of(records);
  if (text.empty() && nodes.size() == 1) return nodes.front();
  const std::optional<double> number = table::number_in(text);
  const auto found = std::ranges::find_if(nodes, [&](int node) { return number == node; });
  if (found != nodes.end()) return *found;
  std::string known;
  for (const int node : nodes | std::views::take(kMostListed)) {
    known += (known.empty() ? "" : ", ") + read_node(records, node).label();
  }
  if (nodes.size() > kMostListed) known += std::format(" and {} more", nodes.size() - kMostListed);
  const std::string cause = text.empty() ? std::format("{} has {} junctions", records.file(), nodes.size())
                                         : records.file() + " has no junction with the INTID " + in_quotes(text);
  throw InputError(named_at, cause,
                   (text.empty() ? "choose one with --node, or the key node: it has " : "it has ") + known);
}

}  // namespace crossway::utdf

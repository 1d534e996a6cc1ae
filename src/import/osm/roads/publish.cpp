#include <algorithm>
#include <format>
#include <set>
#include <unordered_map>
#include <utility>

#include "import/osm/roads/passes.hpp"

namespace crossway::osm::roads {
namespace {

using scenario::Control;

constexpr double kSaturationFlow = 1900.0 / 3600;
constexpr double kLeastRadius = 4.5;
constexpr double kCrosswalkWidth = 3;
/// By the class of the side road.
constexpr std::array<double, 8> kCornerRadii{10, 10, 8, 8, 6, 5, 4, 3};
/// By class. A link gives way to every main road, and only service roads are below 0.
constexpr std::array<int, 8> kPriorities{12, 11, 10, 9, 8, 2, 1, -1};
constexpr int kLinkBelow = 5;

int priority_of(const Street& street) {
  const bool is_link = street.is_link && street.road_class <= RoadClass::Tertiary;
  return kPriorities.at(std::to_underlying(street.road_class)) - (is_link ? kLinkBelow : 0);
}

class Publisher {
 public:
  explicit Publisher(const Network& network)
      : network_(&network),
        import_(network.import),
        junction_ids_(network.knots.size()),
        road_ids_(network.pieces.size()) {}

  void run() {
    for (const KnotId id : network_->knots.ids()) {
      if (!network_->knots[id].arms.empty()) junction_ids_[id] = unique(network_->id_of(network_->knots[id]));
    }
    std::unordered_map<Id, int> counts;
    for (const PieceId id : network_->roads()) ++counts[network_->pieces[id].ways.front()->id];
    for (const PieceId id : network_->roads()) {
      const Id way = network_->pieces[id].ways.front()->id;
      const Id first = network_->node(network_->side(forward(id)).nodes.front()).id;
      road_ids_[id] = unique(counts[way] == 1 ? std::format("w{}", way) : std::format("w{}.{}", way, first));
      add_road(forward(id));
    }
    for (const KnotId id : network_->knots.ids()) {
      if (!network_->knots[id].arms.empty()) add_junction(network_->knots[id], junction_ids_[id]);
    }
  }

 private:
  /// The dead ends on either side of a barrier have one node, as may two ways that leave the map.
  std::string unique(const std::string& id) {
    const int uses = ++uses_[id];
    return uses == 1 ? id : std::format("{}.{}", id, uses);
  }

  /// A one-way road runs in the direction of its traffic.
  [[nodiscard]] Arm forward(PieceId id) const { return {.piece = id, .is_end = !network_->leads_out({id, false})}; }

  [[nodiscard]] std::string name(Arm direction) const {
    return (direction == forward(direction.piece) ? "" : "-") + road_ids_[direction.piece];
  }

  void add_road(Arm arm) {
    const Piece& piece = network_->piece(arm);
    Street street = piece.street;
    street.forward = network_->side(arm).lanes;
    street.backward = network_->side(arm.other()).lanes;
    if (arm.is_end) std::swap(street.pavement_left, street.pavement_right);
    scenario::Road road{.id = road_ids_[arm.piece],
                        .source = import_->options.source,
                        .from = junction_ids_[network_->side(arm).knot],
                        .to = junction_ids_[network_->side(arm.other()).knot],
                        .lanes = street.forward,
                        .back_lanes = street.backward,
                        .speed_limit = street.speed_limit,
                        .pavement_width = std::max(street.pavement_left, street.pavement_right),
                        .median_width = piece.median,
                        .priority = priority_of(street),
                        .in_roundabout = street.is_roundabout,
                        .saturation_flow = kSaturationFlow,
                        .name = street.name};
    if (street.pavement_left != road.pavement_width) road.left_pavement_width = street.pavement_left;
    if (street.pavement_right != road.pavement_width) road.right_pavement_width = street.pavement_right;

    const double radius = std::max(kLeastRadius, piece.width());
    const std::vector<Vec2> line = eased(Path(network_->points(arm)), piece.ring_radius > 0 ? kLeastRadius : radius);
    for (std::size_t i = 1; i + 1 < line.size(); ++i) road.via.push_back(at_height(line[i], 0));
    if (line.front() != middle_of(network_->knot(arm))) road.start = at_height(line.front(), 0);
    if (line.back() != middle_of(network_->knot(arm.other()))) road.end = at_height(line.back(), 0);
    import_->scenario.roads.push_back(std::move(road));
    import_->roads.push_back(
        {.nodes = network_->side(arm).nodes, .way = piece.ways.front()->id, .street = std::move(street)});
  }

  [[nodiscard]] Vec2 middle_of(const Knot& knot) const {
    if (!knot.is_merged()) return network_->point(knot.arms.front(), 0);
    Vec2 sum;
    for (const Arm arm : knot.arms) sum = sum + network_->point(arm, 0);
    return sum * (1.0 / static_cast<double>(knot.arms.size()));
  }

  [[nodiscard]] std::vector<std::string> approaches(const std::vector<Arm>& arms) const {
    std::set<std::string> names;
    for (const Arm arm : arms) {
      if (network_->leads_in(arm)) names.insert(name(arm.other()));
    }
    return {names.begin(), names.end()};
  }

  /// On a motorway nobody stops to join.
  [[nodiscard]] bool is_fast_merge(const Knot& knot) const {
    const auto is_fast = [&](Arm arm) {
      const Piece& piece = network_->piece(arm);
      return piece.is_one_way() && piece.street.road_class == RoadClass::Motorway && !piece.street.is_roundabout;
    };
    return knot.arms.size() > 2 && std::ranges::all_of(knot.arms, is_fast) &&
           approaches(knot.arms).size() + 1 == knot.arms.size();
  }

  void set_control(const Knot& knot, scenario::Junction& junction) const {
    if (knot.is_signal) {
      junction.control = Control::Signal;
      if (knot.arms.size() == 2) junction.crosswalk_width = kCrosswalkWidth;
    } else if (!knot.stop_signs.empty() && approaches(knot.stop_signs) == approaches(knot.arms)) {
      junction.control = Control::AllWayStop;
    } else {
      junction.stop_signs = approaches(knot.stop_signs);
      junction.give_way_signs = approaches(knot.give_way_signs);
      std::erase_if(junction.give_way_signs,
                    [&](const std::string& id) { return std::ranges::contains(junction.stop_signs, id); });
      if (junction.stop_signs.empty() && junction.give_way_signs.empty() && is_fast_merge(knot)) {
        junction.control = Control::Zipper;
      }
    }
  }

  [[nodiscard]] double corner_radius(const Knot& knot) const {
    std::vector<RoadClass> classes;
    classes.reserve(knot.arms.size());
    for (const Arm arm : knot.arms) classes.push_back(network_->piece(arm).street.road_class);
    std::ranges::sort(classes);
    return kCornerRadii.at(std::to_underlying(classes[std::min<std::size_t>(2, classes.size() - 1)]));
  }

  [[nodiscard]] bool has_turning_circle(const Knot& knot) const {
    if (knot.arms.size() != 1 || network_->piece(knot.arms.front()).is_one_way()) return false;
    const std::string_view kind = network_->node(knot.nodes.front()).tags["highway"];
    return knot.is_circle || kind == "turning_circle" || kind == "turning_loop" || kind == "mini_roundabout";
  }

  void add_junction(const Knot& knot, const std::string& id) {
    scenario::Junction junction{.id = id,
                                .source = import_->options.source,
                                .position = at_height(middle_of(knot), 0),
                                .corner_radius = corner_radius(knot),
                                .u_turns = has_turning_circle(knot),
                                .name = network_->name_of(knot)};
    set_control(knot, junction);
    for (const std::vector<Arm>& banned : std::set(knot.banned.begin(), knot.banned.end())) {
      std::vector<std::string>& names = junction.banned_turns.emplace_back();
      for (const Arm direction : banned) names.push_back(name(direction));
    }
    if (knot.is_merged()) {
      import_->note(ImportNote::Kind::Merged,
                    junction.name.empty() ? "junction " + id : std::format("junction {} ({})", id, junction.name),
                    knot.merged_because);
    }
    import_->junctions.push_back({.nodes = knot.nodes, .is_edge = !junction.u_turns && network_->is_edge(knot)});
    import_->scenario.junctions.push_back(std::move(junction));
  }

  const Network* network_;
  Import* import_;
  Table<KnotId, std::string> junction_ids_;
  Table<PieceId, std::string> road_ids_;
  std::unordered_map<std::string, int> uses_;
};

/// A way of many pieces may have been noted for each.
void drop_repeats(std::vector<ImportNote>& notes) {
  std::set<std::pair<std::string, std::string>> seen;
  std::erase_if(notes, [&](const ImportNote& note) { return !seen.emplace(note.subject, note.reason).second; });
}

}  // namespace

void publish(Network& network) {
  Publisher(network).run();
  drop_repeats(network.import->sheet.notes);
}

}  // namespace crossway::osm::roads

#include "import/osm/lanes.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <tuple>
#include <utility>

#include "import/osm/lanes_direction.hpp"

namespace crossway::osm {
namespace {

using scenario::Lane;
using Lanes = std::vector<Lane>;

/// In the order of `RoadClass`.
constexpr std::array kLaneWidths{3.65, 3.5, 3.3, 3.25, 3.2, 3.0, 2.8, 2.8};
constexpr double kNarrowestLane = 2.75;  ///< Two vans can pass.
constexpr double kWidestLane = 4;        ///< The rest of a wide road is for parking.
constexpr double kLoneLaneWidth = 3.5;

class LaneReader {
 public:
  LaneReader(const Way& way, Permissions allowed, const Street& street, Import& import)
      : way_(&way),
        tags_(&way.tags),
        street_(&street),
        import_(&import),
        allowed_(allowed),
        keeps_left_(import.scenario.driving_side == DrivingSide::Left) {}

  [[nodiscard]] std::pair<Lanes, Lanes> read() const {
    const int one_way = one_way_of(*tags_);
    const Direction forward{tags_,       "forward", keeps_left_ ? "left" : "right", one_way > 0, one_way < 0,
                            keeps_left_, allowed_};
    const Direction backward{tags_,       "backward", keeps_left_ ? "right" : "left", one_way < 0, one_way > 0,
                             keeps_left_, allowed_};
    if (!total() && !stated_count(forward) && !stated_count(backward) && street_->road_class <= RoadClass::Tertiary) {
      guess("no number of lanes: the usual one for its class");
    }
    if (shared_lanes() > 0) guess("a centre lane for turns from both directions is left out");
    std::pair lanes{lanes_of(forward, backward), lanes_of(backward, forward)};
    fit_widths(lanes.first, lanes.second);
    return lanes;
  }

 private:
  void guess(std::string_view reason) const { import_->note(ImportNote::Kind::Guessed, *way_, reason); }
  [[nodiscard]] std::optional<int> total() const { return read_lane_count((*tags_)["lanes"]); }
  [[nodiscard]] int shared_lanes() const { return read_lane_count((*tags_)["lanes:both_ways"]).value_or(0); }

  static std::optional<int> stated_count(const Direction& direction) {
    if (const auto count = read_lane_count((*direction.tags)[std::format("lanes:{}", direction.name)])) return count;
    const auto arrows = lane_values(direction["turn:lanes"]);
    return arrows.empty() || direction.is_only ? std::nullopt : std::optional(static_cast<int>(arrows.size()));
  }

  /// Of the lanes for motor vehicles. Nothing where the tags do not say.
  [[nodiscard]] std::optional<int> count(const Direction& direction, const Direction& other) const {
    if (const auto own = stated_count(direction)) return own;
    const auto all = total();
    if (!all) return std::nullopt;
    const int rest = *all - shared_lanes();
    if (direction.is_only) return rest - (has_contraflow_buses(other) ? 1 : 0);
    if (const auto others = stated_count(other)) return rest - *others;
    if (rest % 2 == 0 || direction.name == "backward") return rest / 2;
    guess(rest == 1 ? "one lane for both directions: each is given its own"
                    : "an odd number of lanes: the odd one runs in the way's direction");
    return (rest + 1) / 2;
  }

  [[nodiscard]] bool has_contraflow_buses(const Direction& direction) const {
    return is_among("no", {(*tags_)["oneway:bus"], (*tags_)["oneway:psv"]}) ||
           direction.beside("busway") == "opposite_lane" || direction["lanes:bus"] == "1" ||
           direction["lanes:psv"] == "1";
  }

  [[nodiscard]] Lanes contraflow(const Direction& direction) const {
    if (street_->is_roundabout) return {};
    const bool has_bikes = (*tags_)["oneway:bicycle"] == "no" || direction.beside("cycleway").starts_with("opposite") ||
                           (*tags_)[std::format("cycleway:{}:oneway", direction.kerb)] == "-1";
    const Permissions bikes{has_bikes ? kBikes.bits & allowed_.bits : 0};
    if (has_contraflow_buses(direction)) return {{.width = usual_width(), .allowed = {kBuses.bits | bikes.bits}}};
    return bikes.any() ? Lanes{{.width = kCycleLaneWidth, .allowed = bikes}} : Lanes{};
  }

  [[nodiscard]] double usual_width() const { return kLaneWidths.at(std::to_underlying(street_->road_class)); }

  [[nodiscard]] Lanes lanes_of(const Direction& direction, const Direction& other) const {
    if (direction.is_against) return contraflow(direction);
    const bool is_wide =
        direction.is_only && street_->road_class <= RoadClass::Trunk && !street_->is_link && !street_->is_roundabout;
    const auto stated = count(direction, other);
    auto size = static_cast<std::size_t>(std::max(1, stated.value_or(is_wide ? 2 : 1)));
    // A list also has the cycle lanes, which `lanes` does not count.
    const std::size_t listed = lane_values(direction["turn:lanes"]).size();
    if (listed > 0 && !stated) size = listed;
    if (listed > 0 && listed < size) guess("fewer arrows than lanes: the arrows are left out");
    size = std::max({size, listed, lane_values(direction.first_of({"bicycle:lanes", "cycleway:lanes"})).size()});

    Lanes lanes(size, {.width = usual_width(), .allowed = allowed_});
    read_lane_lists(direction, lanes);
    add_bus_lanes(direction, lanes);
    if (std::ranges::none_of(lanes, [&](const Lane& lane) { return (lane.allowed.bits & ~kBikes.bits) != 0; })) {
      lanes.push_back({.width = usual_width(), .allowed = allowed_});
    }
    add_cycle_lane(direction, lanes);
    const auto limit = read_speed((*tags_)[std::format("maxspeed:{}", direction.name)]);
    for (Lane& lane : lanes) {
      if (!lane.speed_limit && limit != street_->speed_limit) lane.speed_limit = limit;
    }
    return lanes;
  }

  /// Shares the carriageway's width among the lanes for motor vehicles.
  void fit_widths(Lanes& forward, Lanes& backward) const {
    std::optional<double> width = read_width(first_of(*tags_, {"width:carriageway", "width", "est_width"}));
    std::vector<Lane*> wide;
    for (Lanes* lanes : {&forward, &backward}) {
      for (Lane& lane : *lanes) {
        if (lane.allowed != kBikes) {
          wide.push_back(&lane);
        } else if (width) {
          *width -= lane.width;
        }
      }
    }
    if (wide.size() == 1) wide.front()->width = std::max(wide.front()->width, kLoneLaneWidth);
    if (!width) return;
    const double each = *width / (static_cast<double>(wide.size()) + shared_lanes());
    if (each < kNarrowestLane) guess("too narrow for its lanes: it is widened");
    for (Lane* lane : wide) lane->width = std::clamp(each, kNarrowestLane, kWidestLane);
  }

  const Way* way_;
  const Tags* tags_;
  const Street* street_;
  Import* import_;
  Permissions allowed_;
  bool keeps_left_;
};

}  // namespace

void read_lanes(const Way& way, Permissions allowed, Street& street, Import& import) {
  std::tie(street.forward, street.backward) = LaneReader(way, allowed, street, import).read();
}

}  // namespace crossway::osm

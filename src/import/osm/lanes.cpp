#include "import/osm/lanes.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <tuple>
#include <utility>

#include "import/osm/street_values.hpp"
#include "import/xml/element.hpp"

namespace crossway::osm {
namespace {

using scenario::Lane;
using Lanes = std::vector<Lane>;
using Values = std::vector<std::string_view>;

/// In the order of `RoadClass`.
constexpr std::array kLaneWidths{3.65, 3.5, 3.3, 3.25, 3.2, 3.0, 2.8, 2.8};
constexpr double kNarrowestLane = 2.75;  ///< Two vans can pass.
constexpr double kWidestLane = 4;        ///< The rest of a wide road is for parking.
constexpr double kLoneLaneWidth = 3.5;
constexpr double kCycleLaneWidth = 1.5;

/// The tags of one direction of a way.
struct Direction {
  const Tags* tags = nullptr;
  std::string_view name;    ///< "forward" or "backward".
  std::string_view kerb;    ///< The side of the way that its kerb is on.
  bool is_only = false;     ///< So tags without a direction are its own.
  bool is_against = false;  ///< It is the wrong way of a one-way street.

  std::string_view operator[](std::string_view key) const {
    const std::string_view own = (*tags)[std::format("{}:{}", key, name)];
    return own.empty() && is_only ? (*tags)[key] : own;
  }
  /// Of a thing that lies beside it, such as `cycleway`.
  [[nodiscard]] std::string_view beside(std::string_view key) const {
    return first_of(*tags, {std::format("{}:{}", key, kerb), std::format("{}:both", key), key});
  }
  [[nodiscard]] std::string_view far_side() const { return kerb == "left" ? "right" : "left"; }
};

std::vector<Turn> read_arrows(std::string_view text) {
  std::vector<Turn> turns;
  const auto add = [&](Turn turn) {
    if (!std::ranges::contains(turns, turn)) turns.push_back(turn);
  };
  for (const std::string_view word : xml::split(text, ";")) {
    if (word == "through") add(Turn::Straight);
    if (word == "reverse") add(Turn::Back);
    if (is_among(word, {"left", "slight_left", "sharp_left"})) add(Turn::Left);
    if (is_among(word, {"right", "slight_right", "sharp_right"})) add(Turn::Right);
  }
  return turns;
}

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
    const Direction forward{tags_, "forward", keeps_left_ ? "left" : "right", one_way > 0, one_way < 0};
    const Direction backward{tags_, "backward", keeps_left_ ? "right" : "left", one_way < 0, one_way > 0};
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
    const Values arrows = lane_values(direction["turn:lanes"]);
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
    size = std::max({size, listed, lane_values(first_list(direction, {"bicycle:lanes", "cycleway:lanes"})).size()});

    Lanes lanes(size, {.width = usual_width(), .allowed = allowed_});
    read_lists(direction, lanes);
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

  static std::string_view first_list(const Direction& direction, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) {
      if (const std::string_view list = direction[key]; !list.empty()) return list;
    }
    return {};
  }

  /// Tags list lanes from the driver's left.
  void read_lists(const Direction& direction, Lanes& lanes) const {
    for (std::size_t i = 0; i < lanes.size(); ++i) {
      const auto value = [&](std::string_view key) {
        const Values values = lane_values(direction[std::format("{}:lanes", key)]);
        return values.size() == lanes.size() ? values[keeps_left_ ? i : lanes.size() - 1 - i] : std::string_view();
      };
      Lane& lane = lanes[i];
      lane.turns = read_arrows(lanes.size() == 1 && value("turn").empty() ? direction["turn"] : value("turn"));
      lane.speed_limit = read_speed(value("maxspeed"));
      Tags own;
      for (const char* key :
           {"access", "vehicle", "motor_vehicle", "motorcar", "hgv", "psv", "bus", "taxi", "hov", "bicycle"}) {
        if (const std::string_view text = value(key); !text.empty()) own.pairs.emplace_back(key, text);
      }
      const bool is_for_buses = is_among("designated", {own["bus"], own["psv"], own["hov"]});
      const bool is_for_bikes = !is_for_buses && (own["bicycle"] == "designated" || value("cycleway") == "lane");
      Permissions usual = allowed_;
      if (is_for_buses) usual = {kBuses.bits | (allowed_.bits & kBikes.bits)};
      if (is_for_bikes && lane_is_only_for_bikes(own, lanes.size(), direction)) usual = kBikes;
      lane.allowed = read_access(own, usual).allowed;
      if (is_for_buses) lane.allowed.bits |= kBuses.bits;
      if (!lane.allowed.any()) lane.allowed = {Permissions::bit(VehicleClass::Emergency)};
      if (lane.allowed == kBikes) lane.width = kCycleLaneWidth;
    }
  }

  /// A lane with a painted bicycle that `lanes` counts is shared with cars.
  [[nodiscard]] bool lane_is_only_for_bikes(const Tags& own, std::size_t listed, const Direction& direction) const {
    if (first_of(own, {"motor_vehicle", "vehicle", "access"}) == "yes") return false;
    const auto counted = read_lane_count(direction["lanes"]);
    return listed > 1 && allowed_.allows(VehicleClass::Bike) && (!counted || std::cmp_less(*counted, listed));
  }

  /// They are among the lanes that are counted, and leave one for the rest.
  void add_bus_lanes(const Direction& direction, Lanes& lanes) const {
    if (!first_list(direction, {"bus:lanes", "psv:lanes"}).empty()) return;
    int count = read_lane_count(first_list(direction, {"lanes:bus", "lanes:psv"})).value_or(0);
    if (count == 0 && !direction.is_only)
      count = read_lane_count(first_of(*tags_, {"lanes:bus", "lanes:psv"})).value_or(0) / 2;
    const bool is_at_kerb = direction.beside("busway") == "lane";
    const bool is_far = direction.is_only && (*tags_)[std::format("busway:{}", direction.far_side())] == "lane";
    if (is_at_kerb || is_far) count = std::max(count, 1);
    if (count > 0 && lanes.size() == 1 && !total()) lanes.push_back(lanes.front());
    const std::size_t size = std::min(static_cast<std::size_t>(count), lanes.size() - 1);
    for (std::size_t i = 0; i < size; ++i) {
      lanes[is_far && !is_at_kerb ? lanes.size() - 1 - i : i].allowed = {kBuses.bits | (allowed_.bits & kBikes.bits)};
    }
  }

  void add_cycle_lane(const Direction& direction, Lanes& lanes) const {
    if (!allowed_.allows(VehicleClass::Bike) || std::ranges::contains(lanes, kBikes, &Lane::allowed)) return;
    const auto is_lane = [](std::string_view value) { return is_among(value, {"lane", "track"}); };
    const auto lane_on = [&](std::string_view side) {
      const auto width = read_width(
          first_of(*tags_, {std::format("cycleway:{}:width", side), "cycleway:both:width", "cycleway:width"}));
      return Lane{.width = std::clamp(width.value_or(kCycleLaneWidth), 1.2, 2.5), .allowed = kBikes};
    };
    if (is_lane(direction.beside("cycleway"))) {
      lanes.insert(lanes.begin(), lane_on(direction.kerb));
    } else if (direction.is_only && is_lane((*tags_)[std::format("cycleway:{}", direction.far_side())]) &&
               (*tags_)["oneway:bicycle"] != "no" &&
               (*tags_)[std::format("cycleway:{}:oneway", direction.far_side())] != "-1") {
      lanes.push_back(lane_on(direction.far_side()));
    }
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

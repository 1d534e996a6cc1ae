#include "import/osm/street.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <utility>

#include "import/osm/lanes.hpp"
#include "import/osm/street_values.hpp"
#include "import/xml/element.hpp"

namespace crossway::osm {
namespace {

using enum RoadClass;

constexpr auto kClasses = std::to_array<std::pair<std::string_view, RoadClass>>({{"motorway", Motorway},
                                                                                 {"trunk", Trunk},
                                                                                 {"primary", Primary},
                                                                                 {"secondary", Secondary},
                                                                                 {"tertiary", Tertiary},
                                                                                 {"unclassified", Minor},
                                                                                 {"residential", Minor},
                                                                                 {"road", Minor},
                                                                                 {"busway", Minor},
                                                                                 {"bus_guideway", Minor},
                                                                                 {"living_street", LivingStreet},
                                                                                 {"service", Service},
                                                                                 {"track", Service}});
/// In the order of `RoadClass`.
constexpr std::array<double, 8> kUsualKmh{110, 80, 50, 50, 50, 30, 10, 20};
constexpr double kKmh = 1 / 3.6;
constexpr double kPavementWidth = 2;

bool is_for_people(const Tags& tags) {
  if (tags["highway"] == "track") return !read_access(tags, Permissions::none()).allowed.allows(VehicleClass::Private);
  return is_among(tags["highway"], {"footway", "path", "pedestrian", "steps", "cycleway", "bridleway"});
}

Permissions usual_access(const Tags& tags, RoadClass road_class) {
  if (tags["highway"].starts_with("bus") || tags["service"] == "bus") return kBuses;
  Permissions allowed;
  if (road_class == Motorway || tags["motorroad"] == "yes") {
    allowed.deny(VehicleClass::Bike);
    allowed.deny(VehicleClass::Moped);
  }
  return allowed;
}

/// Empty for a way that is kept.
std::string_view reason_to_drop(const Way& way, Permissions allowed) {
  using enum VehicleClass;
  if (way.tags["area"] == "yes") return "it is an area, and not a line";
  if (way.runs.empty())
    return way.nodes.size() < 2 || !way.is_whole ? "its nodes are missing" : "it lies outside the bounds";
  if (way.tags["service"] == "emergency_access") return "it is only for emergencies";
  const auto is_allowed = [&](VehicleClass which) { return allowed.allows(which); };
  return std::ranges::any_of(std::array{Private, Van, Taxi, Pool, Bus, Truck, Motorcycle}, is_allowed)
             ? ""
             : "it is closed to motor vehicles";
}

double speed_limit(const Way& way, const Street& street, Import& import) {
  for (const char* key : {"maxspeed", "maxspeed:forward", "maxspeed:backward", "maxspeed:type", "zone:maxspeed",
                          "source:maxspeed", "maxspeed:advisory"}) {
    if (const auto speed = read_speed(way.tags[key])) return *speed;
  }
  import.note(ImportNote::Kind::Guessed, way, "no speed limit: the usual one for its class");
  double kmh = kUsualKmh.at(std::to_underlying(street.road_class));
  if (street.is_link) kmh = std::min(kmh, street.road_class <= Trunk ? 60.0 : 40.0);
  if (street.is_roundabout) kmh = std::min(kmh, 40.0);
  if (is_among(way.tags["service"], {"parking_aisle", "driveway", "drive-through"})) kmh = 15;
  return kmh * kKmh;
}

double pavement(const Tags& tags, const Street& street, std::string_view side, DrivingSide driving_side) {
  const auto width =
      read_width(first_of(tags, {std::format("sidewalk:{}:width", side), "sidewalk:both:width", "sidewalk:width"}));
  const double if_there = std::clamp(width.value_or(kPavementWidth), 1.2, 8.0);
  const std::string_view value = first_of(tags, {std::format("sidewalk:{}", side), "sidewalk:both", "sidewalk"});
  if (!value.empty()) return is_among(value, {"yes", "both", side}) ? if_there : 0;
  // One who maps one side would have mapped a pavement on the other.
  if (tags.has("sidewalk:left") || tags.has("sidewalk:right") || is_among(tags["foot"], {"no", "use_sidepath"}))
    return 0;
  if (street.road_class <= Trunk || street.road_class == Service || street.is_link || street.is_tunnel ||
      street.speed_limit > 75 * kKmh || tags["highway"].starts_with("bus")) {
    return 0;
  }
  // A main road that is one-way is mostly half of a divided one.
  const int one_way = one_way_of(tags);
  const bool is_kerb = (side == "right") == ((driving_side == DrivingSide::Right) == (one_way > 0));
  return one_way != 0 && !is_kerb && (street.is_roundabout || street.road_class <= Secondary) ? 0 : if_there;
}

int layer_of(const Tags& tags, const Street& street) {
  const auto values = xml::split(tags["layer"], ";");
  const auto layer = values.empty() ? std::nullopt : xml::to_number(values.front());
  if (layer) return static_cast<int>(std::clamp(*layer, -5.0, 5.0));
  return static_cast<int>(street.is_bridge) - static_cast<int>(street.is_tunnel);
}

}  // namespace

std::optional<Street> read_street(const Way& way, Import& import) {
  const Tags& tags = way.tags;
  std::string_view kind = tags["highway"];
  if (kind.empty() || is_for_people(tags)) return std::nullopt;
  const auto drop = [&](std::string_view reason) {
    import.note(ImportNote::Kind::Dropped, way, reason);
    return std::nullopt;
  };
  const bool is_link = kind.ends_with("_link");
  if (is_link) kind = kind.substr(0, kind.rfind('_'));
  const auto* const known = std::ranges::find(kClasses, kind, [](const auto& entry) { return entry.first; });
  if (is_among(kind, {"construction", "proposed", "planned"})) return drop("it is not built yet");
  if (known == kClasses.end()) return drop(std::format("highway={} is not a road for traffic", tags["highway"]));
  const Access access = read_access(tags, usual_access(tags, known->second));
  if (const std::string_view reason = reason_to_drop(way, access.allowed); !reason.empty()) return drop(reason);

  Street street{
      .road_class = known->second,
      .name = std::string(first_of(tags, {"name", "ref"})),
      .is_link = is_link,
      .is_roundabout = is_among(tags["junction"], {"roundabout", "circular"}),
      .is_private = access.is_private,
      .is_bridge = is_set(tags["bridge"]),
      .is_tunnel = is_set(tags["tunnel"]) && !is_among(tags["tunnel"], {"building_passage", "avalanche_protector"})};
  street.layer = layer_of(tags, street);
  street.speed_limit = speed_limit(way, street, import);
  street.pavement_left = pavement(tags, street, "left", import.scenario.driving_side);
  street.pavement_right = pavement(tags, street, "right", import.scenario.driving_side);
  if (tags["oneway"] == "reversible") {
    import.note(ImportNote::Kind::Guessed, way, "its direction changes with the time of day: the way's own is taken");
  }
  read_lanes(way, access.allowed, street, import);
  return street;
}

Permissions passing(const Node& node) {
  const std::string_view barrier = node.tags["barrier"];
  if (!is_set(barrier)) return {};
  Permissions usual;
  if (is_among(barrier, {"bollard", "block", "chain", "cycle_barrier", "motorcycle_barrier", "planter",
                         "jersey_barrier", "log", "rope", "debris"})) {
    usual = kBikes;
  } else if (is_among(barrier, {"bus_trap", "sump_buster"})) {
    usual = {kBuses.bits | kBikes.bits};
  } else if (is_among(barrier, {"stile", "turnstile", "full-height_turnstile", "kissing_gate", "wall", "fence"})) {
    usual = Permissions::none();
  }
  // A bollard that sinks is a gate, for those whom its tags name.
  if (node.tags["bollard"] == "rising" && node.tags.has("access")) usual = {};
  return read_access(node.tags, usual).allowed;
}

}  // namespace crossway::osm

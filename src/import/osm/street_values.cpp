#include "import/osm/street_values.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "core/text.hpp"
#include "import/xml/element.hpp"

namespace crossway::osm {
namespace {

constexpr double kKmh = 1 / 3.6;
constexpr double kMph = 0.44704;
constexpr double kFoot = 0.3048;
constexpr int kMostLanes = 14;

using Named = std::pair<std::string_view, double>;

constexpr auto kLengthUnits = std::to_array<Named>(
    {{"", 1}, {"m", 1}, {"meters", 1}, {"metres", 1}, {"cm", 0.01}, {"ft", kFoot}, {"feet", kFoot}, {"'", kFoot}});
constexpr auto kSpeedUnits = std::to_array<Named>(
    {{"", kKmh}, {"km/h", kKmh}, {"kmh", kKmh}, {"kph", kKmh}, {"mph", kMph}, {"knots", 1.852 * kKmh}});
/// What a country's zone is called, or else what follows the country.
constexpr auto kZones = std::to_array<Named>({{"walk", 7 * kKmh},
                                              {"none", 130 * kKmh},
                                              {"living_street", 10 * kKmh},
                                              {"bicycle_road", 30 * kKmh},
                                              {"urban", 50 * kKmh},
                                              {"rural", 90 * kKmh},
                                              {"trunk", 100 * kKmh},
                                              {"motorway", 120 * kKmh},
                                              {"nsl_restricted", 30 * kMph},
                                              {"nsl_single", 60 * kMph},
                                              {"nsl_dual", 70 * kMph},
                                              {"DE:rural", 100 * kKmh},
                                              {"AT:rural", 100 * kKmh},
                                              {"FR:rural", 80 * kKmh},
                                              {"CH:rural", 80 * kKmh},
                                              {"RU:urban", 60 * kKmh},
                                              {"DE:motorway", 130 * kKmh},
                                              {"FR:motorway", 130 * kKmh},
                                              {"GB:motorway", 70 * kMph}});

std::optional<double> look_up(const auto& table, std::string_view name) {
  const auto found = std::ranges::find(table, name, &Named::first);
  return found == table.end() ? std::nullopt : std::optional(found->second);
}

std::string_view first_value(std::string_view text) { return trimmed(text.substr(0, text.find_first_of(";|"))); }

struct Quantity {
  double number = 0;
  std::string_view unit;
};

std::optional<Quantity> read_quantity(std::string_view text) {
  const std::size_t size = std::min(text.find_first_not_of("0123456789.,"), text.size());
  std::string digits(text.substr(0, size));
  std::ranges::replace(digits, ',', '.');
  const auto number = xml::to_number(digits);
  if (!number) return std::nullopt;
  return Quantity{*number, trimmed(text.substr(size))};
}

std::optional<double> read_zone(std::string_view text) {
  if (const auto speed = look_up(kZones, text)) return speed;
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos) return std::nullopt;
  const std::string_view zone = text.substr(colon + 1);
  // "DE:zone30", "DE:zone:30" and "DE:30".
  const auto number = xml::to_number(zone.substr(std::min(zone.find_first_of("0123456789"), zone.size())));
  if (!number) return look_up(kZones, zone);
  return *number * (is_among(text.substr(0, colon), {"GB", "UK", "US"}) ? kMph : kKmh);
}

/// The keys that cover a class, the most particular first.
std::string_view access_for(VehicleClass which, const Tags& tags) {
  using enum VehicleClass;
  std::string_view value;
  if (which == Bike) return first_of(tags, {"bicycle", "vehicle", "access"});
  if (which == Bus) value = first_of(tags, {"bus", "psv"});
  if (which == Coach) value = first_of(tags, {"coach", "tourist_bus", "motorcar"});
  if (which == Taxi) value = first_of(tags, {"taxi", "psv"});
  if (which == Pool) value = tags["hov"];
  if (which == Van) value = tags["goods"];
  if (which == Truck || which == Trailer) value = tags["hgv"];
  if (which == Motorcycle) value = tags["motorcycle"];
  if (which == Moped) value = tags["moped"];
  if (which == Emergency) value = tags["emergency"];
  if (value.empty() && which != Bus && which != Motorcycle && which != Moped) value = tags["motorcar"];
  return value.empty() ? first_of(tags, {"motor_vehicle", "vehicle", "access"}) : value;
}

}  // namespace

bool is_among(std::string_view value, std::initializer_list<std::string_view> words) {
  return std::ranges::contains(words, value);
}

std::string_view first_of(const Tags& tags, std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) {
    if (const std::string_view value = tags[key]; !value.empty()) return value;
  }
  return {};
}

std::vector<std::string_view> lane_values(std::string_view text) {
  std::vector<std::string_view> values;
  for (std::size_t start = 0; !text.empty() && start <= text.size();) {
    const std::size_t end = std::min(text.find('|', start), text.size());
    values.push_back(trimmed(text.substr(start, end - start)));
    start = end + 1;
  }
  if (values.size() > kMostLanes) values.clear();
  return values;
}

std::optional<int> read_lane_count(std::string_view text) {
  int count = 0;
  text = trimmed(text);
  const bool is_number = std::from_chars(text.begin(), text.end(), count).ec == std::errc{};
  return is_number && count >= 0 && count <= kMostLanes ? std::optional(count) : std::nullopt;
}

std::optional<double> read_width(std::string_view text) {
  const auto width = read_quantity(first_value(text));
  if (!width || width->number <= 0) return std::nullopt;
  if (const auto unit = look_up(kLengthUnits, width->unit)) return width->number * *unit;
  const auto inches = width->unit.starts_with('\'') ? read_quantity(trimmed(width->unit.substr(1))) : std::nullopt;
  return inches ? std::optional((width->number + (inches->number / 12)) * kFoot) : std::nullopt;
}

std::optional<double> read_speed(std::string_view text) {
  text = first_value(text);
  std::optional<double> speed = read_zone(text);
  if (const auto written = read_quantity(text)) {
    speed = look_up(kSpeedUnits, written->unit).transform([&](double unit) { return written->number * unit; });
  }
  return speed && *speed >= 3 * kKmh && *speed <= 200 * kKmh ? speed : std::nullopt;
}

int one_way_of(const Tags& tags) {
  const std::string_view value = first_of(tags, {"oneway:motor_vehicle", "oneway"});
  if (is_among(value, {"yes", "true", "1", "reversible"})) return 1;
  if (is_among(value, {"-1", "reverse"})) return -1;
  if (is_among(value, {"no", "false", "0", "alternating"})) return 0;
  const bool is_implied = is_among(tags["highway"], {"motorway", "motorway_link"}) ||
                          is_among(tags["junction"], {"roundabout", "circular"});
  return is_implied ? 1 : 0;
}

Access read_access(const Tags& tags, Permissions usual) {
  Access access{.allowed = usual};
  for (std::size_t i = 0; i < kVehicleClassNames.size(); ++i) {
    const auto which = static_cast<VehicleClass>(i);
    const std::string_view value = first_value(access_for(which, tags));
    const bool is_private = is_among(value, {"private", "destination", "customers", "delivery", "permit", "residents"});
    const bool is_for_buses = is_among(value, {"bus", "psv"});
    if (is_among(value, {"no", "agricultural", "forestry", "emergency", "military", "use_sidepath", "dismount"}) ||
        (is_for_buses && !kBuses.allows(which))) {
      access.allowed.deny(which);
    } else if (is_private || is_for_buses || is_among(value, {"yes", "designated", "permissive", "official"})) {
      // `access` alone says who has the right, and does not open a bollard to cars or a motorway to bikes.
      if (value.data() != tags["access"].data()) access.allowed.allow(which);
    }
    if (which == VehicleClass::Car) access.is_private = is_private;
  }
  // Those who have business there are of the class `Private`.
  if (access.is_private) access.allowed.deny(VehicleClass::Car);
  return access;
}

}  // namespace crossway::osm

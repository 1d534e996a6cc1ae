#include "import/osm/settings.hpp"

#include <array>
#include <cmath>
#include <format>

#include "core/text.hpp"
#include "import/xml/element.hpp"
#include "scenario/toml/physical_sections.hpp"

namespace crossway::osm {
namespace {

using scenario::Value;

constexpr std::array<std::string_view, 2> kSideNames{"right", "left"};  // In the order of `DrivingSide`.
constexpr scenario::Range kFactors{0, 100};
constexpr std::string_view kBoundsFix = "give west,south,east,north in degrees, such as 7.41,43.72,7.44,43.75";

Bounds bounds_from(const std::vector<double>& sides, const Source& source) {
  if (sides.size() != 4) throw InputError(source, "a bbox is four numbers", kBoundsFix);
  const Bounds bounds{{sides[1], sides[0]}, {sides[3], sides[2]}};
  for (const ground::Place corner : {bounds.south_west, bounds.north_east}) {
    if (std::abs(corner.latitude) <= 90 && std::abs(corner.longitude) <= 180) continue;
    throw InputError(source, "the bbox is not on the globe: longitudes come first", kBoundsFix);
  }
  if (sides[0] >= sides[2] || sides[1] >= sides[3]) {
    throw InputError(source, "the bbox is empty: west must be less than east, and south less than north", kBoundsFix);
  }
  return bounds;
}

Bounds read_bbox(const Value& value) {
  if (!value.is(scenario::Node::Type::List)) return read_bounds(value.text(), value.node().source);
  std::vector<double> sides;
  for (const Value& side : value.list()) sides.push_back(side.number({-180, 180}));
  return bounds_from(sides, value.node().source);
}

ground::Place read_origin(const Value& value) {
  const std::vector<Value> parts = value.list();
  if (parts.size() != 2) value.refuse("a latitude and a longitude", "write origin = [43.73, 7.42]");
  return {parts[0].number({-90, 90}), parts[1].number({-180, 180})};
}

}  // namespace

bool is_map(const std::filesystem::path& file) {
  const std::string name = in_lower_case(file.filename().string());
  return name.ends_with(".osm") || name.ends_with(".osm.gz") || name.ends_with(".pbf");
}

Bounds read_bounds(std::string_view text, const Source& source) {
  std::vector<double> sides;
  for (const std::string_view word : xml::split(text, ", ")) {
    const auto side = xml::to_number(word);
    if (!side) throw InputError(source, std::format("\"{}\" in the bbox is not a number", word), kBoundsFix);
    sides.push_back(*side);
  }
  return bounds_from(sides, source);
}

Options read_options(scenario::Reader& reader, const std::string& scenario_file) {
  Options options{.source = reader.source()};
  if (const auto bbox = reader.find("bbox")) options.bbox = read_bbox(*bbox);
  if (const auto origin = reader.find("origin")) options.origin = read_origin(*origin);
  if (const auto side = reader.find("driving_side")) options.driving_side = side->choice<DrivingSide>(kSideNames);
  if (const auto file = reader.find("elevation")) options.elevation = scenario::read_path(*file, scenario_file);
  if (const auto junctions = reader.find("keep_apart")) options.keep_apart = junctions->texts();
  reader.read("traffic", options.traffic, kFactors);
  reader.read("people", options.people, kFactors);
  return options;
}

}  // namespace crossway::osm

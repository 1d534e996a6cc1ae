#include <array>
#include <numbers>
#include <utility>

#include "core/path.hpp"
#include "scenario/names.hpp"
#include "scenario/toml/physical_sections.hpp"

namespace crossway::scenario {
namespace {

constexpr Range kSizes{0.02, 2000};
constexpr double kLongestFence = 50000;
constexpr double kUsualSteepest = 25 * std::numbers::pi / 180;
constexpr double kUsualGrassHeight = 0.55;

struct Usual {
  Vec3 size;
  double mass = 0;
};
/// In the order of `PropKind`.
constexpr std::array<Usual, kPropKindNames.size()> kUsual{{{{2.5, 0.12, 1.2}},
                                                           {{2, 1.6, 1.2}},
                                                           {{4, 4, 8}},
                                                           {{8, 4, 1}},
                                                           {{10, 8, 6}},
                                                           {{1, 1, 1}},
                                                           {{0.36, 0.36, 0.7}, 4},
                                                           {{0.8, 0.8, 0.8}, 25}}};

std::string name_of(PropKind kind) { return std::string(kPropKindNames.at(std::to_underlying(kind))); }

/// One number is the length, and keeps the usual proportions. Two leave the height as usual.
Vec3 read_size(const Value& value, Vec3 usual) {
  if (!value.is(Node::Type::List)) return usual * (value.number({0.1, kSizes.high}) / usual.x);
  const std::vector<Value> parts = value.list();
  if (parts.size() < 2 || parts.size() > 3) value.refuse("a size", "write [length, width, height], in metres");
  return {parts[0].number(kSizes), parts[1].number(kSizes), parts.size() > 2 ? parts[2].number(kSizes) : usual.z};
}

/// The keys that a prop and a scatter share.
Prop read_kind(Reader& reader, const std::string& suffix, std::size_t number) {
  Prop prop{.source = reader.source(), .seed = read_seed(reader, number)};
  if (const auto kind = reader.require("kind")) prop.kind = kind->choice<PropKind>(kPropKindNames);
  prop.id = name_of(prop.kind) + suffix + std::to_string(number);
  reader.read("id", prop.id);
  const Usual& usual = kUsual.at(std::to_underlying(prop.kind));
  const auto size = reader.find("size");
  prop.size = size ? read_size(*size, usual.size) : usual.size;
  reader.read("height", prop.size.z, kSizes);
  prop.mass = usual.mass;
  reader.read("mass", prop.mass, {0.1, 1e5});
  bool fixed = false;
  reader.read("fixed", fixed);
  if (fixed) prop.mass = 0;
  const bool is_rooted = prop.kind == PropKind::Fence || prop.kind == PropKind::Tree || prop.kind == PropKind::Building;
  if (is_rooted && prop.mass > 0) {
    reader.refuse("mass", name_of(prop.kind) + " " + in_quotes(prop.id) + " cannot be loose",
                  "remove its mass, or make it a block");
  }
  return prop;
}

void read_fence_line(Reader& reader, Prop& fence) {
  bool loop = false;
  reader.read("loop", loop);
  const auto points = reader.require("points");
  if (!points) return;
  fence.points = points->points(2);
  if (loop) fence.points.push_back(fence.points.front());
  const double length = Path(fence.points).length();
  if (length < 0.1 || length > kLongestFence) {
    reader.refuse("points", "fence " + in_quotes(fence.id) + " must be from 0.1 m to 50 km long", "move its points");
  }
}

Prop read_prop(const Value& table, std::size_t number) {
  Reader reader(table, "a prop");
  Prop prop = read_kind(reader, "", number);
  if (!reader.has("kind")) reader.find("points");
  if (prop.kind == PropKind::Fence) {
    read_fence_line(reader, prop);
  } else {
    if (const auto position = reader.require("position")) prop.position = read_place(*position);
    if (const auto angle = reader.find("angle_deg")) prop.heading = read_direction(*angle);
    reader.read("lift", prop.lift, {-100, 1000});
  }
  reader.finish();
  if (prop.mass > 0 && prop.lift < 0) {
    reader.refuse("lift", "prop " + in_quotes(prop.id) + " is loose, and would start in the ground",
                  "give it a lift of 0 or more, or set fixed = true");
  }
  return prop;
}

/// A scatter may be of any kind of prop, and of two more.
Scatter::Makes read_makes(Reader& reader) {
  const auto kind = reader.find("kind");
  if (!kind) return Scatter::Makes::Props;
  std::vector<std::string_view> names(kPropKindNames.begin(), kPropKindNames.end());
  names.insert(names.end(), {"grass", "erase"});
  const std::string_view name = names.at(kind->choice<std::size_t>(names));
  if (name == "grass") return Scatter::Makes::Grass;
  return name == "erase" ? Scatter::Makes::Clearing : Scatter::Makes::Props;
}

Scatter read_eraser(Reader& reader, std::size_t number) {
  Scatter eraser{.makes = Scatter::Makes::Clearing,
                 .prop = Prop{.id = "erase" + std::to_string(number), .source = reader.source()},
                 .area = read_area(reader)};
  reader.read("id", eraser.prop.id);
  reader.finish();
  if (eraser.area.radius == 0) {
    reader.refuse("outline", "scatter " + in_quotes(eraser.prop.id) + " needs a line or a circle to erase",
                  "give it points and a width, a course, or a position and a radius");
  }
  return eraser;
}

Prop read_tuft(Reader& reader, std::size_t number) {
  Prop tuft{.id = "grass" + std::to_string(number),
            .source = reader.source(),
            .size = {.z = kUsualGrassHeight},
            .seed = read_seed(reader, number)};
  reader.read("id", tuft.id);
  reader.read("height", tuft.size.z, {kSizes.low, 3});
  return tuft;
}

Scatter read_scatter(const Value& table, std::size_t number) {
  Reader reader(table, "a scatter");
  const Scatter::Makes makes = read_makes(reader);
  if (makes == Scatter::Makes::Clearing) return read_eraser(reader, number);
  const bool is_grass = makes == Scatter::Makes::Grass;
  Scatter scatter{.makes = makes,
                  .prop = is_grass ? read_tuft(reader, number) : read_kind(reader, "s", number),
                  .area = read_area(reader),
                  .steepest = is_grass ? 2 * kUsualSteepest : kUsualSteepest};
  if (const auto density = reader.find("per_hectare")) scatter.density = density->number({0, 1e5}) / 1e4;
  if (const auto count = scatter.density ? reader.find("count") : reader.require("count")) {
    scatter.count = count->count({0, 20000});
  }
  if (scatter.prop.kind == PropKind::Cone) scatter.scale = {.from = 1, .to = 1};
  if (reader.find("scale")) scatter.scale = read_span(reader, "scale", {0.1, 10});
  if (is_grass) scatter.clearance = 0;
  reader.read("clearance", scatter.clearance, {0, 1000});
  if (const auto slope = reader.find("max_slope_deg")) scatter.steepest = read_radians(*slope, {0, 90});
  reader.finish();
  reader.forbid_both("count", "per_hectare");
  if (scatter.prop.kind == PropKind::Fence) {
    reader.refuse("kind", "fences cannot be scattered", "write each as a [[prop]] with points");
  }
  return scatter;
}

SpringEnd read_end(const Value& value) {
  using On = SpringEnd::On;
  if (value.is(Node::Type::List)) {
    return {.on = value.node().children.size() > 2 ? On::Site : On::Ground, .point = value.point()};
  }
  if (!value.is(Node::Type::Table)) return {.on = On::PropOrCar, .name = value.text()};
  Reader reader(value, "the end of a spring");
  SpringEnd end{.on = reader.has("car") ? On::Car : On::Prop};
  reader.read("car", end.name);
  reader.read("prop", end.name);
  if (end.name.empty()) reader.require("prop");
  if (const auto point = reader.find("point")) end.point = point->point();
  reader.finish();
  reader.forbid_both("car", "prop");
  return end;
}

Spring read_spring(const Value& table, std::size_t number) {
  Reader reader(table, "a spring");
  Spring spring{.id = "spring" + std::to_string(number), .source = reader.source()};
  reader.read("id", spring.id);
  if (const auto from = reader.require("from")) spring.from = read_end(*from);
  if (const auto to = reader.require("to")) spring.to = read_end(*to);
  reader.read("length", spring.length, {0, 10000});
  if (const auto stiffness = reader.require("stiffness")) spring.stiffness = stiffness->number({0.01, 1e9});
  spring.damping = spring.stiffness / 10;
  reader.read("damping", spring.damping, {0, 1e9});
  reader.finish();
  return spring;
}

}  // namespace

void read_props(Reader& file, Physical& physical) {
  UniqueIds prop_ids("props or scatters called");
  for (const Value& table : file.list("prop")) {
    const Prop& prop = physical.props.emplace_back(read_prop(table, physical.props.size()));
    prop_ids.claim(prop.id, prop.source);
  }
  for (const Value& table : file.list("scatter")) {
    const Prop& prop = physical.scatters.emplace_back(read_scatter(table, physical.scatters.size())).prop;
    prop_ids.claim(prop.id, prop.source);
  }
  UniqueIds spring_ids("springs called");
  for (const Value& table : file.list("spring")) {
    const Spring& spring = physical.springs.emplace_back(read_spring(table, physical.springs.size()));
    spring_ids.claim(spring.id, spring.source);
  }
}

}  // namespace crossway::scenario

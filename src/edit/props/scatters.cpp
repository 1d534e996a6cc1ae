// Each stroke of a brush is one more scatter. They are laid in order, so it changes none of those before it.

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "edit/props/fields.hpp"
#include "edit/props/figure.hpp"
#include "edit/props/kinds.hpp"
#include "scenario/physical.hpp"

namespace crossway::edit::props {
namespace {

using Makes = scenario::Scatter::Makes;

constexpr double kHectare = 1e4;
constexpr double kMostInAStroke = 10000;
constexpr int kCircleSides = 32;

struct Brush {
  std::string_view what;
  std::string_view stem;
  double densest = 0;  ///< For each hectare.
  double fewest = 0;   ///< Tries, so that a small dab does not come to nothing.
  double clearance = 0;
  double steepest = 0;
};
constexpr std::array<Brush, 4> kBrushes{
    {{.what = "tree", .stem = "trees", .densest = 500, .fewest = 3, .clearance = 2, .steepest = 40},
     {.what = "rock", .stem = "rocks", .densest = 400, .fewest = 3, .clearance = 2, .steepest = 60},
     {.what = "grass", .stem = "grass", .densest = 16000, .fewest = 8},
     {.what = "erase", .stem = "erased"}}};

const scenario::Scatter& scatter_of(const Model& model, const Entry& entry) {
  return model.scenario->physical->scatters.at(entry.index);
}

bool has_place(const Entry& entry) { return entry.has("points") || entry.has("outline") || entry.has("position"); }

void outline(const Model& model, const Entry& entry, Outline& outline) {
  if (!has_place(entry)) return;
  std::vector<Vec2> points = points_of(entry.keys);
  const bool is_round = points.size() < 2;
  if (is_round) {
    const Vec2 middle = middle_of(entry.keys);
    points.resize(kCircleSides);
    for (int i = 0; i < kCircleSides; ++i) {
      points[i] = middle + (towards(2 * std::numbers::pi * i / kCircleSides) * scatter_of(model, entry).area.radius);
    }
  }
  outline.lines.push_back(line_through(model, entry.ref, points, is_round || entry.has("outline")));
}

std::vector<Field> amount_fields(const Entry& entry, const scenario::Scatter& scatter) {
  Field amount = scatter.density ? number_field(entry, "per_hectare", "Density", *scatter.density * kHectare, "/ha",
                                                {.from = 0, .to = 1e5})
                                 : whole_field(entry, "count", "How many", scatter.count, {.from = 0, .to = 20000});
  amount.is_set = false;
  std::vector<Field> fields{
      amount,
      number_field(entry, "height", "Height", scatter.prop.size.z, "m",
                   {.from = 0.02, .to = scatter.makes == Makes::Grass ? 3.0 : 2000.0}),
      number_field(entry, "max_slope_deg", "Steepest ground", degrees_of(scatter.steepest), "°", {.to = 90}),
      whole_field(entry, "seed", "Pattern number", static_cast<double>(scatter.prop.seed), {.to = 9e18})};
  if (scatter.makes == Makes::Props) {
    fields.push_back(number_field(entry, "clearance", "Gap to roads and paths", scatter.clearance, "m", {.to = 1000}));
  }
  return fields;
}

Sheet inspect(const Model& model, const Entry& entry) {
  const scenario::Scatter& scatter = scatter_of(model, entry);
  Group group{.fields = {name_field(model, entry)}};
  if (scatter.makes != Makes::Clearing) {
    group.fields.push_back({.key = "kind", .label = "Scatters", .type = "note", .value = entry.keys["kind"]});
    std::ranges::move(amount_fields(entry, scatter), std::back_inserter(group.fields));
  }
  if (entry.has("radius")) {
    group.fields.push_back(number_field({}, "radius", "Radius", scatter.area.radius, "m", {.from = 0.1, .to = 1e5}));
  } else if (scatter.area.radius > 0) {
    group.fields.push_back(
        number_field(entry, "width", "Width", 2 * scatter.area.radius, "m", {.from = 0.1, .to = 1000}));
  }
  return {.title = scatter.makes == Makes::Clearing ? "Erased area" : "Scatter", .groups = {group}};
}

/// A pointer gives many more points than so broad a line needs.
std::vector<Vec2> thinned(const std::vector<Vec2>& stroke, double radius) {
  std::vector<Vec2> kept{stroke.front()};
  for (const Vec2 point : stroke) {
    if (distance(point, kept.back()) > radius / 3) kept.push_back(point);
  }
  if (distance(stroke.back(), kept.back()) > 0.1) kept.push_back(stroke.back());
  return kept;
}

double density_for(const Brush& brush, double strength, const std::vector<Vec2>& stroke, double radius) {
  double area = std::numbers::pi * radius * radius;
  for (std::size_t i = 1; i < stroke.size(); ++i) area += 2 * radius * distance(stroke[i - 1], stroke[i]);
  const double hectares = area / kHectare;
  const double wanted = std::clamp(strength * brush.densest, brush.fewest / hectares, kMostInAStroke / hectares);
  return std::clamp(std::round(wanted), 1.0, 1e5);
}

Ref add(const Edit& edit) {
  const Value& request = edit.request;
  const auto* brush = std::ranges::find(kBrushes, request["what"].text_or("tree"), &Brush::what);
  if (brush == kBrushes.end()) refuse("there is no such brush", "choose tree, grass, rock or erase");
  const double radius = request["radius"].number_or(10);
  if (radius < 0.1 || radius > 500) refuse("the brush is too small or too large", "use a radius from 0.1 to 500 m");
  const std::vector<Vec2> given = request["points"].points();
  if (given.empty()) refuse("the stroke has no points", "drag the brush over the ground");
  const std::vector<Vec2> stroke = thinned(given, radius);
  Value keys =
      Value::table({{"kind", brush->what}, {"points", Value::list_of(stroke)}, {"width", rounded(2 * radius)}});
  if (brush->densest > 0) {
    keys.put("per_hectare", density_for(*brush, request["strength"].number_or(0.5), stroke, radius));
    keys.put("seed", fresh_scatter_seed(*edit.before));
  }
  if (brush->clearance > 0) keys.put("clearance", brush->clearance).put("max_slope_deg", brush->steepest);
  return add_entry(edit, "scatter", brush->stem, keys);
}

void change(const Edit& edit, Entry& entry) {
  if (edit.op != "set" && (!has_place(entry) || edit.op == "turn")) edit.refuse_op();
  if (edit.op == "duplicate" && entry.has("seed")) entry.keys.put("seed", fresh_scatter_seed(*edit.before));
  change_figure(edit, entry);
}

}  // namespace

Kind scatter_kind() {
  return {.section = "scatter", .outline = outline, .inspect = inspect, .add = add, .change = change};
}

std::vector<Link> scatter_links(const Model& model) {
  std::vector<Link> links;
  const std::vector<std::string> ids = model.document.ids("scatter");
  for (std::size_t i = 0; i < ids.size(); ++i) {
    const Entry entry{
        .ref = Ref{.kind = "scatter", .id = ids[i]}, .index = i, .keys = model.document.get(KeyPath("scatter") / i)};
    if (!has_place(entry)) links.push_back({.label = scatter_of(model, entry).prop.id, .ref = entry.ref});
  }
  return links;
}

}  // namespace crossway::edit::props

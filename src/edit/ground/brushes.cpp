#include <algorithm>
#include <array>
#include <format>

#include "edit/ground/ground.hpp"
#include "layout/ground/region.hpp"
#include "layout/ground/thinning.hpp"

namespace crossway::edit::ground {
namespace {

constexpr double kUsualRadius = 20;
constexpr double kUsualStrength = 0.5;
constexpr double kLeastRadius = 0.5;
constexpr double kMostRadius = 500;
/// At full strength, as a share of the radius. At the usual strength a mound's sides then rise by 12%.
constexpr double kTallestMound = 0.16;
/// How far a stroke may be straightened, as a share of the radius.
constexpr double kSlack = 0.05;

std::vector<Vec2> tidied(const std::vector<Vec2>& drawn, double radius) {
  const auto error = [&](std::size_t first, std::size_t last, std::size_t i) {
    return layout::ground::distance_to_stroke(drawn[i], std::array{drawn[first], drawn[last]});
  };
  std::vector<Vec2> points;
  for (const std::size_t i : layout::ground::points_to_keep(drawn.size(), kSlack * radius, error)) {
    const Vec2 point{rounded(drawn[i].x, 1), rounded(drawn[i].y, 1)};
    if (points.empty() || distance(point, points.back()) > kSlack * radius) points.push_back(point);
  }
  return points;
}

/// No finer than the ground's samples, between which it would do nothing.
double radius_of(const Edit& edit) {
  const double radius = edit.request["radius"].number_or(kUsualRadius);
  if (radius < kLeastRadius || radius > kMostRadius) {
    refuse(std::format("a brush cannot have a radius of {:g} m", radius),
           std::format("give it one from {:g} to {:g} m", kLeastRadius, kMostRadius));
  }
  const auto& physical = edit.before->site->physical;
  const bool has_grid = physical && !physical->terrain.is_plain();
  return rounded(std::max(radius, has_grid ? std::max(physical->terrain.spacing.x, physical->terrain.spacing.y) : 2),
                 1);
}

double amount_of(const Edit& edit, const std::string& brush, double radius) {
  const double strength = edit.request["strength"].number_or(kUsualStrength);
  if (strength < 0 || strength > 1) {
    refuse(std::format("a brush cannot have a strength of {:g}", strength), "give it one from 0 to 1");
  }
  if (brush == "raise" || brush == "lower") return rounded(kTallestMound * radius * strength);
  return rounded(std::min(1.0, strength / kUsualStrength));
}

}  // namespace

void add_stroke(const Edit& edit) {
  const std::string brush = edit.request["brush"].text();
  if (brush != "paint" && !std::ranges::contains(scenario::kBrushNames, brush)) {
    refuse(std::format("there is no brush called '{}'", brush), "choose raise, lower, smooth, flatten or paint");
  }
  const double radius = radius_of(edit);
  const std::vector<Vec2> points = tidied(edit.request["points"].points(), radius);
  if (points.empty()) refuse("the stroke has no points", "click or drag on the ground");
  Document& document = *edit.document;
  if (brush == "paint") {
    need_terrain(document);
    document.add("patch", Value::table({{"id", document.fresh_id("patch")},
                                        {"surface", edit.request["surface"].text_or("sand")},
                                        {"points", Value::list_of(points)},
                                        {"width", std::min(2 * radius, 2 * kMostRadius)}}));
    return;
  }
  const double amount = amount_of(edit, brush, radius);
  if (amount == 0) return;
  work_terrain(edit);
  const scenario::Sculpt usual;
  document.add("sculpt", Value::table({{"id", document.fresh_id("sculpt")},
                                       {"brush", brush},
                                       {"points", Value::list_of(points)},
                                       {"radius", radius == usual.radius ? Value() : radius},
                                       {"amount", amount == usual.amount ? Value() : amount}}));
}

}  // namespace crossway::edit::ground

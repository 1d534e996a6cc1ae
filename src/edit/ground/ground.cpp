#include "edit/ground/ground.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "scenario/physical.hpp"
#include "site/physical.hpp"

namespace crossway::edit {
namespace ground {
namespace {

/// Fine enough for roads and brushes, and quick to lay out again.
constexpr double kSpacing = 2;
constexpr double kLevel = 0.5;
/// A thing has a size, so it is too near the edge before its middle is over it.
constexpr double kEdge = 5;

bool has_own_heights(const Scenario& scenario) {
  const auto is_raised = [](const auto& thing) { return thing.position.z != 0; };
  const auto has_z = [](const std::vector<Vec3>& points) {
    return std::ranges::any_of(points, [](Vec3 point) { return point.z != 0; });
  };
  return std::ranges::any_of(scenario.junctions, is_raised) || std::ranges::any_of(scenario.obstacles, is_raised) ||
         std::ranges::any_of(scenario.buildings, has_z, &scenario::Building::outline) ||
         std::ranges::any_of(scenario.footpaths, [&](const scenario::Footpath& path) {
           return std::ranges::any_of(path.waypoints, is_raised);
         });
}

/// Heights that were written to suit the hills would be added to them.
bool can_drape(const Model& model) {
  return !model.site->physical || !has_own_heights(*model.scenario) ||
         std::ranges::all_of(model.site->physical->terrain.heights, [](float z) { return std::abs(z) < kLevel; });
}

void let_grow(const Edit& edit) {
  const KeyPath terrain("terrain");
  const Value written = edit.document->get(terrain);
  if (!written["grow"].is_nothing()) return;
  edit.document->set(terrain / "grow", true);
  // Its size was fitted to its courses, and its hills depend on that.
  const auto& physical = edit.before->site->physical;
  if (!physical || physical->terrain.is_plain() || !written["size"].is_nothing() ||
      !written["heightmap"].is_nothing()) {
    return;
  }
  edit.document->set(terrain / "size", physical->terrain.far_corner() - physical->terrain.origin);
}

bool needs_ground(const Document& document) {
  const auto entries = [&](std::string_view section) { return std::span(document.get(KeyPath(section)).list()); };
  const auto plants = [](const Value& scatter) { return scatter["kind"] != Value("erase"); };
  return !entries("course").empty() || !entries("prop").empty() || !entries("car").empty() ||
         std::ranges::any_of(entries("scatter"), plants);
}

bool reaches_edge(const Edit& edit) {
  if (!edit.before->site->physical) return false;
  const Terrain& terrain = edit.before->site->physical->terrain;
  Value::List points = edit.request["points"].items();
  points.insert(points.end(), {edit.request["at"], edit.request["to"]});
  return std::ranges::any_of(points, [&](const Value& point) {
    const Vec2 margin{kEdge, kEdge};
    const bool is_place = point.is_list() && !point.list().empty() && point.list().front().is_number();
    return is_place && !(terrain.contains(point.point() - margin) && terrain.contains(point.point() + margin));
  });
}

}  // namespace

void need_terrain(Document& document) {
  if (!document.get(KeyPath("terrain")).is_nothing()) return;
  document.set(KeyPath("terrain"),
               Value::table({{"surface", "grass"}, {"spacing", kSpacing}, {"grow", true}, {"drape", true}}));
}

void work_terrain(const Edit& edit) {
  need_terrain(*edit.document);
  let_grow(edit);
  const KeyPath drape = KeyPath("terrain") / "drape";
  if (edit.document->get(drape).is_nothing() && can_drape(*edit.before)) edit.document->set(drape, true);
}

}  // namespace ground

void keep_grounded(const Edit& edit) {
  Document& document = *edit.document;
  if (document.text() == edit.before->document.text()) return;
  if (document.get(KeyPath("terrain")).is_nothing()) {
    // The lawn that the user sees would turn into endless tarmac. One that is tarmac already stays so.
    if (ground::needs_ground(document) && !ground::needs_ground(edit.before->document)) ground::need_terrain(document);
  } else if (edit.op == "add" && (edit.ref.kind == "road" || edit.ref.kind == "footpath")) {
    ground::work_terrain(edit);
  } else if (ground::reaches_edge(edit)) {
    ground::let_grow(edit);
  }
}

}  // namespace crossway::edit

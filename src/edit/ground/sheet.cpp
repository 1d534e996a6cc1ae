#include <algorithm>
#include <string>
#include <utility>

#include "edit/ground/ground.hpp"
#include "scenario/physical.hpp"
#include "site/physical.hpp"

namespace crossway::edit::ground {
namespace {

using scenario::Landform;

/// Grass, with rock where it is steep and sand by the water.
constexpr std::string_view kNatural = "natural";
constexpr double kUsualSize = 400;

/// As it is, or as the first change will make it.
scenario::Terrain settings_of(const Model& model) {
  const auto& physical = model.scenario->physical;
  if (!physical || !physical->terrain) return {.spacing = 2, .surface = Surface::Grass, .grow = true, .drape = true};
  return *physical->terrain;
}

bool has_hills(const scenario::Terrain& given) {
  return !given.heightmap && (given.form == Landform::Hills || given.form == Landform::Island);
}

const Terrain* terrain_of(const Model& model) {
  const auto& physical = model.site->physical;
  return physical && !physical->terrain.is_plain() ? &physical->terrain : nullptr;
}

/// Before it has grown.
Vec2 size_of(const Model& model, const scenario::Terrain& given) {
  const Terrain* terrain = terrain_of(model);
  if (given.size) return *given.size;
  if (terrain != nullptr && !given.grow) return terrain->far_corner() - terrain->origin;
  return given.form == Landform::Rough ? Vec2{500, 20} : Vec2{kUsualSize, kUsualSize};
}

Field metres(std::string key, std::string label, Value value, double least, double most) {
  return {.key = std::move(key),
          .label = std::move(label),
          .value = std::move(value),
          .unit = "m",
          .least = least,
          .most = most};
}

std::vector<Field> land_fields(const Model& model, const scenario::Terrain& given) {
  std::vector<Field> fields;
  if (!given.heightmap) {
    fields.push_back({.key = "generate",
                      .label = "Landform",
                      .type = "choice",
                      .value = scenario::kLandformNames.at(std::to_underlying(given.form)),
                      .options = {scenario::kLandformNames.begin(), scenario::kLandformNames.end()}});
  }
  if (has_hills(given) || given.roughness > 0) {
    fields.push_back({.key = "seed", .label = "Variation", .type = "whole", .value = given.seed, .least = 0});
  }
  const bool is_natural = given.heightmap || has_hills(given);
  Field surface{.key = "surface",
                .label = "Surface",
                .type = "choice",
                .value = is_natural ? kNatural : "tarmac",
                .options = {kSurfaceNames.begin(), kSurfaceNames.end()}};
  if (given.surface) surface.value = kSurfaceNames.at(std::to_underlying(*given.surface));
  if (is_natural) surface.options.emplace_back(kNatural);
  fields.push_back(std::move(surface));
  const Terrain* terrain = terrain_of(model);
  const std::optional<double> water = terrain != nullptr ? terrain->water_level : std::nullopt;
  fields.push_back(metres("water_level", "Water level", water ? rounded(*water) : Value(), -12000, 12000));
  return fields;
}

std::vector<Field> size_fields(const Model& model, const scenario::Terrain& given) {
  const Vec2 size = size_of(model, given);
  const Terrain* terrain = terrain_of(model);
  const double spacing = terrain != nullptr ? terrain->spacing.x : given.spacing.value_or(1);
  std::vector<Field> fields{metres("size_x", "West to east", rounded(size.x), 1, 2e5),
                            metres("size_y", "South to north", rounded(size.y), 1, 2e5)};
  for (Field& field : fields) field.is_set = !model.document.get(KeyPath("terrain") / "size").is_nothing();
  fields.push_back(metres("spacing", "Finest detail", rounded(spacing), 0.01, 1000));
  fields.push_back({.key = "grow", .label = "Grows to hold everything", .type = "flag", .value = given.grow});
  return fields;
}

std::vector<Field> road_fields(const scenario::Terrain& given) {
  std::vector<Field> fields{{.key = "drape", .label = "Laid on the ground", .type = "flag", .value = given.drape}};
  if (!given.drape) return fields;
  fields.push_back({.key = "max_grade_pct",
                    .label = "Steepest road",
                    .value = rounded(100 * given.max_grade),
                    .unit = "%",
                    .least = 1,
                    .most = 60});
  return fields;
}

/// Drops the keys that the new landform has no use for, and gives it the surface that suits it.
void change_landform(Value& terrain, const Value& form) {
  const std::string name = form.text_or("flat");
  if (name == terrain["generate"].text_or("flat")) return;
  const bool is_natural = name == "hills" || name == "island";
  terrain.put("generate", name == "flat" ? Value() : form);
  for (const char* key : {"height", "wavelength", "slope_deg", "repeat_y"}) terrain.put(key, {});
  if (terrain["surface"].text_or("grass") == "grass") terrain.put("surface", is_natural ? Value() : "grass");
}

}  // namespace

Sheet terrain_sheet(const Model& model) {
  const scenario::Terrain given = settings_of(model);
  Sheet sheet{.title = "Terrain",
              .groups = {{.title = "Land", .fields = land_fields(model, given)},
                         {.title = "Size", .fields = size_fields(model, given)},
                         {.title = "Roads and paths", .fields = road_fields(given)}}};
  for (Group& group : sheet.groups) {
    for (Field& field : group.fields) field.is_set |= !model.document.get(KeyPath("terrain") / field.key).is_nothing();
  }
  const auto offer_to_clear = [&](const char* section, const char* label) {
    if (model.document.get(KeyPath(section)).list().empty()) return;
    sheet.groups.front().buttons.push_back(
        {.label = label, .request = Value::table({{"op", "clear"}, {"what", section}})});
  };
  offer_to_clear("sculpt", "Clear the sculpting");
  offer_to_clear("patch", "Clear the paint");
  return sheet;
}

void set_terrain_field(const Edit& edit) {
  const std::string key = edit.request["key"].text();
  const Value& value = edit.request["value"];
  const KeyPath path("terrain");
  if (value.is_nothing() && edit.document->get(path).is_nothing()) return;
  need_terrain(*edit.document);
  Value terrain = edit.document->get(path);
  if (key == "generate") {
    change_landform(terrain, value);
  } else if (key == "size_x" || key == "size_y") {
    Vec2 size = size_of(*edit.before, settings_of(*edit.before));
    (key == "size_x" ? size.x : size.y) = value.number_or(0);
    terrain.put("size", value.is_nothing() ? Value() : size);
  } else {
    terrain.put(key, value == Value(kNatural) ? Value() : value);
  }
  if (!terrain["drape"].flag_or(false)) terrain.put("max_grade_pct", {});
  edit.document->set(path, terrain);
  if (key == "generate") work_terrain(edit);
}

}  // namespace crossway::edit::ground

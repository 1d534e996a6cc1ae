#include "scenario/toml/view.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "core/dressing.hpp"
#include "scenario/toml/physical_sections.hpp"

namespace crossway::scenario {
namespace {

UserFile file_named(const Value& value, const Scenario& scenario) {
  return {.path = read_path(value, scenario.file), .named_at = value.node().source};
}

/// A file that is named twice is one model.
std::size_t model_named(const Value& value, const Scenario& scenario, Dressing& dressing) {
  UserFile file = file_named(value, scenario);
  const auto known =
      std::ranges::find(dressing.models, file.path, [](const UserModel& each) { return each.file.path; });
  const auto index = static_cast<std::size_t>(known - dressing.models.begin());
  if (known == dressing.models.end()) dressing.models.push_back({.file = std::move(file)});
  return index;
}

KindModel read_kind_model(const Value& value, const Scenario& scenario, Dressing& dressing) {
  if (!value.is(Node::Type::Table)) return {.model = model_named(value, scenario, dressing)};
  Reader reader(value, "a model");
  KindModel model;
  if (const auto file = reader.require("file")) model.model = model_named(*file, scenario, dressing);
  if (const auto front = reader.find("front")) model.front = front->choice<Front>(kFrontNames);
  reader.finish();
  return model;
}

void read_kind_models(const Value& table, const Scenario& scenario, Dressing& dressing) {
  Reader reader(table, "the models");
  std::vector<std::string> kinds(kKindNames.begin(), kKindNames.end());
  kinds.emplace_back("pedestrian");
  for (const std::string& kind : kinds) {
    if (const auto value = reader.find(kind)) dressing.kind_models[kind] = read_kind_model(*value, scenario, dressing);
  }
  reader.finish();
}

std::vector<UserFile> read_skybox(const Value& value, const Scenario& scenario) {
  std::vector<UserFile> faces;
  if (value.is(Node::Type::Table)) {
    Reader reader(value, "a skybox");
    for (const std::string_view side : kSkyFaceNames) {
      if (const auto face = reader.require(side)) faces.push_back(file_named(*face, scenario));
    }
    reader.finish();
    return faces;
  }
  for (const Value& face : value.one_or_more()) faces.push_back(file_named(face, scenario));
  if (value.is(Node::Type::List) && faces.size() != kSkyFaceNames.size()) {
    value.refuse("six pictures, or a folder", "list them as east, west, up, down, north and south");
  }
  return faces;
}

SitePlan read_plan(const Value& table, const Scenario& scenario) {
  Reader reader(table, "the site plan");
  SitePlan plan;
  if (const auto file = reader.require("file")) plan.file = file_named(*file, scenario);
  if (const auto position = reader.find("position")) plan.position = read_place(*position);
  if (const auto angle = reader.find("angle_deg")) plan.axis = read_direction(*angle);
  reader.read("width", plan.width, {1, 1e5});
  reader.read("opacity", plan.opacity, {0, 1});
  reader.finish();
  return plan;
}

void read_look(const Value& table, const Scenario& scenario, Dressing& dressing) {
  Reader reader(table, "the view");
  if (const auto latitude = reader.find("latitude_deg")) dressing.latitude = read_radians(*latitude, {-90, 90});
  reader.read("street_trees", dressing.street_trees);
  reader.read("street_lamps", dressing.street_lamps);
  reader.read("backdrop", dressing.backdrop);
  if (const auto skybox = reader.find("skybox")) dressing.skybox = read_skybox(*skybox, scenario);
  if (const auto plan = reader.find("plan")) dressing.plan = read_plan(*plan, scenario);
  if (const auto models = reader.find("models")) read_kind_models(*models, scenario, dressing);
  reader.finish();
}

void read_building_models(const std::vector<Value>& tables, const Scenario& scenario, Dressing& dressing) {
  for (std::size_t i = 0; i < tables.size(); ++i) {
    Reader reader(tables[i], "a building");
    const auto file = reader.find("model");
    if (!file) continue;
    BuildingModel model{.model = model_named(*file, scenario, dressing),
                        .is_size_given = reader.has("size"),
                        .is_height_given = reader.has("height")};
    reader.read("scale", model.scale, {0.001, 1000});
    for (const char* key : {"size", "height"}) reader.forbid_both("scale", key);
    dressing.building_models[scenario.buildings[i].id] = model;
  }
}

}  // namespace

void read_view(Reader& file, Scenario& scenario) {
  Dressing dressing = scenario.dressing ? *scenario.dressing : Dressing();
  const auto view = file.find("view");
  if (view) read_look(*view, scenario, dressing);
  if (file.has("building")) read_building_models(file.list("building"), scenario, dressing);
  if (view || !dressing.models.empty()) scenario.dressing = std::make_shared<const Dressing>(std::move(dressing));
}

}  // namespace crossway::scenario

#include "serve/assets.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <functional>
#include <nlohmann/json.hpp>
#include <utility>

#include "core/dressing.hpp"
#include "core/map_sheet.hpp"
#include "scenery/user_buildings.hpp"
#include "site/physical.hpp"

namespace crossway::serve {
namespace {

std::string sky_path(std::size_t face) { return std::format("/assets/user/sky-{}", kSkyFaceNames.at(face)); }
std::string model_path(std::size_t model) { return std::format("/assets/user/model-{}.glb", model); }
/// It changes with the picture, so that a page can keep one that it has.
std::string plan_path(const SitePlan& plan) {
  return std::format("/assets/user/plan-{:x}", std::hash<std::string>()(plan.file.bytes));
}

/// A grid over the plan, row by row from its top left. Each point is as high as any ground near it.
nlohmann::json describe_plan(const SitePlan& plan, const Site& site) {
  constexpr int kCellsOnTerrain = 96;
  const Terrain* terrain = site.physical && !site.physical->terrain.is_plain() ? &site.physical->terrain : nullptr;
  const int cells = terrain != nullptr ? kCellsOnTerrain : 1;
  const auto height_near = [&](int column, int row) {
    double highest = -kForever;
    for (const Vec2 step : {Vec2{0, 0}, {0.5, 0.5}, {-0.5, 0.5}, {-0.5, -0.5}, {0.5, -0.5}}) {
      highest = std::max(highest, terrain->height_at(plan.at((column + step.x) / cells, (row + step.y) / cells)));
    }
    return std::max(highest, terrain->water_level.value_or(highest));
  };
  nlohmann::json heights = nlohmann::json::array();
  for (int row = 0; row <= cells; ++row) {
    for (int column = 0; column <= cells; ++column) {
      heights.push_back(terrain != nullptr ? std::ceil(100 * height_near(column, row)) / 100 : 0);
    }
  }
  return {{"picture", plan_path(plan)},
          {"middle", {plan.position.x, plan.position.y}},
          {"heading", std::atan2(plan.axis.y, plan.axis.x)},
          {"size", {plan.width, plan.width * plan.shape}},
          {"opacity", plan.opacity},
          {"heights", std::move(heights)}};
}

}  // namespace

nlohmann::json describe_assets(const Site& site) {
  nlohmann::json members = nlohmann::json::object();
  if (!site.dressing) return members;
  if (site.dressing->map) members["credit"] = site.dressing->map->credit;
  for (std::size_t face = 0; face < site.dressing->skybox.size(); ++face) members["skybox"].push_back(sky_path(face));
  for (const auto& [kind, use] : site.dressing->kind_models) {
    members["models"][kind] = model_path(use.model);
    members["modelFronts"][kind] = kFrontNames.at(std::to_underlying(use.front.value_or(Front::PlusZ)));
  }
  for (const auto& [model, base, axis, size] : scenery::user_buildings(site)) {
    members["buildings"].push_back({{"model", model_path(model)},
                                    {"base", {base.x, base.y, base.z}},
                                    {"heading", std::atan2(axis.y, axis.x)},
                                    {"size", {size.x, size.y, size.z}}});
  }
  if (const auto& plan = site.dressing->plan) members["plan"] = describe_plan(*plan, site);
  return members;
}

std::optional<Reply> find_asset(const Site& site, std::string_view path) {
  if (!site.dressing) return std::nullopt;
  const auto reply = [&](const UserFile& file) {
    return Reply{.type = file.media_type, .body = file.bytes, .owner = {site.dressing, &file.bytes}};
  };
  for (std::size_t face = 0; face < site.dressing->skybox.size(); ++face) {
    if (path == sky_path(face)) return reply(site.dressing->skybox[face]);
  }
  for (std::size_t model = 0; model < site.dressing->models.size(); ++model) {
    if (path == model_path(model)) return reply(site.dressing->models[model].file);
  }
  const auto& plan = site.dressing->plan;
  if (plan && path.starts_with("/assets/user/plan-") && path == plan_path(*plan)) return reply(plan->file);
  return std::nullopt;
}

}  // namespace crossway::serve

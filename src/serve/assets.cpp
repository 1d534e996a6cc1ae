#include "serve/assets.hpp"

#include <cmath>
#include <format>
#include <nlohmann/json.hpp>
#include <utility>

#include "core/dressing.hpp"
#include "scenery/user_buildings.hpp"

namespace crossway::serve {
namespace {

std::string sky_path(std::size_t face) { return std::format("/assets/user/sky-{}", kSkyFaceNames.at(face)); }
std::string model_path(std::size_t model) { return std::format("/assets/user/model-{}.glb", model); }

}  // namespace

nlohmann::json describe_assets(const Site& site) {
  nlohmann::json members = nlohmann::json::object();
  if (!site.dressing) return members;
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
  return std::nullopt;
}

}  // namespace crossway::serve

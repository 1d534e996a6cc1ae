#include "import/assets/assets.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <memory>
#include <stdexcept>

#include "import/assets/fence.hpp"
#include "import/assets/gltf.hpp"
#include "import/assets/picture.hpp"
#include "import/assets/skybox.hpp"
#include "import/assets/user_file.hpp"
#include "scenario/names.hpp"

namespace crossway::assets {
namespace {

constexpr double kSmallestBuilding = 0.2;
constexpr double kLargestBuilding = 2000;

void fit_to_box(UserModel& model) {
  if (model.triangles.empty()) refuse(model.file, "has no triangles in its scene", "export it with its meshes");
  for (double Vec3::* const axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
    const auto [low, high] = std::ranges::minmax(model.triangles, {}, axis);
    const double size = model.size.*axis = high.*axis - low.*axis;
    if (size <= 0 || !std::isfinite(size)) refuse(model.file, "is flat", "give it a length, a width and a height");
    for (Vec3& corner : model.triangles)
      corner.*axis = ((corner.*axis - low.*axis) / size) - (axis == &Vec3::z ? 0 : 0.5);
  }
}

/// One that may not be shown gets no bytes.
void read_model(UserModel& model, const Fence& fence) {
  const auto refuse_damage = [&](std::string_view detail) {
    refuse(model.file, std::format("is a damaged glTF file: {:.200}", detail), "copy or export it again");
  };
  try {
    const Gltf gltf = read_gltf(model.file);
    model.triangles = triangles_of(gltf);
    model.file.bytes = fence.admits(model.file, gltf) ? gltf.to_glb() : "";
    model.file.media_type = "model/gltf-binary";
  } catch (const nlohmann::json::exception& error) {
    const std::string_view text = error.what();
    refuse_damage(text.substr(text.find("] ") + 2));
  } catch (const std::out_of_range& error) {
    refuse_damage(std::string_view(error.what()).starts_with("vector") ? "an index leads nowhere" : error.what());
  }
  fit_to_box(model);
}

/// A vehicle is longer than it is wide, whatever glTF's convention says.
Front guess_front(const std::string& kind, const UserModel& model, Warnings& warnings) {
  if (kind == "pedestrian" || model.size.y >= model.size.x) return Front::PlusZ;
  warnings.push_back(
      std::format(R"({}: "{}" is longest along x, so it is taken to face +x. To say which way it faces, )"
                  R"(write {} = {{ file = "...", front = "+x" }})",
                  scenario::describe_source(model.file.named_at), model.file.path, kind));
  return Front::PlusX;
}

/// What the scenario leaves out keeps the model's proportions.
void give_size(scenario::Building& building, const BuildingModel& use, const UserModel& model) {
  std::vector<Vec3>& outline = building.outline;
  Vec3 along = outline[1] - outline[0];
  Vec3 across = outline[3] - outline[0];
  double scale = use.is_height_given ? building.height / model.size.z : use.scale;
  if (use.is_size_given) {
    scale = std::sqrt(cross(along.xy(), across.xy()) / (model.size.x * model.size.y));
  } else {
    along = along * (scale * model.size.x);
    across = across * (scale * model.size.y);
  }
  if (!use.is_height_given) building.height = scale * model.size.z;
  const auto [least, most] = std::minmax({norm(along.xy()), norm(across.xy()), building.height});
  if (least < kSmallestBuilding || most > kLargestBuilding) {
    throw InputError(building.source,
                     std::format("building {} would be {:.4g} by {:.4g} m and {:.4g} m high", in_quotes(building.id),
                                 norm(along.xy()), norm(across.xy()), building.height),
                     "give it a size or a height, or a scale such as 0.01 for a model in centimetres");
  }
  const Vec3 first = mix(outline[0], outline[2], 0.5) - ((along + across) * 0.5);
  outline = {first, first + along, first + along + across, first + across};
}

}  // namespace

void read_assets(Scenario& scenario, const std::filesystem::path& other_folder) {
  if (!scenario.dressing) return;
  Dressing dressing = *scenario.dressing;
  const Fence fence(scenario, other_folder, scenario.warnings);
  read_skybox(dressing.skybox);
  if (!std::ranges::all_of(dressing.skybox, [&](const UserFile& face) { return fence.admits(face); }))
    dressing.skybox.clear();
  if (dressing.plan) {
    const auto [width, height] = read_picture(dressing.plan->file);
    dressing.plan->shape = static_cast<double>(height) / static_cast<double>(width);
    if (!fence.admits(dressing.plan->file)) dressing.plan.reset();
  }
  for (UserModel& model : dressing.models) read_model(model, fence);
  for (auto& [kind, use] : dressing.kind_models) {
    if (!use.front) use.front = guess_front(kind, dressing.models[use.model], scenario.warnings);
  }
  for (scenario::Building& building : scenario.buildings) {
    const auto use = dressing.building_models.find(building.id);
    if (use != dressing.building_models.end()) give_size(building, use->second, dressing.models[use->second.model]);
  }
  const auto is_withheld = [&](const auto& use) { return dressing.models[use.second.model].file.bytes.empty(); };
  std::erase_if(dressing.kind_models, is_withheld);
  std::erase_if(dressing.building_models, is_withheld);
  scenario.dressing = std::make_shared<const Dressing>(std::move(dressing));
}

}  // namespace crossway::assets

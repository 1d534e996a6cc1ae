#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numbers>

#include "scenery/gltf_buffer.hpp"
#include "scenery/land_colours.hpp"
#include "scenery/scenery.hpp"
#include "scenery/thinning.hpp"
#include "scenery/tiles.hpp"

namespace crossway::scenery {
namespace {

using Json = nlohmann::json;

constexpr const char* kInstancing = "EXT_mesh_gpu_instancing";
constexpr const char* kQuantization = "KHR_mesh_quantization";

Json to_array(Vec3 point) { return {point.x, point.y, point.z}; }

Json material_of(const Look& look) {
  const Vec3 colour = linear_colour(look.colour);
  return {{"name", look.name},
          {"alphaMode", look.opacity < 1 ? "BLEND" : "OPAQUE"},
          {"pbrMetallicRoughness",
           {{"baseColorFactor", {colour.x, colour.y, colour.z, look.opacity}},
            {"metallicFactor", 0},
            {"roughnessFactor", 1}}},
          {"extras", {{"layer", look.layer}}}};
}

Json describe(const std::vector<SignalHead>& heads) {
  Json list = Json::array();
  for (const SignalHead& head : heads) {
    list.push_back({{"signal", head.signal.index},
                    {"group", head.group},
                    {"position", to_array(head.position)},
                    {"heading", std::atan2(head.facing.y, head.facing.x)},
                    {"bar", to_array(head.bar)},
                    {"barWidth", head.bar_width},
                    {"symbol", kSymbolNames.at(std::to_underlying(head.symbol))},
                    {"permittedSymbol", kSymbolNames.at(std::to_underlying(head.permitted_symbol))},
                    {"pitch", head.pitch},
                    {"hasSign", head.has_sign},
                    {"countsDown", head.counts_down}});
  }
  return list;
}

Json extras_of(const Scenery& scenery) {
  Json lamps = Json::array();
  for (const Vec3& lamp : scenery.lamps) lamps.push_back(to_array(lamp));
  return {{"waterLevel", scenery.water_level ? Json(*scenery.water_level) : Json()},
          {"endless", scenery.land_is_endless},
          {"low", to_array(scenery.bounds.low)},
          {"high", to_array(scenery.bounds.high)},
          {"focus", to_array(scenery.focus)},
          {"lamps", lamps},
          {"heads", describe(scenery.heads)},
          {"walkHeads", describe(scenery.walk_heads)}};
}

class Writer {
 public:
  void add(const Meshes& meshes) {
    for (std::size_t i = 0; i < kLooks.size(); ++i) {
      const Mesh& mesh = meshes[static_cast<Material>(i)];
      if (!mesh.indices().empty()) add_node(kLooks.at(i).name, attributes_of(mesh), mesh.indices(), kLooks.at(i));
    }
  }

  /// In about half the bytes, for viewers that read small normals.
  void add_welded(const Meshes& meshes) {
    for (std::size_t i = 0; i < kLooks.size(); ++i) {
      const Welded mesh = welded(meshes[static_cast<Material>(i)]);
      if (mesh.indices.empty()) continue;
      Json attributes{{"POSITION", buffer_.add_vectors(mesh.positions)},
                      {"NORMAL", buffer_.add_directions(mesh.normals)}};
      add_tints(mesh.tints, attributes);
      add_node(kLooks.at(i).name, attributes, mesh.indices, kLooks.at(i));
    }
    for (const char* list : {"extensionsUsed", "extensionsRequired"}) document_[list].push_back(kQuantization);
  }

  void add(const LandTile& tile) {
    std::vector<GltfBuffer::Shares> colours;
    std::vector<GltfBuffer::Shares> blends;
    colours.reserve(tile.colours.size());
    blends.reserve(tile.blends.size());
    for (const auto& [red, green, blue] : tile.colours) colours.push_back({red, green, blue, 1});
    for (const auto& [grass, dirt, sand, rock] : tile.blends) blends.push_back({grass, dirt, sand, rock});
    const Json attributes{{"POSITION", buffer_.add_vectors(tile.positions)},
                          {"NORMAL", buffer_.add_vectors(tile.normals)},
                          {"COLOR_0", buffer_.add_shares(colours)},
                          {"_BLEND", buffer_.add_shares(blends)}};
    add_node("land", attributes, tile.indices(), {.name = "land", .colour = 0xffffff, .layer = -2});
    nodes_.back()["extras"] = {{"columns", tile.columns}};
  }

  void add(const Copies& copies) {
    if (copies.placements.empty()) return;
    const std::size_t first = nodes_.size();
    add_shape(copies, copies.meshes);
    const std::size_t first_distant = nodes_.size();
    if (first_distant == first) return;
    add_shape(copies, copies.distant);
    const Json attributes = attributes_of(copies.placements);
    for (std::size_t i = first; i < nodes_.size(); ++i) {
      nodes_[i]["extensions"][kInstancing]["attributes"] = attributes;
      nodes_[i]["extras"] = {{"copies", copies.name},
                             {"shape", first},
                             {"distant", i >= first_distant},
                             {"givesShade", copies.gives_shade}};
    }
    if (!std::exchange(has_copies_, true)) document_["extensionsUsed"].push_back(kInstancing);
  }

  std::string finish(const Json& extras, const std::string& credit) {
    Json scene{{"extras", extras}};
    for (std::size_t i = 0; i < nodes_.size(); ++i) scene["nodes"].push_back(i);
    document_["scene"] = 0;
    document_["scenes"].push_back(scene);
    document_["nodes"] = nodes_;
    return buffer_.to_glb(std::move(document_), credit);
  }

 private:
  Json attributes_of(const Mesh& mesh) {
    Json attributes{{"POSITION", buffer_.add_vectors(mesh.positions())},
                    {"NORMAL", buffer_.add_vectors(mesh.normals())}};
    add_tints(mesh.tints(), attributes);
    return attributes;
  }

  void add_tints(const std::vector<std::uint32_t>& tints, Json& attributes) {
    std::vector<GltfBuffer::Shares> colours;
    colours.reserve(tints.size());
    for (const std::uint32_t tint : tints) {
      const auto [red, green, blue] = linear_colour(tint);
      colours.push_back({red, green, blue, 1});
    }
    if (!colours.empty()) attributes["COLOR_0"] = buffer_.add_shares(colours);
  }

  Json attributes_of(const std::vector<Placement>& placements) {
    std::array<std::vector<double>, 4> lists;
    auto& [positions, rotations, scales, tints] = lists;
    for (const auto& [position, rotation, scale, tint] : placements) {
      positions.insert(positions.end(), {position.x, position.y, position.z});
      rotations.insert(rotations.end(), {rotation.x, rotation.y, rotation.z, rotation.w});
      scales.insert(scales.end(), {scale.x, scale.y, scale.z});
      tints.insert(tints.end(), {tint.x, tint.y, tint.z});
    }
    return {{"TRANSLATION", buffer_.add_instanced(positions, 3)},
            {"ROTATION", buffer_.add_instanced(rotations, 4)},
            {"SCALE", buffer_.add_instanced(scales, 3)},
            {"_COLOR_0", buffer_.add_instanced(tints, 3)}};
  }

  /// A plant is one mesh. Its foliage grows lighter towards the top, and has an alpha of 1 where all else has 0.
  void add_shape(const Copies& copies, const Meshes& meshes) {
    if (!copies.foliage) {
      add(meshes);
      return;
    }
    Mesh whole;
    std::vector<GltfBuffer::Shares> colours;
    for (std::size_t i = 0; i < kLooks.size(); ++i) {
      const auto material = static_cast<Material>(i);
      const bool is_foliage = material == copies.foliage;
      whole.append(meshes[material], {}, {});
      for (const Vec3& point : meshes[material].positions()) {
        const Vec3 colour = linear_colour(kLooks.at(i).colour) * (is_foliage ? std::lerp(0.62, 1.3, point.z) : 1);
        colours.push_back({colour.x, colour.y, colour.z, is_foliage ? 1.0 : 0.0});
      }
    }
    if (colours.empty()) return;
    const Json attributes{{"POSITION", buffer_.add_vectors(whole.positions())},
                          {"NORMAL", buffer_.add_vectors(whole.normals())},
                          {"COLOR_0", buffer_.add_shares(colours)}};
    add_node(copies.name, attributes, whole.indices(), {.name = "plant", .colour = 0xffffff});
  }

  std::size_t material_for(const Look& look) {
    Json& materials = document_["materials"];
    for (std::size_t i = 0; i < materials.size(); ++i) {
      if (materials[i]["name"].get<std::string>() == look.name) return i;
    }
    materials.push_back(material_of(look));
    return materials.size() - 1;
  }

  void add_node(std::string_view name, const Json& attributes, const std::vector<std::uint32_t>& indices,
                const Look& look) {
    const Json primitive{
        {"attributes", attributes}, {"indices", buffer_.add_indices(indices)}, {"material", material_for(look)}};
    document_["meshes"].push_back({{"name", name}, {"primitives", Json::array({primitive})}});
    // Vertices keep the site's axes, and the node turns them to glTF's, where y is up.
    constexpr double kHalfRoot = std::numbers::sqrt2 / 2;
    nodes_.push_back({{"name", name}, {"mesh", nodes_.size()}, {"rotation", {-kHalfRoot, 0, 0, kHalfRoot}}});
  }

  Json document_;
  Json nodes_;
  GltfBuffer buffer_;
  bool has_copies_ = false;
};

std::string write_glb(const Scenery& scenery, bool welds) {
  Writer writer;
  if (welds) {
    writer.add_welded(scenery.meshes);
  } else {
    writer.add(scenery.meshes);
  }
  for (const LandTile& tile : scenery.land) writer.add(tile);
  for (const Copies& copies : scenery.copies) writer.add(copies);
  return writer.finish(extras_of(scenery), scenery.credit);
}

}  // namespace

std::string to_glb(const Scenery& scenery) { return write_glb(scenery, !scenery.credit.empty()); }
std::string to_welded_glb(const Scenery& scenery) { return write_glb(scenery, true); }

}  // namespace crossway::scenery

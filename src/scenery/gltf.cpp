#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numbers>

#include "scenery/bytes.hpp"
#include "scenery/scenery.hpp"

namespace crossway::scenery {
namespace {

using Json = nlohmann::json;

// Constants of the glTF 2.0 format.
constexpr int kFloat = 5126;
constexpr int kUnsignedShort = 5123;
constexpr int kUnsignedInt = 5125;
constexpr int kVertexBuffer = 34962;
constexpr int kIndexBuffer = 34963;
constexpr std::uint32_t kVersion = 2;
constexpr std::size_t kHeaderBytes = 12;

Json to_array(Vec3 point) { return {point.x, point.y, point.z}; }

Json material_of(const Look& look) {
  const auto linear = [&](unsigned shift) { return std::pow(((look.colour >> shift) & 0xffU) / 255.0, 2.2); };
  return {{"name", look.name},
          {"alphaMode", look.opacity < 1 ? "BLEND" : "OPAQUE"},
          {"pbrMetallicRoughness",
           {{"baseColorFactor", {linear(16), linear(8), linear(0), look.opacity}},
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
  return {{"waterLevel", scenery.water_level ? Json(*scenery.water_level) : Json()},
          {"endless", scenery.land_is_endless},
          {"low", to_array(scenery.bounds.low)},
          {"high", to_array(scenery.bounds.high)},
          {"focus", to_array(scenery.focus)},
          {"heads", describe(scenery.heads)},
          {"walkHeads", describe(scenery.walk_heads)}};
}

std::string chunk(std::string_view type, std::string data, char padding) {
  data.resize((data.size() + 3) / 4 * 4, padding);
  std::string bytes;
  append_bytes(bytes, static_cast<std::uint32_t>(data.size()));
  return bytes.append(type).append(data);
}

class Writer {
 public:
  void add(const Mesh& mesh, const Look& look) {
    const Json attributes{{"POSITION", add_vectors(mesh.positions())}, {"NORMAL", add_vectors(mesh.normals())}};
    document_["materials"].push_back(material_of(look));
    add_node(look.name, attributes, mesh.indices());
  }

  void add(const std::vector<LandTile>& land) {
    if (land.empty()) return;
    document_["materials"].push_back(material_of({.name = "land", .colour = 0xffffff, .layer = -2}));
    for (const LandTile& tile : land) {
      const Json attributes{{"POSITION", add_vectors(tile.positions)},
                            {"NORMAL", add_vectors(tile.normals)},
                            {"COLOR_0", add_colours(tile.colours)}};
      add_node("land", attributes, tile.indices())["extras"] = {{"columns", tile.columns}};
    }
  }

  std::string finish(const Json& extras) {
    scene_["extras"] = extras;
    document_["asset"] = {{"version", "2.0"}, {"generator", "Crossway"}};
    document_["scene"] = 0;
    document_["scenes"].push_back(scene_);
    document_["buffers"].push_back({{"byteLength", buffer_.size()}});
    const std::string chunks = chunk("JSON", document_.dump(), ' ') + chunk({"BIN\0", 4}, buffer_, '\0');
    std::string file = "glTF";
    append_bytes(file, kVersion);
    append_bytes(file, static_cast<std::uint32_t>(kHeaderBytes + chunks.size()));
    return file + chunks;
  }

 private:
  /// Of the material that was added last.
  Json& add_node(std::string_view name, const Json& attributes, const std::vector<std::uint32_t>& indices) {
    const std::size_t index = document_["meshes"].size();
    const Json primitive{
        {"attributes", attributes}, {"indices", add_indices(indices)}, {"material", document_["materials"].size() - 1}};
    document_["meshes"].push_back({{"name", name}, {"primitives", Json::array({primitive})}});
    // Vertices keep the site's axes, and the node turns them to glTF's, where y is up.
    constexpr double kHalfRoot = std::numbers::sqrt2 / 2;
    document_["nodes"].push_back({{"name", name}, {"mesh", index}, {"rotation", {-kHalfRoot, 0, 0, kHalfRoot}}});
    scene_["nodes"].push_back(index);
    return document_["nodes"].back();
  }

  std::size_t add_colours(const std::vector<Vec3>& colours) {
    const std::size_t start = buffer_.size();
    for (const Vec3& colour : colours) {
      for (const double share : {colour.x, colour.y, colour.z, 1.0}) {
        append_bytes(buffer_, static_cast<std::uint16_t>(std::clamp(share, 0.0, 1.0) * 0xffff));
      }
    }
    return add_accessor(
        {{"componentType", kUnsignedShort}, {"normalized", true}, {"type", "VEC4"}, {"count", colours.size()}}, start,
        kVertexBuffer);
  }

  std::size_t add_vectors(const std::vector<Vec3>& vectors) {
    const std::size_t start = buffer_.size();
    Json accessor{{"componentType", kFloat}, {"type", "VEC3"}, {"count", vectors.size()}};
    for (const Vec3& vector : vectors) {
      for (const double value : {vector.x, vector.y, vector.z}) append_bytes(buffer_, static_cast<float>(value));
    }
    for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
      const auto [least, most] = std::ranges::minmax(vectors, {}, axis);
      accessor["min"].push_back(static_cast<float>(least.*axis));
      accessor["max"].push_back(static_cast<float>(most.*axis));
    }
    return add_accessor(accessor, start, kVertexBuffer);
  }

  std::size_t add_indices(const std::vector<std::uint32_t>& indices) {
    const std::size_t start = buffer_.size();
    for (const std::uint32_t index : indices) append_bytes(buffer_, index);
    return add_accessor({{"componentType", kUnsignedInt}, {"type", "SCALAR"}, {"count", indices.size()}}, start,
                        kIndexBuffer);
  }

  /// For the bytes from `start` to the end of the buffer.
  std::size_t add_accessor(Json accessor, std::size_t start, int target) {
    const std::size_t index = document_["accessors"].size();
    accessor["bufferView"] = index;
    document_["accessors"].push_back(std::move(accessor));
    document_["bufferViews"].push_back(
        {{"buffer", 0}, {"byteOffset", start}, {"byteLength", buffer_.size() - start}, {"target", target}});
    return index;
  }

  Json document_;
  Json scene_;
  std::string buffer_;
};

}  // namespace

std::string to_glb(const Scenery& scenery) {
  Writer writer;
  for (std::size_t i = 0; i < kLooks.size(); ++i) {
    const Mesh& mesh = scenery.meshes[static_cast<Material>(i)];
    if (!mesh.indices().empty()) writer.add(mesh, kLooks.at(i));
  }
  writer.add(scenery.land);
  return writer.finish(extras_of(scenery));
}

}  // namespace crossway::scenery

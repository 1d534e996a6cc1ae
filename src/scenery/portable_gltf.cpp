#include "scenery/portable_gltf.hpp"

#include <algorithm>
#include <format>
#include <map>
#include <ranges>

#include "scenery/bake/floor_light.hpp"
#include "scenery/gltf_buffer.hpp"
#include "scenery/land_colours.hpp"
#include "scenery/scenery.hpp"
#include "scenery/user_buildings.hpp"

namespace crossway::scenery {
namespace {

using Document = nlohmann::json;

/// Other programs know nothing of layers, so each lies this far in front of the last.
constexpr double kLayerGap = 0.006;
constexpr int kClampToEdge = 33071;

/// glTF has y up, and north along -z.
Vec3 turned_up(Vec3 site) { return {site.x, site.z, -site.y}; }
Document listed(Vec3 vector) { return {vector.x, vector.y, vector.z}; }

std::string_view group_of(Material material) {
  using enum Material;
  const auto is_among = [&](std::initializer_list<Material> list) { return std::ranges::contains(list, material); };
  if (is_among({Asphalt, Paving, Kerb, Concrete})) return "roads";
  if (is_among({WhitePaint, YellowPaint, CycleLane, Course})) return "markings";
  if (is_among({Plaster, Brick, Stone, Sandstone, Roof, Window, Wall, Trim})) return "buildings";
  if (is_among({Grass, Water, Lawn, Yard, Meadow, Bare, Pond})) return "terrain";
  return "furniture";
}

/// In the site's axes.
struct Skin {
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;
  std::vector<GltfBuffer::Shares> colours;
  std::vector<std::uint32_t> indices;
  std::vector<Vec2> light_places;  ///< None for a shape that stands in many places.
};

Skin skin_of(const Mesh& mesh, double layer) {
  Skin skin{.positions = mesh.positions(), .normals = mesh.normals(), .indices = mesh.indices()};
  for (std::size_t i = 0; i < skin.positions.size(); ++i)
    skin.positions[i] = skin.positions[i] + (skin.normals[i] * (layer * kLayerGap));
  for (const std::uint32_t tint : mesh.tints()) {
    const auto [red, green, blue] = linear_colour(tint);
    skin.colours.push_back({red, green, blue, 1});
  }
  return skin;
}

class Exporter {
 public:
  explicit Exporter(const FloorLight& light) : light_(&light) {
    document_["samplers"].push_back({{"wrapS", kClampToEdge}, {"wrapT", kClampToEdge}});
    add_texture("sun shadows", light.shadow_picture());
    add_texture("ambient occlusion", light.ambient_picture());
  }

  void add_mesh(std::string_view group, const Mesh& mesh, const Look& look) {
    if (mesh.indices().empty()) return;
    Skin skin = skin_of(mesh, look.layer);
    // Faces share no vertices. A wall or a deck looks at the white edge of the pictures.
    skin.light_places.assign(skin.positions.size(), {-1, -1});
    for (const auto corners : skin.indices | std::views::chunk(3)) {
      const auto at = [&](std::ptrdiff_t i) { return skin.positions[corners[i]]; };
      if (skin.normals[corners[0]].z < 0.5 || !light_->shows((at(0) + at(1) + at(2)) * (1.0 / 3))) continue;
      for (const std::uint32_t i : corners) skin.light_places[i] = light_->place_of(skin.positions[i].xy());
    }
    add_node(group, {{"name", look.name}, {"mesh", add_shape(look.name, Document::array({primitive_of(skin, look)}))}});
  }

  void add_land(const LandTile& tile) {
    Skin skin{.normals = tile.normals, .indices = tile.indices()};
    for (const Vec3& point : tile.positions) {
      skin.positions.push_back(raised(point, -2 * kLayerGap));
      skin.light_places.push_back(light_->place_of(point.xy()));
    }
    for (const auto& [red, green, blue] : tile.colours) skin.colours.push_back({red, green, blue, 1});
    const std::string name = std::format("land {}", ++counts_["land"]);
    const Document primitive = primitive_of(skin, {.name = "land", .colour = 0xffffff});
    add_node("terrain", {{"name", name}, {"mesh", add_shape(name, Document::array({primitive}))}});
  }

  /// Each is a node of its own, and all share one mesh.
  void add_copies(const Copies& copies) {
    Document primitives = Document::array();
    for (std::size_t i = 0; i < kLooks.size() && !copies.placements.empty(); ++i) {
      const Mesh& mesh = copies.meshes[static_cast<Material>(i)];
      if (!mesh.indices().empty()) primitives.push_back(primitive_of(skin_of(mesh, kLooks.at(i).layer), kLooks.at(i)));
    }
    if (primitives.empty()) return;
    const std::size_t shape = add_shape(copies.name, std::move(primitives));
    for (const auto& [position, turn, scale, tint] : copies.placements) {
      add_node(copies.foliage ? "plants" : "furniture",
               {{"name", std::format("{} {}", copies.name, ++counts_[copies.name])},
                {"mesh", shape},
                {"translation", listed(turned_up(position))},
                {"rotation", rotation_of(turn)},
                {"scale", listed({scale.x, scale.z, scale.y})}});
    }
  }

  /// An empty node. Its x axis points along `facing`.
  void add_marker(std::string_view group, const std::string& name, Vec3 position, Vec2 facing, Document extras) {
    add_node(group, {{"name", name},
                     {"translation", listed(turned_up(position))},
                     {"rotation", rotation_of(Rotation::facing(facing))},
                     {"extras", std::move(extras)}});
  }

  std::string finish(const Site& site, const std::string& credit) {
    Document root{{"name", site.name}, {"extras", {{"mapOrigin", {site.map_origin.x, site.map_origin.y}}}}};
    for (auto& [name, children] : groups_) {
      root["children"].push_back(document_["nodes"].size());
      document_["nodes"].push_back({{"name", name}, {"children", std::move(children)}});
    }
    document_["scene"] = 0;
    document_["scenes"].push_back({{"nodes", Document::array({document_["nodes"].size()})}});
    document_["nodes"].push_back(std::move(root));
    return buffer_.to_glb(std::move(document_), credit);
  }

 private:
  static Document rotation_of(const Rotation& turn) { return {turn.x, turn.z, -turn.y, turn.w}; }

  void add_texture(const char* name, const std::string& png) {
    document_["textures"].push_back({{"sampler", 0}, {"source", document_["images"].size()}});
    document_["images"].push_back({{"name", name}, {"mimeType", "image/png"}, {"bufferView", buffer_.add_image(png)}});
  }

  std::size_t material_for(const Look& look, bool is_lit) {
    const auto [known, is_new] = materials_.try_emplace({look.name, is_lit}, materials_.size());
    if (!is_new) return known->second;
    const auto [red, green, blue] = linear_colour(look.colour);
    Document material{
        {"name", std::string(look.name) + (is_lit ? "" : ", unbaked")},
        {"alphaMode", look.opacity < 1 ? "BLEND" : "OPAQUE"},
        {"pbrMetallicRoughness", {{"baseColorFactor", {red, green, blue, look.opacity}}, {"metallicFactor", 0}}}};
    if (is_lit) {
      material["pbrMetallicRoughness"]["baseColorTexture"]["index"] = 0;
      material["occlusionTexture"]["index"] = 1;
    }
    document_["materials"].push_back(std::move(material));
    return known->second;
  }

  Document primitive_of(Skin skin, const Look& look) {
    for (Vec3& point : skin.positions) point = turned_up(point);
    for (Vec3& normal : skin.normals) normal = turned_up(direction_of(normal));
    Document attributes{{"POSITION", buffer_.add_vectors(skin.positions)},
                        {"NORMAL", buffer_.add_vectors(skin.normals)}};
    if (!skin.colours.empty()) attributes["COLOR_0"] = buffer_.add_shares(skin.colours);
    if (!skin.light_places.empty()) attributes["TEXCOORD_0"] = buffer_.add_texture_places(skin.light_places);
    return {{"attributes", attributes},
            {"indices", buffer_.add_indices(skin.indices)},
            {"material", material_for(look, !skin.light_places.empty())}};
  }

  std::size_t add_shape(std::string_view name, Document primitives) {
    document_["meshes"].push_back({{"name", name}, {"primitives", std::move(primitives)}});
    return document_["meshes"].size() - 1;
  }

  void add_node(std::string_view group, Document node) {
    groups_[group].push_back(document_["nodes"].size());
    document_["nodes"].push_back(std::move(node));
  }

  const FloorLight* light_;
  Document document_;
  GltfBuffer buffer_;
  std::map<std::string_view, Document> groups_;
  std::map<std::pair<std::string_view, bool>, std::size_t> materials_;
  std::map<std::string, int> counts_;
};

void add_markers(const Site& site, const Scenery& scenery, Exporter& exporter) {
  for (const Junction& junction : site.junctions) {
    if (!junction.movements.empty())
      exporter.add_marker("junctions", junction.name, junction.position, {1, 0}, Document::object());
  }
  std::size_t count = 0;
  for (const auto* heads : {&scenery.heads, &scenery.walk_heads}) {
    for (const SignalHead& head : *heads) {
      exporter.add_marker("signal heads",
                          std::format("signal {} group {} head {}", head.signal.index, head.group, ++count),
                          head.position, head.facing, {{"signal", head.signal.index}, {"group", head.group}});
    }
  }
}

}  // namespace

std::string to_portable_glb(const Site& site, Vec3 towards_sun) {
  const Scenery scenery = build_scenery(site);
  const std::vector<Vec3> own_triangles = user_building_triangles(site);
  const FloorLight light(scenery, own_triangles, towards_sun);
  Exporter exporter(light);
  for (std::size_t i = 0; i < kLooks.size(); ++i) {
    const auto material = static_cast<Material>(i);
    exporter.add_mesh(group_of(material), scenery.meshes[material], kLooks.at(i));
  }
  Mesh own_buildings;
  for (const auto corners : own_triangles | std::views::chunk(3)) own_buildings.face(corners);
  exporter.add_mesh("buildings", own_buildings, {.name = "own models", .colour = 0xdedbd3});
  for (const LandTile& tile : scenery.land) exporter.add_land(tile);
  for (const Copies& copies : scenery.copies) {
    // Those that give none are tufts and pebbles, by the ten thousand.
    if (copies.gives_shade) exporter.add_copies(copies);
  }
  add_markers(site, scenery, exporter);
  return exporter.finish(site, scenery.credit);
}

}  // namespace crossway::scenery

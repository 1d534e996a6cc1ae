// Walks a glTF scene for its triangles, which give a model's size and cast its baked shadow.

#include <algorithm>
#include <cstring>
#include <limits>
#include <numeric>
#include <stdexcept>

#include "core/rotation.hpp"
#include "import/assets/gltf.hpp"

namespace crossway::assets {
namespace {

using Json = nlohmann::json;

enum Mode { Triangles = 4, Strip = 5, Fan = 6 };
constexpr std::size_t kMostCorners = 15'000'000;
constexpr int kDeepestNode = 1000;

struct Transform {
  Vec3 x{1, 0, 0};
  Vec3 y{0, 1, 0};
  Vec3 z{0, 0, 1};
  Vec3 origin;

  [[nodiscard]] Vec3 turn(Vec3 own) const { return (x * own.x) + (y * own.y) + (z * own.z); }
  [[nodiscard]] Vec3 place(Vec3 own) const { return origin + turn(own); }
  Transform operator*(const Transform& inner) const {
    return {turn(inner.x), turn(inner.y), turn(inner.z), place(inner.origin)};
  }
};

Vec3 triple(const std::vector<double>& numbers, std::size_t at) {
  return {numbers.at(at), numbers.at(at + 1), numbers.at(at + 2)};
}

Transform transform_of(const Json& node) {
  if (node.contains("matrix")) {
    const std::vector<double> matrix = node["matrix"];
    return {triple(matrix, 0), triple(matrix, 4), triple(matrix, 8), triple(matrix, 12)};
  }
  const auto [x, y, z, w] = node.value("rotation", std::array{0., 0., 0., 1.});
  const Rotation rotation{x, y, z, w};
  const Vec3 scale = triple(node.value("scale", std::vector{1., 1., 1.}), 0);
  return {rotation.ahead() * scale.x, rotation.left() * scale.y, rotation.up() * scale.z,
          triple(node.value("translation", std::vector{0., 0., 0.}), 0)};
}

template <class Stored>
std::vector<double> numbers_in(const Gltf& gltf, const Json& accessor, std::size_t width) {
  const Json& view = gltf.json.at("bufferViews").at(accessor.at("bufferView").get<std::size_t>());
  const auto bytes = std::string_view(gltf.data).substr(view.at("byteOffset"), view.at("byteLength"));
  const std::size_t start = accessor.value("byteOffset", std::size_t{0});
  const std::size_t stride = std::max(view.value("byteStride", std::size_t{0}), width * sizeof(Stored));
  const double unit = accessor.value("normalized", false) ? std::numeric_limits<Stored>::max() : 1;
  const std::size_t count = accessor.at("count");
  if (count > kMostCorners) throw std::out_of_range("it has over 5 million triangles");
  std::vector<double> numbers;
  for (std::size_t row = 0; row < count; ++row) {
    for (std::size_t column = 0; column < width; ++column) {
      const std::size_t at = start + (row * stride) + (column * sizeof(Stored));
      if (at >= bytes.size() || sizeof(Stored) > bytes.size() - at) throw std::out_of_range("its data is cut short");
      Stored number{};
      std::memcpy(&number, &bytes[at], sizeof number);
      numbers.push_back(number / unit);
    }
  }
  return numbers;
}

std::vector<double> numbers_of(const Gltf& gltf, std::size_t index, std::size_t width) {
  const Json& accessor = gltf.json.at("accessors").at(index);
  switch (accessor.at("componentType").get<int>()) {
    case 5120:
      return numbers_in<std::int8_t>(gltf, accessor, width);
    case 5121:
      return numbers_in<std::uint8_t>(gltf, accessor, width);
    case 5122:
      return numbers_in<std::int16_t>(gltf, accessor, width);
    case 5123:
      return numbers_in<std::uint16_t>(gltf, accessor, width);
    case 5125:
      return numbers_in<std::uint32_t>(gltf, accessor, width);
    default:
      return numbers_in<float>(gltf, accessor, width);
  }
}

void add_primitive(const Gltf& gltf, const Json& primitive, const Transform& transform, std::vector<Vec3>& corners) {
  const int mode = primitive.value("mode", int{Triangles});
  if (mode < Triangles || !primitive.at("attributes").contains("POSITION")) return;
  const std::vector<double> positions = numbers_of(gltf, primitive["attributes"]["POSITION"], 3);
  if (!std::ranges::all_of(positions, [](double each) { return std::isfinite(each); })) {
    throw std::out_of_range("a position is not a number");
  }
  std::vector<double> order(positions.size() / 3);
  std::ranges::iota(order, 0);
  if (primitive.contains("indices")) order = numbers_of(gltf, primitive["indices"], 1);
  for (std::size_t last = 2; last < order.size(); last += mode == Triangles ? 3 : 1) {
    if (corners.size() >= kMostCorners) throw std::out_of_range("it has over 5 million triangles");
    for (const std::size_t i : {mode == Fan ? 0 : last - 2, last - 1, last}) {
      if (!std::isfinite(order[i]) || order[i] < 0 || order[i] > kMostCorners)
        throw std::out_of_range("an index leads nowhere");
      corners.push_back(transform.place(triple(positions, 3 * static_cast<std::size_t>(order[i]))));
    }
  }
}

void add_node(const Gltf& gltf, std::size_t index, const Transform& parent, std::vector<bool>& seen,
              std::vector<Vec3>& corners, int depth = 0) {
  if (depth > kDeepestNode) throw std::out_of_range("its nodes are nested too deeply");
  if (seen.at(index)) throw std::out_of_range("a node is in the scene twice");
  seen[index] = true;
  const Json& node = gltf.json.at("nodes").at(index);
  const Transform transform = parent * transform_of(node);
  if (node.contains("mesh")) {
    for (const Json& primitive : gltf.json.at("meshes").at(node["mesh"].get<std::size_t>()).at("primitives")) {
      add_primitive(gltf, primitive, transform, corners);
    }
  }
  for (const std::size_t child : node.value("children", std::vector<std::size_t>())) {
    add_node(gltf, child, transform, seen, corners, depth + 1);
  }
}

}  // namespace

std::vector<Vec3> triangles_of(const Gltf& gltf) {
  std::vector<Vec3> corners;
  if (!gltf.json.contains("scenes") || !gltf.json.contains("nodes")) return corners;
  const Json& scene = gltf.json["scenes"].at(gltf.json.value("scene", std::size_t{0}));
  const Transform y_up{.y = {0, 0, 1}, .z = {0, -1, 0}};
  std::vector<bool> seen(gltf.json["nodes"].size());
  for (const std::size_t root : scene.value("nodes", std::vector<std::size_t>()))
    add_node(gltf, root, y_up, seen, corners);
  return corners;
}

}  // namespace crossway::assets

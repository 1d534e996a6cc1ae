#pragma once

// The binary half of a glTF file. Only gltf.cpp includes it.

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>
#include <span>
#include <string>

#include "core/vec.hpp"
#include "scenery/bytes.hpp"

namespace crossway::scenery {

/// Each `add` stores an array, and returns the index of its accessor.
class GltfBuffer {
 public:
  using Json = nlohmann::json;
  using Shares = std::array<double, 4>;

  std::size_t add_vectors(std::span<const Vec3> vectors) {
    const std::size_t start = bytes_.size();
    Json accessor{{"componentType", kFloat}, {"type", "VEC3"}, {"count", vectors.size()}};
    for (const Vec3& vector : vectors) {
      for (const double value : {vector.x, vector.y, vector.z}) append_bytes(bytes_, static_cast<float>(value));
    }
    for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
      const auto [least, most] = std::ranges::minmax(vectors, {}, axis);
      accessor["min"].push_back(static_cast<float>(least.*axis));
      accessor["max"].push_back(static_cast<float>(most.*axis));
    }
    return add_accessor(accessor, start, kVertexBuffer);
  }

  /// Four numbers from 0 to 1 for each vertex.
  std::size_t add_shares(std::span<const Shares> list) {
    const std::size_t start = bytes_.size();
    for (const Shares& shares : list) {
      for (const double share : shares)
        append_bytes(bytes_, static_cast<std::uint16_t>(std::clamp(share, 0.0, 1.0) * 0xffff));
    }
    return add_accessor(
        {{"componentType", kUnsignedShort}, {"normalized", true}, {"type", "VEC4"}, {"count", list.size()}}, start,
        kVertexBuffer);
  }

  std::size_t add_indices(std::span<const std::uint32_t> indices) {
    const std::size_t start = bytes_.size();
    for (const std::uint32_t index : indices) append_bytes(bytes_, index);
    return add_accessor({{"componentType", kUnsignedInt}, {"type", "SCALAR"}, {"count", indices.size()}}, start,
                        kIndexBuffer);
  }

  /// `width` numbers, three or four, for each instance.
  std::size_t add_instanced(std::span<const double> numbers, std::size_t width) {
    const std::size_t start = bytes_.size();
    for (const double number : numbers) append_bytes(bytes_, static_cast<float>(number));
    return add_accessor(
        {{"componentType", kFloat}, {"type", width == 3 ? "VEC3" : "VEC4"}, {"count", numbers.size() / width}}, start,
        kNoTarget);
  }

  void describe_in(Json& document) const {
    document["accessors"] = accessors_;
    document["bufferViews"] = views_;
    document["buffers"].push_back({{"byteLength", bytes_.size()}});
  }

  [[nodiscard]] const std::string& bytes() const { return bytes_; }

 private:
  // Constants of the glTF 2.0 format.
  static constexpr int kFloat = 5126;
  static constexpr int kUnsignedShort = 5123;
  static constexpr int kUnsignedInt = 5125;
  static constexpr int kVertexBuffer = 34962;
  static constexpr int kIndexBuffer = 34963;
  static constexpr int kNoTarget = 0;

  /// For the bytes from `start` to the end of the buffer.
  std::size_t add_accessor(Json accessor, std::size_t start, int target) {
    const std::size_t index = accessors_.size();
    accessor["bufferView"] = index;
    accessors_.push_back(std::move(accessor));
    views_.push_back({{"buffer", 0}, {"byteOffset", start}, {"byteLength", bytes_.size() - start}});
    if (target != kNoTarget) views_.back()["target"] = target;
    return index;
  }

  Json accessors_;
  Json views_;
  std::string bytes_;
};

}  // namespace crossway::scenery

#pragma once

// The binary half of a glTF file, and the file round both halves.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <nlohmann/json.hpp>
#include <span>
#include <string>

#include "core/json.hpp"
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
    using Floats = std::array<float, 3>;
    const auto narrowed = [](Vec3 vector) {
      return Floats{static_cast<float>(vector.x), static_cast<float>(vector.y), static_cast<float>(vector.z)};
    };
    append(vectors, narrowed);
    // Of equal ones, zero and minus zero included, the first is the least and the last is the most.
    Vec3 least = vectors.front();
    Vec3 most = least;
    for (const Vec3& each : vectors) {
      least = {std::min(least.x, each.x), std::min(least.y, each.y), std::min(least.z, each.z)};
      most = {std::max(each.x, most.x), std::max(each.y, most.y), std::max(each.z, most.z)};
    }
    accessor["min"] = narrowed(least);
    accessor["max"] = narrowed(most);
    return add_accessor(accessor, start, kVertexBuffer);
  }

  /// Three signed bytes and one of padding for each vertex.
  std::size_t add_directions(std::span<const std::array<std::int8_t, 4>> list) {
    const std::size_t start = bytes_.size();
    append(list, [](const auto& bytes) { return bytes; });
    const std::size_t index =
        add_accessor({{"componentType", kByte}, {"normalized", true}, {"type", "VEC3"}, {"count", list.size()}}, start,
                     kVertexBuffer);
    views_.back()["byteStride"] = sizeof list.front();
    return index;
  }

  /// Four numbers from 0 to 1 for each vertex.
  std::size_t add_shares(std::span<const Shares> list) {
    const std::size_t start = bytes_.size();
    append(list, [](const Shares& shares) {
      const auto whole = [](double share) { return static_cast<std::uint16_t>(std::clamp(share, 0.0, 1.0) * 0xffff); };
      return std::array{whole(shares[0]), whole(shares[1]), whole(shares[2]), whole(shares[3])};
    });
    return add_accessor(
        {{"componentType", kUnsignedShort}, {"normalized", true}, {"type", "VEC4"}, {"count", list.size()}}, start,
        kVertexBuffer);
  }

  std::size_t add_indices(std::span<const std::uint32_t> indices) {
    const std::size_t start = bytes_.size();
    append(indices, [](std::uint32_t index) { return index; });
    return add_accessor({{"componentType", kUnsignedInt}, {"type", "SCALAR"}, {"count", indices.size()}}, start,
                        kIndexBuffer);
  }

  /// `width` numbers, three or four, for each instance.
  std::size_t add_instanced(std::span<const double> numbers, std::size_t width) {
    const std::size_t start = bytes_.size();
    append(numbers, [](double number) { return static_cast<float>(number); });
    return add_accessor(
        {{"componentType", kFloat}, {"type", width == 3 ? "VEC3" : "VEC4"}, {"count", numbers.size() / width}}, start,
        kNoTarget);
  }

  std::size_t add_texture_places(std::span<const Vec2> places) {
    const std::size_t start = bytes_.size();
    append(places, [](Vec2 place) { return std::array{static_cast<float>(place.x), static_cast<float>(place.y)}; });
    return add_accessor({{"componentType", kFloat}, {"type", "VEC2"}, {"count", places.size()}}, start, kVertexBuffer);
  }

  /// Returns the index of its view, as it has no accessor.
  std::size_t add_image(std::string_view file) {
    views_.push_back({{"buffer", 0}, {"byteOffset", bytes_.size()}, {"byteLength", file.size()}});
    bytes_.append(file).append(padded(file) - file.size(), '\0');
    return views_.size() - 1;
  }

  /// The whole file, of a document that lacks only its buffer and its `asset`.
  [[nodiscard]] std::string to_glb(Json document, const std::string& credit) const {
    constexpr std::uint32_t kVersion = 2;
    constexpr std::size_t kHeadersBytes = 12 + 8 + 8;
    document["asset"] = {{"version", "2.0"}, {"generator", "Crossway"}};
    if (!credit.empty()) document["asset"]["copyright"] = credit;
    describe_in(document);
    const std::string text = json_text(document);
    const std::size_t size = kHeadersBytes + padded(text) + padded(bytes_);
    std::string file = "glTF";
    file.reserve(size);
    append_bytes(file, kVersion);
    append_bytes(file, static_cast<std::uint32_t>(size));
    append_chunk(file, "JSON", text, ' ');
    append_chunk(file, {"BIN\0", 4}, bytes_, '\0');
    return file;
  }

  void describe_in(Json& document) const {
    document["accessors"] = accessors_;
    document["bufferViews"] = views_;
    document["buffers"].push_back({{"byteLength", bytes_.size()}});
  }

  [[nodiscard]] const std::string& bytes() const { return bytes_; }

 private:
  // Constants of the glTF 2.0 format.
  static constexpr int kByte = 5120;
  static constexpr int kFloat = 5126;
  static constexpr int kUnsignedShort = 5123;
  static constexpr int kUnsignedInt = 5125;
  static constexpr int kVertexBuffer = 34962;
  static constexpr int kIndexBuffer = 34963;
  static constexpr int kNoTarget = 0;

  static std::size_t padded(std::string_view data) { return (data.size() + 3) / 4 * 4; }

  static void append_chunk(std::string& file, std::string_view type, std::string_view data, char padding) {
    append_bytes(file, static_cast<std::uint32_t>(padded(data)));
    file.append(type).append(data).append(padded(data) - data.size(), padding);
  }

  /// The bytes of what `convert` makes of each item.
  template <class Item>
  void append(std::span<const Item> items, auto convert) {
    static_assert(std::endian::native == std::endian::little);
    const std::size_t start = bytes_.size();
    bytes_.resize(start + (items.size() * sizeof convert(items.front())));
    for (char* place = bytes_.data() + start; const Item& item : items) {
      const auto converted = convert(item);
      std::memcpy(place, &converted, sizeof converted);
      place += sizeof converted;
    }
  }

  /// For the bytes from `start` to the end of the buffer.
  std::size_t add_accessor(Json accessor, std::size_t start, int target) {
    const std::size_t index = accessors_.size();
    accessor["bufferView"] = views_.size();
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

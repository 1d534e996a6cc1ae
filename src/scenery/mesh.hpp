#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "core/rotation.hpp"
#include "core/vec.hpp"

namespace crossway::scenery {

enum class Material : std::uint8_t {
  Grass,
  Asphalt,
  WhitePaint,
  YellowPaint,
  Paving,
  Concrete,
  Metal,
  Housing,
  Sign,
  CycleLane,
  Plaster,
  Brick,
  Stone,
  Sandstone,
  Roof,
  Window,
  Wood,
  Leaves,
  Rock,
  Needles,
  Planks,
  Orange,
  Band,
  Course,
  Water,
  Kerb,
  Lawn,
  Wall,
  Trim,
  Lantern,
  Yard,
  Meadow,
  Bare,
  Pond
};

struct Look {
  std::string_view name;
  std::uint32_t colour = 0;  ///< sRGB.
  /// Where surfaces lie almost in one plane, the higher layer shows. Solid things are in layer 0.
  double layer = 0;
  double opacity = 1;
};

/// A white one takes its colour from its mesh's tints.
constexpr auto kLooks = std::to_array<Look>({{.name = "grass", .colour = 0x8fb573, .layer = -2},
                                             {.name = "asphalt", .colour = 0x5f6672, .layer = -1},
                                             {.name = "white paint", .colour = 0xf2f1ea, .layer = 2},
                                             {.name = "yellow paint", .colour = 0xf0c64e, .layer = 3},
                                             {.name = "paving", .colour = 0xcfc5b4},
                                             {.name = "concrete", .colour = 0xdedbd3},
                                             {.name = "metal", .colour = 0x66717d},
                                             {.name = "housing", .colour = 0x1e2227},
                                             {.name = "sign", .colour = 0x2f7fd1},
                                             {.name = "cycle lane", .colour = 0xa8695f, .layer = 1},
                                             {.name = "plaster", .colour = 0xeee8dc},
                                             {.name = "brick", .colour = 0xd29c86},
                                             {.name = "stone", .colour = 0xc3cbd3},
                                             {.name = "sandstone", .colour = 0xe0cba2},
                                             {.name = "roof", .colour = 0x9da2a9},
                                             {.name = "window", .colour = 0x6f93b3, .layer = 2},
                                             {.name = "wood", .colour = 0x8d6846},
                                             {.name = "leaves", .colour = 0x5a9450},
                                             {.name = "rock", .colour = 0x99948c},
                                             {.name = "needles", .colour = 0x437a52},
                                             {.name = "planks", .colour = 0xc9a36b},
                                             {.name = "orange", .colour = 0xf2681f},
                                             {.name = "band", .colour = 0xf4f4f0},
                                             {.name = "course", .colour = 0xfffbe8, .layer = 2, .opacity = 0.55},
                                             {.name = "water", .colour = 0x3f8fb8, .opacity = 0.62},
                                             {.name = "kerb", .colour = 0xffffff, .layer = 1},
                                             {.name = "lawn", .colour = 0xffffff},
                                             {.name = "wall", .colour = 0xffffff},
                                             {.name = "trim", .colour = 0xffffff, .layer = 1},
                                             {.name = "lantern", .colour = 0xfff3d6},
                                             {.name = "yard", .colour = 0xbdb6a6, .layer = -1.75},
                                             {.name = "meadow", .colour = 0xffffff, .layer = -1.5},
                                             {.name = "bare", .colour = 0xffffff, .layer = -1.5},
                                             {.name = "pond", .colour = 0x3f8fb8, .layer = -1.5}});

/// Flat-shaded triangles, counter-clockwise from the side that shows.
class Mesh {
 public:
  static constexpr std::uint32_t kUntinted = 0xffffff;

  /// Sets the sRGB colour by which the faces that follow multiply their material's.
  Mesh& tint(std::uint32_t colour) {
    tint_ = colour;
    return *this;
  }
  /// Adds a convex face, unless it has no area.
  void face(std::span<const Vec3> corners);
  /// Adds a convex face that shows from above, whichever way round its corners go.
  void floor(std::span<const Vec3> corners);
  /// Adds a box that stands on `base`. `size` is along `axis`, across it, and up.
  void box(Vec3 base, Vec2 axis, Vec3 size);
  /// Adds the convex solid around a few points.
  void hull(std::span<const Vec3> points);
  /// Adds another mesh, turned and then moved.
  void append(const Mesh& other, Vec3 position, const Rotation& rotation);

  [[nodiscard]] const std::vector<Vec3>& positions() const { return positions_; }
  [[nodiscard]] const std::vector<Vec3>& normals() const { return normals_; }
  [[nodiscard]] const std::vector<std::uint32_t>& indices() const { return indices_; }
  /// One for each position, or none if no face is tinted.
  [[nodiscard]] const std::vector<std::uint32_t>& tints() const { return tints_; }

 private:
  /// Colours the positions from `first` to the last.
  void tint_from(std::size_t first, std::uint32_t colour);

  std::uint32_t tint_ = kUntinted;
  std::vector<std::uint32_t> tints_;
  std::vector<Vec3> positions_;
  std::vector<Vec3> normals_;
  std::vector<std::uint32_t> indices_;
};

/// A circle of a round shape.
struct Ring {
  double radius = 0;
  double height = 0;
};

/// A round shape that stands on `base`, through its rings from the bottom up.
void add_turned(Mesh& mesh, Vec3 base, std::span<const Ring> rings);

/// One mesh for each material.
class Meshes {
 public:
  Mesh& operator[](Material material) { return meshes_.at(std::to_underlying(material)); }
  const Mesh& operator[](Material material) const { return meshes_.at(std::to_underlying(material)); }

 private:
  std::array<Mesh, kLooks.size()> meshes_;
};

constexpr Vec3 raised(Vec3 point, double height) { return {point.x, point.y, point.z + height}; }
constexpr Vec3 moved(Vec3 point, Vec2 shift) { return point + at_height(shift, 0); }

}  // namespace crossway::scenery

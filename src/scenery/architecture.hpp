#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/random.hpp"
#include "scenery/mesh.hpp"
#include "site/walks.hpp"

namespace crossway::scenery {

constexpr double kStorey = 3.3;
constexpr std::uint32_t kTrimColour = 0xf7f4ec;

/// How one building looks. Colours are sRGB.
struct Style {
  enum class Windows : std::uint8_t {
    Framed,
    Wide,
    Banded  ///< One to each storey of a wall, which costs least.
  };

  std::uint32_t wall = 0;
  std::uint32_t accent = 0;  ///< Of doors and awnings.
  std::uint32_t tiles = 0;
  Windows windows = Windows::Framed;
  bool is_pitched = false;  ///< Only for four corners.
  bool has_shops = false;   ///< In each wall that has a door.
  std::vector<Vec2> doors;  ///< Each goes into any wall that passes close to it.
};

/// Colours at random, and windows and a roof that suit its size.
Style style_for(const Building& building, Random& random);
/// A colour times a `share` of at most 1.
std::uint32_t darker(std::uint32_t colour, double share);

/// Its walls reach down to `ground`.
void add_building(const Building& building, const Style& style, double ground, Random& random, Meshes& meshes);

/// An upright face that shows on the right, as one goes along it.
struct Wall {
  Vec2 from;
  Vec2 to;
  double floor = 0;
  double height = 0;  ///< Of its storeys.

  [[nodiscard]] double length() const { return distance(from, to); }
  /// The point `along` from its start, `up` from its floor and `out` in front of it.
  [[nodiscard]] Vec3 at(double along, double up, double out = 0) const {
    const Vec2 direction = unit(to - from);
    return at_height(from + (direction * along) - (left_of(direction) * out), floor + up);
  }
  /// From the corner `low` to the corner `high`, which are each along and up.
  void add_panel(Mesh& mesh, Vec2 low, Vec2 high, double out = 0) const;
};

/// Windows, doors and shop fronts.
void add_facade(const Wall& wall, const Style& style, Random& random, Meshes& meshes);
/// `eaves` is the outline at the top of the storeys.
void add_flat_roof(std::span<const Vec3> eaves, double parapet, const Style& style, Random& random, Meshes& meshes);
void add_pitched_roof(std::span<const Vec3> eaves, double rise, const Style& style, Meshes& meshes);

}  // namespace crossway::scenery

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/box.hpp"
#include "scenery/mesh.hpp"
#include "site/site.hpp"

namespace crossway::scenery {

/// The corners of the box around a site's roads, paths, terrain and courses, and the ground that all else stands on.
struct Bounds {
  Vec3 low;
  Vec3 high;
};

/// The shape of a head's lamps.
enum class Symbol : std::uint8_t { Round, Straight, Left, Right, BackLeft, BackRight, Bicycle };
constexpr std::array<std::string_view, 7> kSymbolNames{"round",    "straight",  "left",   "right",
                                                       "backLeft", "backRight", "bicycle"};

/// Where a signal group's state is shown. The housing is part of the meshes; the lamps are not, as they change.
struct SignalHead {
  SignalId signal;
  int group = 0;
  Vec3 position;         ///< The middle of its face.
  Vec2 facing;           ///< Towards those who obey it.
  Vec3 bar;              ///< The middle of its share of the stop line, or of the kerb.
  double bar_width = 0;  ///< Zero for a repeater, which stands beyond the junction and has no bar.
  Symbol symbol = Symbol::Round;
  Symbol permitted_symbol = Symbol::Round;  ///< Of a green that gives way.
  double pitch = 0.5;                       ///< From one lamp to the next.
  bool has_sign = false;                    ///< One that calls drivers up into a waiting area.
  bool counts_down = true;                  ///< The heads of an approach that look alike share a countdown.
};

/// The shares of the surfaces at a point of the ground. What they leave is tarmac.
struct Blend {
  double grass = 0;
  double dirt = 0;
  double sand = 0;
  double rock = 0;
};

/// A smooth-shaded piece of the ground: a grid of points, row by row from the south-west.
struct LandTile {
  std::size_t columns = 0;
  std::vector<Vec3> positions;
  std::vector<Vec3> normals;
  std::vector<Vec3> colours;  ///< Linear red, green and blue.
  std::vector<Blend> blends;

  /// Two triangles for each cell, split as a Terrain's are.
  [[nodiscard]] std::vector<std::uint32_t> indices() const;
};

struct Placement {
  Vec3 position;
  Rotation rotation;
  Vec3 scale{1, 1, 1};
  Vec3 tint{1, 1, 1};  ///< Multiplies its linear red, green and blue.
};

/// One shape that stands in many places, such as a kind of tree.
struct Copies {
  std::string name;
  Meshes meshes;
  std::vector<Placement> placements;
  bool gives_shade = true;
  Meshes distant;  ///< A simpler shape for those that look small, if it has one.
  /// A plant's materials are drawn as one, and only this one takes the tint.
  std::optional<Material> foliage;
};

/// Everything that is drawn and stands still.
struct Scenery {
  Bounds bounds;
  Vec3 focus;  ///< The middle of the junction that has the most going on.
  Meshes meshes;
  std::vector<SignalHead> heads;
  std::vector<SignalHead> walk_heads;  ///< Each has two lamps: a standing figure above a walking one.
  std::vector<LandTile> land;
  bool land_is_endless = false;  ///< It is level and all alike, so a viewer may carry it along with the camera.
  std::optional<double> water_level;
  std::vector<Copies> copies;
  std::vector<Vec3> lamps;  ///< Where each street lamp's light comes from.
  std::vector<Box> plots;   ///< Ground that the streets' dressing takes, such as the backdrop's buildings.
  std::string credit;       ///< For the map that it was made from, if it was.
};

Bounds bounds_of(const Site& site);
Scenery build_scenery(const Site& site);

/// A binary glTF file. The scene's `extras` hold the bounds, the focus and both kinds of heads, in site coordinates.
std::string to_glb(const Scenery& scenery);

}  // namespace crossway::scenery

#pragma once

// The scenery of a site that is too large to be drawn whole.

#include <string>

#include "scenery/excerpts.hpp"
#include "scenery/scenery.hpp"

namespace crossway::scenery {

/// Whether it has very many lanes, and nothing that is made for the site as a whole: no map, backdrop, terrain or
/// props.
bool needs_tiles(const Site& site);

/// Squares are counted east and north from the origin.
struct TileId {
  int column = 0;
  int row = 0;
  bool operator==(const TileId&) const = default;
};

/// Makes the streets of any square of a site, which must outlive it. It may be used from several threads.
class Tiles {
 public:
  static constexpr double kUsualSize = 512;

  explicit Tiles(const Site& site, double size = kUsualSize);

  /// The lawn, the bounds and the focus.
  [[nodiscard]] const Scenery& ground() const { return ground_; }
  /// Of all the tiles, those in the south-west and the north-east.
  [[nodiscard]] TileId first() const;
  [[nodiscard]] TileId last() const;
  /// What `add_streets` makes of the whole site, cut off at the square's sides.
  [[nodiscard]] Scenery streets_in(TileId tile) const;
  /// A tile with its eight neighbours.
  [[nodiscard]] Excerpt surroundings_of(TileId tile) const;

 private:
  [[nodiscard]] GroundRect square_of(TileId tile) const;
  [[nodiscard]] TileId tile_at(Vec2 point) const;

  double size_;
  Scenery ground_;
  Excerpts excerpts_;
};

/// Like `to_glb`, in about half the bytes.
std::string to_welded_glb(const Scenery& scenery);

/// Every link as a plain strip, for what is too far away for tiles. docs/protocol.md gives the layout.
std::string road_overview(const Site& site);

}  // namespace crossway::scenery

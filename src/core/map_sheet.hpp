#pragma once

// What a map adds to a site's roads, paths and buildings.

#include <cstdint>
#include <string>
#include <vector>

#include "core/vec.hpp"

namespace crossway {

/// Ground that is only drawn.
struct LandCover {
  enum class Kind : std::uint8_t { Water, Grass, Wood, Sand, Paving };
  Kind kind = Kind::Grass;
  std::vector<Vec2> outline;
  std::vector<std::vector<Vec2>> holes;
};

struct MapTree {
  Vec2 position;
  double height = 0;  ///< Zero where the map does not say.
};

/// One thing that an import decided.
struct ImportNote {
  enum class Kind : std::uint8_t { Merged, Guessed, Dropped };
  Kind kind = Kind::Guessed;
  std::string subject;  ///< Such as "way 4711 (High Street)". Empty for the whole map.
  std::string reason;   ///< The same words for all of a kind, so that they can be counted together.
};

struct MapSheet {
  double latitude = 0;  ///< Degrees, of the site's origin.
  double longitude = 0;
  Vec2 low;  ///< The corners of the part that is mapped.
  Vec2 high;
  std::string credit;  ///< To be shown wherever the site is.
  std::string driving_side_reason;
  std::vector<LandCover> cover;  ///< Later ones lie over earlier ones.
  std::vector<MapTree> trees;
  std::vector<ImportNote> notes;
};

}  // namespace crossway

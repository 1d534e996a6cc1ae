#pragma once

#include <string>

#include "import/ground/globe.hpp"
#include "scenario/terrain.hpp"

namespace crossway::ground {

/// The ground that is wanted round a place on the globe.
struct SiteWindow {
  std::string file;  ///< An SRTM tile or a GeoTIFF.
  Source source;
  Place origin;
  Vec2 size;           ///< With the origin in its middle.
  double spacing = 1;  ///< The most between samples.
  Vec2 low;            ///< The corners of the part that the file must cover. Beyond its edge the ground goes on level.
  Vec2 high;
};

struct SiteHeights {
  scenario::HeightGrid grid;  ///< In the site's own east and north, whatever the file's projection.
  double file_spacing = 0;
};

SiteHeights read_site_heights(const SiteWindow& window, Warnings& warnings);

}  // namespace crossway::ground

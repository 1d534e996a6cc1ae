#pragma once

// All that the engine in a page needs of a site. It is sent laid out, so that the page needs no importer and no bake,
// and has the very bits that the program had.

#include <string>
#include <string_view>

#include "scenery/scenery.hpp"
#include "site/site.hpp"

namespace crossway::web {

struct Parcel {
  /// Packing leaves out its rigid bodies and terrain, and of its dressing all but the latitude and the names.
  Site site;
  RunSettings settings;
  scenery::Bounds bounds;
  bool has_shadows = false;  ///< Baked ones, for the sun at the start.
};

constexpr std::string_view kAmbientPath = "/light/ambient";
constexpr std::string_view kShadowsPath = "/light/sun";

/// The bytes are for the engine that is exported with them, of this very version.
std::string pack(const Parcel& parcel);
/// Throws InputError for any others.
Parcel unpack(std::string_view bytes);

}  // namespace crossway::web

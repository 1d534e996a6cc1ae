#pragma once

// What the files that call GEOS share.

#include <geos_c.h>

#include <memory>

#include "shapes/region.hpp"

namespace crossway::shapes {

inline GEOSContextHandle_t context() {
  thread_local const std::unique_ptr<GEOSContextHandle_HS, decltype(&GEOS_finish_r)> handle(GEOS_init_r(),
                                                                                            GEOS_finish_r);
  return handle.get();
}

struct Destroy {
  void operator()(GEOSGeometry* geometry) const { GEOSGeom_destroy_r(context(), geometry); }
};
/// Null where GEOS could not do what was asked.
using Geometry = std::unique_ptr<GEOSGeometry, Destroy>;

/// A point or a line, if that is all that it is.
inline Geometry rectangle_of(const Extent& extent) {
  return Geometry(GEOSGeom_createRectangle_r(context(), extent.low.x, extent.low.y, extent.high.x, extent.high.y));
}

}  // namespace crossway::shapes

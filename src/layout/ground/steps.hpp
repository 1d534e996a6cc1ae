#pragma once

#include <string>
#include <vector>

#include "core/box.hpp"
#include "scenario/physical.hpp"
#include "site/footprint.hpp"
#include "site/physical.hpp"
#include "site/site.hpp"

namespace crossway::layout::ground {

/// Scenery draws every one of this many. With more it leaves some out, and the land could cover a road.
constexpr double kMostWorkedSamples = 1e6;

struct Work {
  const scenario::Physical* given = nullptr;
  Site* site = nullptr;
  Physical made;
  Table<CarId, std::string> car_ids;  ///< As the scenario calls them, which may not suit a CSV cell.

  void warn(const Source& source, const std::string& text) const;
  /// Refuses a name that no course has.
  [[nodiscard]] CourseId course_named(const std::string& name, const Source& source) const;
  /// Refuses a point beyond the edge. `what` is as in "car "a"".
  void require_on_terrain(Vec2 point, const std::string& what, const Source& source) const;
  [[nodiscard]] bool is_under_water(Vec2 point) const;
};

// The steps, in order.

/// In plan only, so that the terrain can be sized to hold them.
void draw_courses(Work& work);
void shape_terrain(Work& work);
void drape_courses(Work& work);
void cover_terrain(Work& work);
void place_props(Work& work);
void place_cars(Work& work);
void scatter_props(Work& work);
void join_springs(Work& work);

/// Gives heights, and for an island a water level, to a terrain whose grid is set.
void raise_landform(const scenario::Terrain& given, Terrain& terrain);
/// Of its hills. The default, unless the scenario gives them.
Span wavelengths_of(const scenario::Terrain& given, Vec2 size);
void add_roughness(const scenario::Terrain& given, Terrain& terrain);
/// Adds land on each side of the terrain where something lies near or beyond its edge.
void grow_terrain(Work& work);
void sculpt(Work& work, const scenario::Sculpt& stroke);

/// The solids of a prop of this kind and size. Those of a fixed rock or tree reach below its base.
std::vector<Hull> hulls_of(PropKind kind, Vec3 size, bool is_loose, std::uint64_t seed);
/// Any prop but a fence, set on the ground.
Prop stand_prop(const scenario::Prop& given, const Terrain& terrain);

}  // namespace crossway::layout::ground

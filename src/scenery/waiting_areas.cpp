#include <cmath>

#include "scenery/paint.hpp"
#include "scenery/passes.hpp"

namespace crossway::scenery {
namespace {

constexpr double kDashPeriod = 1.2;
constexpr double kEndLineDepth = 0.3;

/// Where the front bumper of the smallest motor vehicle stops in a movement's waiting area. Zero if none does.
double end_of_area(const Site& site, TrackId movement) {
  const Clearance& clearance = site.clearance;
  double shortest = kForever;
  double end = 0;
  for (const TypeId type : clearance.size_of.ids()) {
    const SizeId size = clearance.size_of[type];
    if (!size || is_rider(site.types[type].kind)) continue;
    const Passage& passage = clearance.passages[size][movement];
    if (!passage.open || passage.waiting_point <= 0 || clearance.sizes[size].length >= shortest) continue;
    shortest = clearance.sizes[size].length;
    end = passage.waiting_point + clearance.sizes[size].nose();
  }
  return end;
}

void paint_area(Mesh& white, const Track& movement, double end, const Strips& crosswalks) {
  const Painter painter(white, movement.path, crosswalks);
  const double half_width = (movement.width / 2) - kLineWidth;
  const auto count = static_cast<int>(std::ceil(end / kDashPeriod));
  const auto at = [&](double periods) { return end * periods / count; };
  for (const double side : {-half_width, half_width}) {
    for (int i = 0; i < count; ++i) {
      painter.line({.from = at(i + 0.4), .to = at(i + 1)}, Band::around(side, kLineWidth));
    }
  }
  Painter(white, movement.path)
      .line({.from = end, .to = end + kEndLineDepth}, Band::around(0, (2 * half_width) + kLineWidth));
}

}  // namespace

void add_waiting_areas(const Site& site, Meshes& meshes) {
  const Strips crosswalks = crosswalk_strips(site);
  for (const TrackId id : site.tracks.ids()) {
    const Track& track = site.tracks[id];
    if (track.waiting_area <= 0 || !is_built(track)) continue;
    if (const double end = end_of_area(site, id); end > 0)
      paint_area(meshes[Material::WhitePaint], track, end, crosswalks);
  }
}

}  // namespace crossway::scenery

#include "scenery/clearings.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "core/dressing.hpp"

namespace crossway::scenery {

const Physical& felled_in(const Site& site) {
  static const Physical none;
  return site.dressing && site.dressing->felled ? *site.dressing->felled : none;
}

void clear_plants(const Site& site, Scenery& scenery) {
  if (!site.dressing || site.dressing->clearings.empty()) return;
  std::set<std::pair<double, double>> props;
  for (const Prop& prop : site.physical->props) props.emplace(prop.position.x, prop.position.y);
  for (const Clearing& clearing : site.dressing->clearings) {
    std::vector<Vec3> points(clearing.line.size());
    std::ranges::transform(clearing.line, points.begin(), [](Vec2 point) { return at_height(point, 0); });
    const Path line(points);
    const auto goes = [&](const Placement& placement) {
      const Vec2 at = placement.position.xy();
      return distance(at, clearing.line.front()) <= line.length() + clearing.radius &&
             distance(at, line.at(line.project(at)).xy()) <= clearing.radius && !props.contains({at.x, at.y});
    };
    for (Copies& copies : scenery.copies) {
      if (copies.foliage) std::erase_if(copies.placements, goes);
    }
  }
  std::erase_if(scenery.copies, [](const Copies& copies) { return copies.placements.empty(); });
}

}  // namespace crossway::scenery

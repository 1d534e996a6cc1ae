#include <algorithm>
#include <cmath>

#include "scenery/bytes.hpp"
#include "scenery/passes.hpp"
#include "scenery/ribbon.hpp"
#include "scenery/tiles.hpp"

namespace crossway::scenery {
namespace {

/// About a pixel, from where the overview is seen.
constexpr double kOverviewTolerance = 1;

/// Leaves out each point that is near the line from the last one kept to the next.
std::vector<Vec3> main_corners(const std::vector<Vec3>& line) {
  std::vector<Vec3> kept{line.front()};
  for (std::size_t i = 1; i + 1 < line.size(); ++i) {
    const Vec3 way = direction_of(line[i + 1] - kept.back());
    if (length_of(cross(line[i] - kept.back(), way)) > kOverviewTolerance) kept.push_back(line[i]);
  }
  kept.push_back(line.back());
  return kept;
}

/// The edge away from the kerb. It runs on to the middles of the junctions, which are not drawn themselves.
std::vector<Vec3> inner_edge_of(const Site& site, const Link& link) {
  const Track& lane = site.tracks[link.lanes.back()];
  const auto ahead_to = [&](JunctionId junction, double s) {
    return junction ? dot((site.junctions[junction].position - lane.path.at(s)).xy(), lane.path.direction_at(s)) : 0;
  };
  const Path longer = lane.path.slice(std::min(0.0, ahead_to(link.from, 0)),
                                      lane.length() + std::max(0.0, ahead_to(link.to, lane.length())));
  return main_corners(offset_line(longer, -kerb_side(site) * lane.width / 2));
}

}  // namespace

std::string road_overview(const Site& site) {
  std::string bytes;
  for (const LinkId id : site.links.ids()) {
    const Link& link = site.links[id];
    if (link.lanes.empty() || site.tracks[link.lanes.back()].length() == 0) continue;
    double width = kShoulder;
    for (const TrackId lane : link.lanes) width += site.tracks[lane].width;
    const std::vector<Vec3> edge = inner_edge_of(site, link);
    for (std::size_t i = 1; i < edge.size(); ++i) {
      const Vec3 from = edge[i - 1];
      const Vec3 to = edge[i];
      for (const double number : {from.x, from.y, from.z, to.x, to.y, to.z, kerb_side(site) * width})
        append_bytes(bytes, static_cast<float>(number));
      append_bytes(bytes, id.index);
    }
  }
  return bytes;
}

}  // namespace crossway::scenery

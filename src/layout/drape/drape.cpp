// Roads come first, as they are the least free. Buildings then get level plots, and paths follow the ground that is
// left.

#include "layout/drape/drape.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>

#include "layout/drape/bending.hpp"
#include "layout/drape/earthworks.hpp"
#include "layout/drape/landings.hpp"
#include "layout/drape/streets.hpp"
#include "layout/drape/walkways.hpp"
#include "layout/ground/samples.hpp"
#include "scenario/names.hpp"

namespace crossway::layout {
namespace drape {
namespace {

/// Less than paint is thick.
constexpr double kRoadTolerance = 0.003;
/// A lane that ends askew of its street comes to its junction's height over this distance.
constexpr double kRunIn = 15;
/// A pavement further than this from the kerb is a path of its own.
constexpr double kWidestVerge = 3;
/// A path that leaves a road comes to the ground within this distance.
constexpr double kLeaving = 2;
/// On a map, a path in a tunnel or on a bridge keeps with a road that is this near.
constexpr double kAlongside = 6;
constexpr double kPierHeight = 1.5;
/// At least this much of a building shows on its uphill side.
constexpr double kOneStorey = 3;
constexpr double kGreatEarthwork = 15;
constexpr std::size_t kMostRingLinks = 64;

class Draper {
 public:
  Draper(const scenario::Terrain& given, bool from_map, Terrain& terrain, Site& site)
      : given_(&given),
        from_map_(from_map),
        terrain_(&terrain),
        site_(&site),
        streets_(site),
        junctions_(grade(streets_, site, terrain, given.max_grade, from_map)),
        earthworks_(terrain, from_map) {}

  void run() && {
    if (from_map_) {
      bend_land(streets_, *terrain_);
      keep_paths_low();
    } else {
      warn_of_great_earthworks();
    }
    for (const LinkId link : site_->links.ids()) {
      if (site_->links[link].in_roundabout) level_island(link);
    }
    for (const Street& street : streets_.all()) lay_lanes(street);
    lay_junctions();
    std::vector<Pavement*> paths = lay_pavements();
    earthworks_.finish_stage();
    // In a town there would be cliffs between the plots, with paths across them.
    if (!from_map_) {
      for (const Building& building : site_->buildings) level_plot(building);
    }
    earthworks_.finish_stage();
    add_landings(*site_, *terrain_, earthworks_);
    earthworks_.finish_stage();
    paths.reserve(paths.size() + site_->footpaths.size());
    for (Pavement& footpath : site_->footpaths) paths.push_back(&footpath);
    lay_paths(paths);
    earthworks_.finish_stage();
    stand_buildings();
  }

 private:
  void warn_of_great_earthworks() {
    double worst = 0;
    LinkId link;
    for (const Street& street : streets_.all()) {
      for (const Section& section : street.sections) {
        const double above = section.lift - terrain_->height_at(section.centre.xy());
        const bool is_on_ground = section.centre.z >= kTunnelFrom && section.centre.z <= kBridgeFrom;
        if (street.links.empty() || !is_on_ground || std::abs(above) <= std::abs(worst)) continue;
        worst = above;
        link = street.links.front();
      }
    }
    if (std::abs(worst) < kGreatEarthwork) return;
    site_->warnings.push_back(
        std::format("{}: road {} needs {} of {:.0f} m. Move it, or raise the terrain's max_grade_pct from {:g}",
                    scenario::describe_source(given_->source), in_quotes(site_->links[link].name),
                    worst > 0 ? "an embankment" : "a cutting", std::abs(worst), 100 * given_->max_grade));
  }

  void keep_paths_low() {
    for (const Walkway& walkway : site_->walkways) {
      const Vec3 from = site_->waypoints[walkway.from].position;
      const Vec3 to = site_->waypoints[walkway.to].position;
      if (std::min(from.z, to.z) < kBridgeFrom) earthworks_.keep_low(from.xy(), to.xy(), walkway.width);
    }
  }

  void pave(Path& path, double width, const Laid& laid) {
    earthworks_.add_strip(laid, width);
    path = Path(laid.points);
  }

  void lay_lane(const Street& street, Track& lane) {
    const Link& link = site_->links[lane.link];
    const bool runs_back = lane.link != street.links.front();
    std::size_t near = runs_back ? street.sections.size() : 0;
    std::size_t far = runs_back ? 0 : street.sections.size();
    const Vec2 first = lane.path.at(0).xy();
    const Vec2 last = lane.path.at(lane.length()).xy();
    const double at_start = junctions_[link.from] - street.lift_at(first, near);
    const double at_end = junctions_[link.to] - street.lift_at(last, far);
    const double run_in = std::clamp(lane.length(), 1e-3, kRunIn);
    double driven = 0;
    Vec2 before = first;
    pave(lane.path, lane.width, lay_line(lane.path.points(), kRoadTolerance, [&](Vec3 point) {
           driven += distance(before, point.xy());
           before = point.xy();
           return street.lift_at(point.xy(), near) + (at_start * ground::ease(1 - (driven / run_in))) +
                  (at_end * ground::ease(1 - ((lane.length() - driven) / run_in)));
         }));
  }

  void lay_lanes(const Street& street) {
    if (street.links.empty()) return;
    for (const LinkId link : street.links) {
      for (const TrackId lane : site_->links[link].lanes) lay_lane(street, site_->tracks[lane]);
    }
    // For the median, if it has one.
    Laid middle;
    for (const Section& section : street.sections) middle.add(section.centre, section.lift);
    earthworks_.add_strip(middle, std::ranges::min(street.sections, {}, &Section::half_width).half_width);
  }

  /// The island of the roundabout whose lowest link this is.
  void level_island(LinkId first) {
    std::vector<Vec3> ring;
    LinkId link = first;
    for (std::size_t count = 0; count < kMostRingLinks && !site_->links[link].lanes.empty(); ++count) {
      ring.append_range(site_->tracks[site_->links[link].lanes.back()].path.points());
      const std::vector<LinkId>& onward = site_->junctions[site_->links[link].to].outgoing;
      const auto next = std::ranges::find_if(onward, [&](LinkId id) { return site_->links[id].in_roundabout; });
      if (next == onward.end() || *next < first) return;
      link = *next;
      if (link != first) continue;
      earthworks_.add_area(lay_level(ring, junctions_[site_->links[first].from]));
      return;
    }
  }

  void lay_junctions() {
    for (Track& track : site_->tracks) {
      if (track.is_lane()) continue;
      const double lift = junctions_[site_->links[site_->tracks[track.to].link].from];
      pave(track.path, track.width, lay_level(track.path.points(), lift));
    }
    for (const JunctionId id : site_->junctions.ids()) {
      Junction& junction = site_->junctions[id];
      const Laid outline = lay_level(junction.outline, junctions_[id]);
      earthworks_.add_area(outline);
      junction.outline = outline.points;
      junction.position.z += junctions_[id];
      for (Crosswalk& crosswalk : junction.crosswalks) {
        for (Vec3* end : {&crosswalk.from, &crosswalk.to}) end->z += junctions_[id];
      }
    }
  }

  /// Lays those that keep beside roads, and gives the others.
  std::vector<Pavement*> lay_pavements() {
    std::vector<Pavement*> others;
    for (Pavement& pavement : site_->pavements) {
      const double half = pavement.width / 2;
      bool strays = false;
      const Laid laid = lay_line(pavement.path.points(), kRoadTolerance, [&](Vec3 point) {
        const auto hit = streets_.nearest(point);
        strays = strays || !hit || hit->gap > half + kWidestVerge;
        if (!hit || strays) return 0.0;
        double& paved = streets_.section(hit->piece).paved;
        paved = std::max(paved, hit->gap + half);
        return streets_.lift_at(point.xy(), hit->piece);
      });
      if (strays) {
        others.push_back(&pavement);
      } else {
        pave(pavement.path, pavement.width, laid);
      }
    }
    return others;
  }

  /// What a map has in the sea stands on a pier.
  [[nodiscard]] double land_at(Vec2 point) const {
    const double land = terrain_->height_at(point);
    return from_map_ && terrain_->water_level ? std::max(land, *terrain_->water_level + kPierHeight) : land;
  }

  void level_plot(const Building& building) {
    double sum = 0;
    for (const Vec3 corner : building.outline) sum += terrain_->height_at(corner.xy());
    earthworks_.add_area(lay_level(building.outline, sum / static_cast<double>(building.outline.size())));
  }

  /// With the road on its carriageway and pavements, and otherwise with the ground.
  [[nodiscard]] double lift_on_foot(Vec3 point) const {
    const double land = land_at(point.xy());
    const auto hit = streets_.nearest(point);
    if (!hit) return land;
    const bool is_alongside = from_map_ && (point.z < kTunnelFrom || point.z > kOneLevel);
    const double paved = is_alongside ? kAlongside : streets_.section(hit->piece).paved;
    const double away = (hit->gap - paved) / (is_alongside ? kAlongside : kLeaving);
    return std::lerp(streets_.lift_at(point.xy(), hit->piece), land, ground::ease(away));
  }

  void lay_paths(const std::vector<Pavement*>& paths) {
    const Lift lift = [&](Vec3 point) { return lift_on_foot(point); };
    for (Pavement* path : paths) pave(path->path, path->width, lay_line(path->path.points(), kWalkTolerance, lift));
    for (PavedArea& area : site_->paved_areas) {
      Laid outline;
      for (const Vec3 corner : area.outline) outline.add(corner, lift(corner));
      earthworks_.add_area(outline);
      area.outline = outline.points;
    }
    for (Crosswalk& crosswalk : site_->road_crosswalks) {
      for (Vec3* end : {&crosswalk.from, &crosswalk.to}) end->z += lift(*end);
    }
    for (const Walkway& walkway : site_->walkways) {
      if (walkway.crossing) continue;
      const std::array ends{site_->waypoints[walkway.from].position, site_->waypoints[walkway.to].position};
      earthworks_.add_strip(lay_line(ends, kWalkTolerance, lift), walkway.width);
    }
    for (Obstacle& obstacle : site_->obstacles)
      obstacle.ground += lift(at_height(obstacle.box.centre, obstacle.ground));
    lay_walkways(*site_, lift);
  }

  void stand_buildings() {
    for (Building& building : site_->buildings) {
      double lowest = kForever;
      double highest = -kForever;
      for (const Vec3 corner : building.outline) {
        lowest = std::min(lowest, terrain_->height_at(corner.xy()));
        highest = std::max(highest, land_at(corner.xy()));
      }
      if (from_map_) building.height = std::max(building.height, highest - lowest + kOneStorey);
      for (Vec3& corner : building.outline) corner.z += lowest;
    }
  }

  const scenario::Terrain* given_;
  bool from_map_;
  Terrain* terrain_;
  Site* site_;
  Streets streets_;
  Table<JunctionId, double> junctions_;
  Earthworks earthworks_;
};

}  // namespace
}  // namespace drape

void drape_site(const scenario::Terrain& given, bool from_map, Terrain& terrain, Site& site) {
  drape::Draper(given, from_map, terrain, site).run();
}

}  // namespace crossway::layout

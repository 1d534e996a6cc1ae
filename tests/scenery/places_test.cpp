// Whole sites, as layout makes them.

#include <string>

#include "layout/layout.hpp"
#include "scenario/toml.hpp"
#include "scenery/approach.hpp"
#include "scenery/footways.hpp"
#include "scenery/ribbon.hpp"
#include "site/crosswalks.hpp"

namespace crossway::scenery {
namespace {

struct Place {
  explicit Place(const std::string& example, const std::vector<std::string>& overrides = {})
      : site(lay_out(read_scenario(CROSSWAY_SOURCE_DIR "/examples/" + example + ".toml", overrides))),
        scenery(build_scenery(site)) {}

  [[nodiscard]] std::optional<double> top(Material material, Vec2 point) const {
    return top_at(scenery.meshes[material], point);
  }

  /// Where lamps, trees and shrubs stand.
  [[nodiscard]] std::vector<Vec2> feet(std::string_view name = "") const {
    std::vector<Vec2> all;
    for (const Copies& copies : scenery.copies) {
      if (name.empty() ? !copies.gives_shade : copies.name != name) continue;
      for (const Placement& placement : copies.placements) all.push_back(placement.position.xy());
    }
    return all;
  }

  /// From the nearest ground that vehicles or walkers use.
  [[nodiscard]] double clearance(Vec2 point) const {
    double least = kForever;
    const auto measure = [&](const Path& path, double width) {
      least = std::min(least, distance(path.at(path.project(point)).xy(), point) - (width / 2));
    };
    for (const Track& track : site.tracks) {
      if (is_built(track)) measure(track.path, track.width);
    }
    for (const Walkway& walkway : site.walkways) {
      if (!walkway.crossing) measure(path_of(site, walkway), walkway.width);
    }
    for (const auto& [path, width] : landings_of(site)) {
      const Box landing{path.at(path.length() / 2).xy(), path.direction_at(0), path.length() / 2, width / 2};
      if (path.length() > 0) least = std::min(least, -overlap_depth(landing, {.centre = point}));
    }
    return least;
  }

  Site site;
  Scenery scenery;
};

const std::vector<Place>& places() {
  static const std::vector<Place> all{
      Place("crossroads"), Place("four-phase"), Place("roundabout"), Place("campus", {"view.backdrop=true"}),
      Place("crossroads",
            {"driving_side=left", "defaults.road.median_width=5", "junction.centre.position=[2e4, 2e4]"})};
  return all;
}

TEST(Places, NothingStandsWhereVehiclesOrWalkersGo) {
  for (const Place& place : places()) {
    std::vector<Vec2> standing = place.feet();
    EXPECT_GT(standing.size(), 100) << place.site.name;
    for (const Material material : {Material::Metal, Material::Wall}) {
      if (!place.site.obstacles.empty()) continue;  // Walkers go round those.
      for (const Vec3& corner : place.scenery.meshes[material].positions()) {
        if (corner.z < 0) standing.push_back(corner.xy());
      }
    }
    for (const Vec2 foot : standing) ASSERT_GT(place.clearance(foot), 0) << place.site.name << foot.x << " " << foot.y;
  }
}

TEST(Places, NothingGrowsInABuilding) {
  for (const Place& place : places()) {
    for (const Vec2 foot : place.feet()) ASSERT_FALSE(place.top(Material::Roof, foot)) << foot.x << " " << foot.y;
  }
}

TEST(Places, AsphaltAndNothingRaisedLiesUnderEveryLaneAndMovement) {
  for (const Place& place : places()) {
    for (const Track& track : place.site.tracks) {
      for (int i = 0; is_built(track) && i <= 4; ++i) {
        const Vec2 point = beside(track.path, track.length() * i / 4, ((i % 3) - 1) * ((track.width / 2) - 0.45)).xy();
        ASSERT_TRUE(place.top(Material::Asphalt, point)) << track.name << " " << i;
        for (const Material material : {Material::Kerb, Material::Paving, Material::Lawn})
          ASSERT_LT(place.top(material, point).value_or(0), 0.05) << track.name << " " << i;
      }
    }
  }
}

TEST(Places, CornerPavingHasAKerbAtItsEdgeAndNoSeamsWithin) {
  const Place& place = places()[0];
  int kerbs = 0;
  bool was_kerb = false;
  for (int i = 0; i < 300; ++i) {
    const Vec2 point = Vec2{1, 1} * (8 + (0.02 * i));
    const bool is_kerb = place.top(Material::Kerb, point).has_value();
    kerbs += is_kerb && !was_kerb ? 1 : 0;
    was_kerb = is_kerb;
    if (kerbs > 0) {
      EXPECT_TRUE(is_kerb || place.top(Material::Paving, point)) << point.x;
    }
  }
  EXPECT_EQ(kerbs, 1);
}

TEST(Places, KerbSlopesToTheRoadOnlyAtCrosswalks) {
  const Place& place = places()[2];
  for (const Crosswalk* crosswalk : crosswalks_of(place.site)) {
    const Vec2 across = unit((crosswalk->to - crosswalk->from).xy());
    const Vec2 gutter = crosswalk->from.xy() + (across * 0.2);
    EXPECT_NEAR(place.top(Material::Kerb, gutter).value_or(0), 0.075, 0.03);
    EXPECT_FALSE(place.top(Material::Kerb, gutter + (left_of(across) * 3)));
  }
}

TEST(Places, MedianIsPavedOrPlantedByItsWidthAndBreaksAtACrosswalk) {
  EXPECT_FALSE(places()[0].top(Material::Kerb, {100, 0}));
  EXPECT_GT(Place("roundabout", {"defaults.road.median_width=0.7"}).top(Material::Paving, {100, 0}).value_or(0), 0.1);
  const Place wide("roundabout", {"defaults.road.median_width=5"});
  EXPECT_GT(wide.top(Material::Lawn, {100, 0}).value_or(0), 0.1);
  EXPECT_GT(wide.top(Material::Kerb, {100, 2.4}).value_or(0), 0.1);
  EXPECT_TRUE(
      std::ranges::any_of(wide.feet("broadleaf"), [](Vec2 foot) { return foot.x > 50 && std::abs(foot.y) < 1; }));
  for (const Crosswalk* crosswalk : crosswalks_of(wide.site)) {
    const Vec2 middle = mix(crosswalk->from, crosswalk->to, 0.5).xy();
    EXPECT_TRUE(wide.top(Material::Asphalt, middle) && !wide.top(Material::Lawn, middle));
  }
}

TEST(Places, RoundaboutHasAPlantedIslandWithinALowApron) {
  const Place& place = places()[2];
  EXPECT_GT(place.top(Material::Lawn, {9, 9}).value_or(0), 0.1);
  EXPECT_LT(place.top(Material::Kerb, {15, 0}).value_or(1), 0.02);
  EXPECT_TRUE(std::ranges::any_of(place.feet("broadleaf"), [](Vec2 foot) { return norm(foot) < 1; }));
}

TEST(Places, DriverAtTheLineSeesEachLookOfHeadAhead) {
  for (const std::size_t index : {0, 1, 4}) {
    const std::vector<SignalHead>& heads = places()[index].scenery.heads;
    for (const SignalHead& head : heads) {
      if (head.bar_width == 0 || !head.counts_down || head.symbol == Symbol::Bicycle) continue;
      EXPECT_TRUE(std::ranges::any_of(heads,
                                      [&](const SignalHead& other) {
                                        const Vec3 sight = direction_of(other.position - head.bar);
                                        return other.group == head.group && other.facing == head.facing &&
                                               dot(sight.xy(), -head.facing) > 0.85;
                                      }))
          << index << " " << head.group;
    }
  }
}

TEST(Places, TreesKeepAwayFromSignals) {
  for (const Place& place : places()) {
    for (const Vec2 foot : place.feet("broadleaf")) {
      for (const SignalHead& head : place.scenery.heads) {
        const Vec2 offset = foot - head.position.xy();
        const double ahead = dot(offset, head.facing);
        ASSERT_FALSE(ahead > 0 && ahead < 40 && std::abs(cross(offset, head.facing)) < 2.2) << place.site.name;
      }
    }
  }
}

TEST(Places, DressingSwitchesLampsTreesAndBackdrop) {
  const auto near_the_road = [](Vec2 foot) { return std::abs(foot.y) < 11.5 && std::abs(foot.x) < 200; };
  const Place& dressed = places()[0];
  EXPECT_EQ(dressed.scenery.lamps.size(), dressed.feet("street lamp").size());
  EXPECT_GT(dressed.scenery.lamps.size(), 40);
  EXPECT_GT(std::ranges::count_if(dressed.feet("broadleaf"), near_the_road), 20);
  EXPECT_GT(area_of(dressed.scenery.meshes[Material::Roof]), 2000);

  const Place bare("crossroads", {"view.backdrop=false", "view.street_trees=false", "view.street_lamps=false"});
  EXPECT_TRUE(bare.scenery.lamps.empty());
  EXPECT_EQ(std::ranges::count_if(bare.feet("broadleaf"), near_the_road), 0);
  EXPECT_TRUE(bare.scenery.meshes[Material::Wall].indices().empty());
}

}  // namespace
}  // namespace crossway::scenery

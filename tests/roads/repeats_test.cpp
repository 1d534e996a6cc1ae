#include <gtest/gtest.h>

#include <set>

#include "layout/clearance/sweep.hpp"
#include "layout/consume.hpp"
#include "layout/layout.hpp"
#include "roads/networks.hpp"

namespace crossway {
namespace {

constexpr std::array<Vec3, 4> kPlaces{{{0, 0, 0}, {1000.37, -20.11, 0}, {-7313.3, 9100.7, 55.3}, {0.1, 700.003, -2}}};

/// Adds a skewed crossroads with cars and buses. All its names start with `prefix`.
void add_crossroads(Scenario& scenario, const std::string& prefix, Vec3 place, double corner_radius = 9) {
  Scenario one = star({3, 81, 177, 263}, 2);
  for (scenario::Junction& junction : one.junctions) {
    junction.id = prefix + junction.id;
    junction.position = junction.position + place;
    junction.corner_radius = corner_radius;
  }
  for (scenario::Road& road : one.roads) {
    for (std::string* name : {&road.id, &road.from, &road.to}) name->insert(0, prefix);
    scenario.flows.push_back({.id = road.id,
                              .periods = {{.per_second = 0.1}},
                              .types = {{.type = "car"}, {.type = "bus"}},
                              .routes = {{.form = scenario::RouteShare::Form::Turning, .roads = {road.id}}}});
  }
  scenario.junctions.append_range(one.junctions);
  scenario.roads.append_range(one.roads);
  scenario.vehicle_types = {{.name = "car"}, {.name = "bus", .length = 12, .width = 2.5}};
}

Scenario four_alike() {
  Scenario scenario;
  for (std::size_t i = 0; i < kPlaces.size(); ++i) add_crossroads(scenario, std::to_string(i), kPlaces.at(i));
  return scenario;
}

/// Every figure of the zones on the tracks of one crossroads.
std::vector<double> zone_figures(const Site& site, char prefix) {
  std::vector<double> figures;
  for (const auto& passages : site.clearance.passages) {
    for (const TrackId id : site.tracks.ids()) {
      const std::string& name = site.tracks[id].name;
      if (name.at(name.find_first_not_of("->")) != prefix) continue;
      const Passage& passage = passages[id];
      figures.append_range(std::array{passage.slack, passage.settled_at, passage.waiting_point});
      for (const Zone& zone : passage.zones) {
        figures.append_range(std::array{zone.start, zone.end, zone.other_start, zone.other_end, zone.lead});
        figures.push_back(site.tracks[zone.other].length());
      }
    }
  }
  return figures;
}

/// A site of one crossroads has nothing to share.
void expect_as_if_alone(const Site& site, char prefix, Vec3 place, double corner_radius = 9) {
  Scenario alone;
  add_crossroads(alone, {prefix}, place, corner_radius);
  const std::vector<double> wanted = zone_figures(lay_out(alone), prefix);
  const std::vector<double> found = zone_figures(site, prefix);
  ASSERT_GT(wanted.size(), 3000U);
  ASSERT_EQ(found.size(), wanted.size());
  for (std::size_t i = 0; i < wanted.size(); ++i) ASSERT_NEAR(found[i], wanted[i], 1e-4) << prefix << ", figure " << i;
}

std::size_t lists_of_pieces(const Scenario& scenario) {
  Site site = lay_out(scenario);
  std::set<std::shared_ptr<const std::vector<layout::Piece>>> lists;
  for (const layout::Sweep& sweep : layout::sweep_passages(site)) lists.insert(sweep.pieces);
  return lists.size();
}

TEST(RepeatedJunctions, HaveTheZonesThatEachHasAlone) {
  const Site site = lay_out(four_alike());
  for (std::size_t i = 0; i < kPlaces.size(); ++i) expect_as_if_alone(site, static_cast<char>('0' + i), kPlaces.at(i));
}

TEST(RepeatedJunctions, HoldOneCopyOfTheirPieces) {
  Scenario one;
  add_crossroads(one, "0", {});
  EXPECT_EQ(lists_of_pieces(four_alike()), lists_of_pieces(one));
}

TEST(RepeatedJunctions, OneThatDiffersByACentimetreIsBakedByItself) {
  Scenario scenario = four_alike();
  const std::size_t shared = lists_of_pieces(scenario);
  add_crossroads(scenario, "4", {3000, 0, 0}, 9.01);
  EXPECT_EQ(lists_of_pieces(scenario), 2 * shared);
  expect_as_if_alone(lay_out(scenario), '4', {3000, 0, 0}, 9.01);
}

TEST(RepeatedJunctions, TheBitsDependNeitherOnThreadsNorOnKeepingTheScenario) {
  Scenario scenario = four_alike();
  scenario.run.threads = 1;
  const Site site = lay_out(scenario);
  scenario.run.threads = 3;
  const Site other = consume(scenario);
  for (const char prefix : {'0', '1', '2', '3'}) EXPECT_EQ(zone_figures(other, prefix), zone_figures(site, prefix));
}

}  // namespace
}  // namespace crossway

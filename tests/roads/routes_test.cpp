#include <gtest/gtest.h>

#include "core/random.hpp"
#include "layout/demand/quickest_routes.hpp"
#include "roads/networks.hpp"
#include "site/routing.hpp"

namespace crossway {
namespace {

using layout::Ends;

constexpr int kSide = 9;

/// An even grid is full of ties. An uneven one has many speeds, one-way roads, bus roads and ends that lead nowhere.
Site street_grid(bool is_even) {
  Scenario scenario;
  Random random(7);
  const auto name = [](int x, int y) { return std::to_string(x) + "/" + std::to_string(y); };
  const auto join = [&](const std::string& from, const std::string& to) {
    scenario::Road& road = scenario.roads.emplace_back(two_way(from + "to" + to, from, to, 1));
    if (is_even) return;
    road.speed_limit = random.uniform() < 0.05 ? 0.3 : random.between(5, 30);
    if (random.uniform() < 0.2) road.back_lanes.clear();
    if (random.uniform() < 0.15) road.lanes.front().allowed = {Permissions::bit(VehicleClass::Bus)};
  };
  for (int x = 0; x < kSide; ++x) {
    for (int y = 0; y < kSide; ++y) {
      scenario.junctions.push_back({.id = name(x, y), .position = {.x = 128.0 * x, .y = 128.0 * y}});
      if (x > 0) join(name(x - 1, y), name(x, y));
      if (y > 0 && x > 0) join(name(x, y - 1), name(x, y));
    }
  }
  return build(scenario);
}

void expect_quickest(const Site& site, const std::vector<Ends>& trips, VehicleClass vehicle_class, int threads) {
  const auto routes = layout::quickest_routes(layout::LinkGraph(site, vehicle_class), trips, Workers(threads));
  const auto usable = [&](TrackId movement) { return permits(site, movement, vehicle_class); };
  ASSERT_EQ(routes.size(), trips.size());
  for (std::size_t i = 0; i < trips.size(); ++i) {
    ASSERT_TRUE(routes[i] == quickest_route(site, trips[i].from, trips[i].to, usable))
        << site.links[trips[i].from].name << " to " << site.links[trips[i].to].name;
  }
  EXPECT_TRUE(std::ranges::any_of(routes, [](const auto& route) { return route.empty(); }));
  EXPECT_TRUE(std::ranges::any_of(routes, [](const auto& route) { return route.size() > kSide; }));
}

std::vector<Ends> from_every_link(const Site& site, int each, std::uint64_t seed) {
  std::vector<Ends> trips;
  Random random(seed);
  for (const LinkId from : site.links.ids()) {
    for (int i = 0; i < each; ++i) trips.push_back({.from = from, .to = LinkId(random.bits() % site.links.size())});
  }
  return trips;
}

TEST(QuickestRoutes, ManyFromEachLinkAreThoseOfSingleSearches) {
  for (const bool is_even : {true, false}) {
    const Site site = street_grid(is_even);
    expect_quickest(site, from_every_link(site, 40, 1), VehicleClass::Car, 1);
    expect_quickest(site, from_every_link(site, 8, 2), VehicleClass::Bus, 2);
  }
}

TEST(QuickestRoutes, SoAreFewFromEachWhichLandmarksSteer) {
  for (const bool is_even : {true, false}) {
    const Site site = street_grid(is_even);
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
      expect_quickest(site, from_every_link(site, 3, seed), seed < 7 ? VehicleClass::Car : VehicleClass::Bus, 2);
    }
  }
}

TEST(QuickestRoutes, ASearchLeavesNothingBehindForTheNextSite) {
  const auto anywhere = [](TrackId) { return true; };
  const Site small = build(crossroads());
  const Site large = street_grid(true);
  const LinkId from = track(small, "A_0").link;
  const LinkId to = track(small, "-C_0").link;
  EXPECT_TRUE(quickest_route(small, from, to, anywhere) == (std::vector{from, to}));
  EXPECT_EQ(quickest_route(large, track(large, "0/0to1/0_0").link, track(large, "7/8to8/8_0").link, anywhere).size(),
            16U);
  EXPECT_TRUE(quickest_route(small, from, to, [](TrackId) { return false; }).empty());
  EXPECT_TRUE(quickest_route(small, from, to, anywhere) == (std::vector{from, to}));
}

}  // namespace
}  // namespace crossway

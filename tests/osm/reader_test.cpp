#include <gtest/gtest.h>

#include "osm/maps.hpp"

namespace crossway::osm::test {
namespace {

TEST(MapReader, CutsAWayAtTheBounds) {
  Sketch sketch;
  sketch.bounds({-50, -50}, {50, 50});
  sketch.node(1, 0, 0);
  sketch.node(2, 100, 0);
  sketch.way(10, {1, 2}, {{"highway", "primary"}});
  const Map map = sketch.map();
  ASSERT_EQ(map.way(10)->runs.size(), 1U);
  const Node& end = map.nodes[map.way(10)->runs[0].back()];
  EXPECT_TRUE(end.is_made && end.is_edge);
  EXPECT_EQ(end.id, 2);
  EXPECT_NEAR(end.at.x, 50, 0.02);
}

}  // namespace
}  // namespace crossway::osm::test

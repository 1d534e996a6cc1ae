#include "import/street_files.hpp"
#include "support/drive.hpp"

namespace crossway::testing {
namespace {

class SumoStreet : public StreetFiles {
 protected:
  /// Ten people cross between cars that pass both ways.
  void expect_everyone_to_cross() {
    options = R"(<step-length value="0.5"/>)";
    Drive drive(load(R"(<flow id="east" from="WC" to="CE" end="120" period="9"/>
      <flow id="west" from="EC" to="CW" end="120" period="11"/>
      <personFlow id="over" end="100" number="10" departPos="80"><walk from="WC" to="CW" arrivalPos="20"/></personFlow>)"));
    drive.run_to(400);
    EXPECT_TRUE(drive.ended_well());
    EXPECT_EQ(drive.world.walker_totals().arrived, 10U);
    EXPECT_EQ(drive.world.walker_totals().crossings, 10U);
    longest_wait = drive.world.walker_totals().longest_wait;
  }

  double longest_wait = 0;
};

TEST_F(SumoStreet, PeopleWaitForTheGreenOfTheirCrossing) {
  expect_everyone_to_cross();
  // It is red for 40 s of each 50, and someone comes every 10 s.
  EXPECT_GT(longest_wait, 25);
  EXPECT_LT(longest_wait, 42);
}

TEST_F(SumoStreet, PeopleCrossWhereThereIsNoCrossing) {
  drop_crossings_and_walking_areas();
  expect_everyone_to_cross();
}

TEST_F(SumoStreet, PeopleKeepOffTheLanesWhereThereIsNoSidewalk) {
  drop_sidewalks();
  expect_everyone_to_cross();
}

TEST_F(SumoStreet, AWalkTakesItsLengthOverItsSpeedAndItsStops) {
  Drive drive(load(R"(<person id="p" depart="10"><walk edges="WC" speed="1.5" arrivalPos="60"/><stop duration="20"/>
    <walk edges="WC" speed="1.5" arrivalPos="15"/><stop duration="5"/></person>)"));
  drive.run_to(400);
  EXPECT_EQ(drive.world.walker_totals().arrived, 1U);
  EXPECT_NEAR(drive.world.time(), 10 + 40 + 20 + 30 + 5, 3);
}

}  // namespace
}  // namespace crossway::testing

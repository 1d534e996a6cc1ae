// What the sweep of random sites found, shrunk to the parts that it takes.

#include <gtest/gtest.h>

#include "streets/ordeal.hpp"
#include "support/scenes.hpp"

namespace crossway::testing {
namespace {

std::string fault_of(std::uint64_t seed, std::string_view parts) {
  return first_fault(
      with_only(random_site(seed), parts | std::views::split(' ') | std::ranges::to<std::vector<std::string>>()));
}

TEST(Sweep, ABusWhoseStopIsBeforeABayGetsThrough) {
  EXPECT_EQ(fault_of(900, "line-R1"), "");
  EXPECT_EQ(fault_of(304, "line-R3 local-R11"), "");
}

TEST(Sweep, APlanTakesOverWhileATurnIsHeldOpen) {
  EXPECT_EQ(fault_of(67, "people turns-R3 turns-R6 zebra-R2 zebra-R3 J0"), "");
}

TEST(Sweep, AFullRingEmpties) { EXPECT_EQ(fault_of(276, "trips-R1 trips-R2 turns-R4 turns-R5 turns-R6 J0"), ""); }

TEST(Sweep, ThreeThatStopHalfWayDoNotLockAJunction) {
  EXPECT_EQ(fault_of(712, "turns-R1 trips-R2 turns-R2 turns-R3 turns-R4 trips-R5 trips-R6 turns-R6"), "");
}

TEST(Sweep, ALockThroughALaneChangeIsUndone) {
  EXPECT_EQ(fault_of(118,
                     "turns-R1 trips-R2 turns-R2 trips-R3 trips-R5 trips-R6 line-R6 turns-R7 trips-R8 turns-R8 "
                     "local-R0 J0 J2"),
            "");
}

TEST(Sweep, ALockThroughRoundaboutsIsUndone) {
  EXPECT_EQ(fault_of(530, "line-R8 turns-R10 turns-R13 trips-R14 turns-R14 trips-R15 J1 J3"), "");
}

TEST(Sweep, ALockThroughAZebraIsUndone) {
  EXPECT_EQ(fault_of(745,
                     "people turns-R2 line-R2 turns-R3 line-R3 turns-R7 trips-R11 turns-R13 local-R12 zebra-R3 "
                     "zebra-R5 zebra-R6 zebra-R9 zebra-R10 J4 J5"),
            "");
}

TEST(Sweep, ALockThroughACrowdedCornerIsUndone) {
  EXPECT_EQ(fault_of(875,
                     "people turns-R3 trips-R4 turns-R11 trips-R12 turns-R12 turns-R14 trips-R15 turns-R15 local-R1 "
                     "local-R5 local-R13 zebra-R1 J1 J2 J3 J4"),
            "");
}

TEST(Detectors, HaveNothingToSeeOnASiteWithOnlyWalkers) {
  Drive drive(written(R"(
defaults.road.pavement_width = 2
junction = [{ id = "centre", arms = ["north", "east", "west"], arm_length = 40, crosswalk_width = 3 }]
signal = [{ junction = "centre", max_green = "auto" }]
spawner = [{ count = 12 }]
)"));
  drive.run_to(120);
  EXPECT_GT(drive.world.walker_totals().crossings, 0U);
}

TEST(BusStop, BeforeABayIsOnTheLaneThatRunsThrough) {
  const auto site = site_of(written(R"(
junction = [{ id = "centre", arms = ["north", "east", "south", { id = "west", lanes = [{ bay_length = 30 }, {}] }] }]
bus_stop = [{ id = "early", road = "west", position = 30 }, { id = "late", road = "west", position = -10 }]
)"));
  EXPECT_EQ(site->tracks[site->bus_stops[0].lane].index, 1);
  EXPECT_EQ(site->tracks[site->bus_stops[1].lane].index, 0);
}

}  // namespace
}  // namespace crossway::testing

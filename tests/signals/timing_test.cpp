#include "layout/signals/formulas.hpp"
#include "signals/bench.hpp"

namespace crossway::testing {
namespace {

std::string flow(const std::string& from, const std::string& to, int per_hour) {
  return std::format("[[flow]]\nid = '{0}_{1}'\nfrom = '{0}'\nto = '{1}'\nper_hour = {2}\n", from, to, per_hour);
}

double cycle_length(const Site& site) {
  double length = 0;
  for (const Stage& stage : site.signals[SignalId(0)].stages) length += stage.min_duration;
  return length;
}

TEST(Formulas, GiveTheHandbooksWorkedFigures) {
  constexpr double kSpeed = 35 * 0.44704;
  EXPECT_NEAR(layout::ite_yellow(kSpeed), 3.57, 0.01);
  EXPECT_NEAR(layout::ite_all_red(kSpeed, 60 * 0.3048), 1.56, 0.005);
  EXPECT_GT(layout::ite_yellow(kSpeed, -0.05), 4);
  EXPECT_DOUBLE_EQ(layout::webster_cycle(16, (500.0 + 300) / 1600), 58);
}

Site two_streams(int major, int minor, const std::string& keys, const Overrides& overrides = {}) {
  Overrides all{"defaults.road.lanes=1", "defaults.road.saturation_flow=1600"};
  all.append_range(overrides);
  return timed(four_arms(
      "[[signal]]\njunction = 'centre'\n" + keys + flow("south", "north", major) + flow("west", "east", minor), all));
}

TEST(DefaultPlan, HasWebstersCycleAndSplits) {
  const Site site = two_streams(500, 300, "yellow = 4\nall_red = 4\n");
  EXPECT_NEAR(cycle_length(site), 58, 1e-6);
  EXPECT_EQ(cycle_of(site, "NBT"), "G26.3 y4 r27.7");
  EXPECT_EQ(cycle_of(site, "NBT"),
            cycle_of(two_streams(500, 300, "yellow = 4\nall_red = 4\n", {"run.demand_scale=2"}), "NBT"));
}

TEST(DefaultPlan, KeepsItsCycleWithinBounds) {
  EXPECT_NEAR(cycle_length(two_streams(20, 10, "")), 40, 1e-6);
  EXPECT_NEAR(cycle_length(two_streams(1500, 900, "")), 120, 1e-6);
  EXPECT_NEAR(cycle_length(two_streams(500, 300, "cycle = 75\n")), 75, 1e-6);
  EXPECT_TRUE(cycle_of(two_streams(1200, 1, ""), "EBT").contains("G10 "));
  EXPECT_TRUE(refused([] { two_streams(500, 300, "cycle = 20\n"); }, {"do not fit a cycle of 20 s"}));
}

TEST(DefaultPlan, HasTheIteYellowAndAllRed) {
  const Site site = two_streams(500, 300, "", {"defaults.road.speed_limit_kmh=56.33"});
  const double width = site.tracks[layout::movements_named(site, centre_of(site), "NBT", {}).front()].length();
  const std::vector<Stage>& stages = site.signals[SignalId(0)].stages;
  EXPECT_DOUBLE_EQ(stages.at(1).min_duration, 3.6);
  EXPECT_NEAR(stages.at(2).min_duration, ((width + 6.1) / 15.65) + 0.05, 0.05);
}

TEST(DefaultPlan, LeavesTimeToCross) {
  const Site site = timed(signalled(flow("south", "north", 900), flow("west", "east", 20), kPeople));
  EXPECT_TRUE(cycle_of(site, "EBT").contains("G16 ")) << cycle_of(site, "EBT");
  EXPECT_GT(site.signals[SignalId(0)].timings[0].phases[0].min_green / cycle_length(site), 900 / (1900 * 0.86));
  EXPECT_EQ(site.warnings, Warnings{});
}

TEST(DefaultPlan, ProtectsABusyTurnThatHasABay) {
  const std::string demand =
      flow("south", "west", 150) + flow("north", "south", 500) + flow("west", "north", 40) + flow("east", "west", 300);
  const Site site = timed(signalled(demand));
  EXPECT_TRUE(cycle_of(site, "NBL").starts_with('G'));
  EXPECT_FALSE(cycle_of(site, "NBL").contains('g'));
  EXPECT_FALSE(cycle_of(site, "EBL").contains('G'));
  EXPECT_FALSE(cycle_of(timed(four_arms("control = 'signal'\n" + demand)), "NBL").contains('G'));
  EXPECT_TRUE(cycle_of(timed(signalled("waiting_area = 2\n", demand)), "NBL").starts_with('a'));
}

TEST(DefaultPlan, CountsTrafficThatFollowsTurningShares) {
  const auto with = [](const std::string& demand) {
    return cycle_of(timed(signalled(demand, flow("west", "east", 400))), "NBT");
  };
  EXPECT_EQ(with("[[flow]]\nid = 'in'\nfrom = 'south'\nper_hour = 900\n[[turning]]\nroad = 'south'\nstraight = 1\n"),
            with(flow("south", "north", 900)));
}

}  // namespace
}  // namespace crossway::testing

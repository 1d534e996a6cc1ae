#include "support/random_traffic.hpp"
#include "support/scenes.hpp"
#include "support/seeds.hpp"

namespace crossway::testing {
namespace {

void expect_sound_crossroads(const std::vector<std::string>& overrides, double seconds) {
  Drive drive(example("crossroads", overrides));
  drive.run_to(seconds);
  EXPECT_TRUE(drive.is_sound()) << overrides.front();
  EXPECT_GT(drive.audit.stop_lines_crossed(), 1200 * seconds / 3600) << overrides.front();
  const Totals& totals = drive.world.totals();
  EXPECT_LE(totals.off_route, totals.arrived / 50) << overrides.front();
}

TEST(Crossroads, IsSoundAtAnyStep) {
  for (const double step : {0.02, 0.1, 1.0}) expect_sound_crossroads({step_of(step)}, 1800);
}

TEST(Crossroads, IsSoundAtThreeTimesItsDemand) {
  for (const double step : {0.1, 1.0}) expect_sound_crossroads({step_of(step), "run.demand_scale=3"}, 1800);
}

TEST(Crossroads, IsSoundWhereTrafficKeepsLeft) { expect_sound_crossroads({"driving_side=left"}, 1800); }

constexpr int kRandomRuns = 30;

TEST(RandomTraffic, NeverOverlapsJumpsOrRunsARedLight) {
  for_seeds(kRandomRuns, [](std::uint64_t seed) {
    Drive drive(random_traffic(seed));
    drive.run_to(kRandomDemandSeconds);
    if (!drive.is_sound()) RC_FAIL(drive.is_sound().message());
  });
}

TEST(RandomTraffic, AllFinishesAndNobodyIsRemoved) {
  for_seeds(kRandomRuns, [](std::uint64_t seed) {
    Drive drive(random_traffic(seed));
    const Totals& totals = drive.world.totals();
    // Without the audit, which takes most of the time.
    while (!drive.world.finished() && drive.world.time() < 4 * 3600) {
      drive.world.step();
      RC_ASSERT(totals.requested == totals.waiting_to_enter + totals.running + totals.arrived + totals.removed);
    }
    if (!drive.ended_well()) RC_FAIL(drive.ended_well().message());
  });
}

TEST(Crossroads, FlowsFreelyAtItsOwnDemand) {
  Drive drive(example("crossroads", {step_of(0.5)}));
  drive.run_to(1800);
  const Totals& totals = drive.world.totals();
  EXPECT_EQ(totals.off_route, 0U);
  // 400 m take 29 s, and the lights add about 13 s at this flow.
  EXPECT_LT(totals.trip_seconds / static_cast<double>(totals.arrived), 50);
}

bool reports(const Drive& drive, std::string_view fault) {
  return std::ranges::any_of(drive.audit.faults(), [&](const std::string& line) { return line.contains(fault); });
}

TEST(Audit, CatchesAnOverlap) {
  const Scenario scenario = written(alike() + straight(200, "2") + vehicle("a", "main") + "depart_lane = 0\n" +
                                    vehicle("b", "main") + "depart_lane = 1\n");
  const auto site = site_of(scenario);
  Drive drive(site, scenario.run);
  drive.run_to(2);
  ASSERT_TRUE(drive.is_sound());
  for (VehicleType& type : site->types) type.width = 3.6;
  drive.run_to(3);
  EXPECT_TRUE(reports(drive, "overlap"));
}

TEST(Audit, CatchesARedRunner) {
  const Scenario scenario = written(lights(60) + vehicle("a", "west", "east"));
  const auto site = site_of(scenario);
  Drive drive(site, scenario.run);
  // The light turns red when it is too late to stop.
  drive.run_to(30, [&] {
    if (drive.bodies().empty() || drive.before_line("west_0", Audit::bumper_of(drive.world, drive.bodies()[0])) > 6)
      return;
    std::ranges::fill(site->signals[SignalId(0)].stages[0].aspects, Aspect::Red);
  });
  EXPECT_TRUE(reports(drive, "runs the red light"));
}

}  // namespace
}  // namespace crossway::testing

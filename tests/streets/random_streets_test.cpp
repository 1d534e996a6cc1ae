#include "streets/random_streets.hpp"

#include "support/scenes.hpp"
#include "support/seeds.hpp"

namespace crossway::testing {
namespace {

TEST(RandomStreets, VehiclesRidersAndWalkersNeverTouch) {
  std::uint64_t crossings = 0;
  for_seeds(16, [&](std::uint64_t seed) {
    Scenario scenario = random_streets(seed);
    scenario.run.step = std::max(scenario.run.step, 0.25);
    Drive drive(scenario);
    drive.run_to(kRandomDemandSeconds);
    crossings += drive.world.walker_totals().crossings;
    if (!drive.is_sound()) RC_FAIL(drive.is_sound().message());
  });
  EXPECT_GT(crossings, 1000);
}

}  // namespace
}  // namespace crossway::testing

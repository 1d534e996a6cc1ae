#include "intruders/street.hpp"
#include "streets/random_streets.hpp"

namespace crossway::testing {
namespace {

constexpr std::uint64_t kSeeds = 6;

Scenario streets_of(std::uint64_t seed) {
  Scenario scenario = random_streets(seed);
  scenario.run.step = std::max(scenario.run.step, 0.5);
  return scenario;
}

Vec2 somewhere_on(const Site& site, Random& random) {
  const Path& path = site.tracks[TrackId(static_cast<std::uint32_t>(random.bits() % site.tracks.size()))].path;
  return path.at(random.between(0, path.length())).xy() + Vec2{random.between(-2, 2), random.between(-2, 2)};
}

TEST(OnRandomStreets, NobodyTouchesACarThatStandsAnywhereAtAnyAngle) {
  int near = 0;
  for (std::uint64_t seed = 1; seed <= kSeeds; ++seed) {
    Scenario scenario = streets_of(seed);
    Random random(seed, 3);
    const Vec2 place = somewhere_on(*site_of(scenario), random);
    scenario.physical = written(parked(place, random.between(0, 360))).physical;
    Street street(scenario);
    street.go_to(150);
    EXPECT_TRUE(street.kept_clear()) << "seed " << seed;
    near += street.least_gap < 5 ? 1 : 0;
  }
  EXPECT_GT(near, kSeeds / 2);
}

TEST(OnRandomStreets, EveryoneArrivesOnceCarsThatStoodInTheLanesHaveLeft) {
  for (std::uint64_t seed = 1; seed <= kSeeds; ++seed) {
    Street street(streets_of(seed));
    Random random(seed, 4);
    const auto order_all = [&](TakeWheel::Order order) {
      for (const std::uint32_t driver : {1U, 2U, 3U}) {
        const TakeWheel wheel{.driver = driver, .order = order, .near = somewhere_on(street.world.site(), random)};
        street.world.submit({.tick = street.world.tick(), .action = wheel});
      }
    };
    for (const double time : {40.0, 80.0}) {
      street.go_to(time);
      order_all(TakeWheel::Order::NewCar);
    }
    street.go_to(120);
    order_all(TakeWheel::Order::Leave);
    street.world.submit({.tick = street.world.tick(), .action = SetDemandScale{0}});
    while (!street.have_all_arrived() && street.world.time() < 1200) street.go_to(street.world.time() + 10);
    EXPECT_TRUE(street.have_all_arrived()) << "seed " << seed;
    EXPECT_TRUE(street.kept_clear()) << "seed " << seed;
  }
}

}  // namespace
}  // namespace crossway::testing

// Walkers and rigid-body cars on streets that layout has made.

#include <gtest/gtest.h>

#include <map>

#include "core/random.hpp"
#include "crowd/intrusion.hpp"
#include "crowd/people.hpp"
#include "support/drive.hpp"
#include "world/inspect/agents.hpp"
#include "world/state.hpp"

namespace crossway::testing {
namespace {

using DrivenCars = AtEachStep;
INSTANTIATE_TEST_SUITE_P(Steps, DrivenCars, each_step());

/// A player on a road with a zebra at x = 100, and traffic in the other direction.
class Zebra {
 public:
  explicit Zebra(double step) : world(make_site(), {.step = step}) {
    run_to(30);
    order({.near = {50, -2}});
  }

  World world;
  Frame frame;
  double nearest = kForever;

  void order(const TakeWheel& wheel) {
    world.submit({.tick = world.tick(), .action = wheel, .substep = world.substeps_done()});
    substep();
  }
  void run_to(double limit) {
    while (world.time() < limit - 1e-6) substep();
  }
  /// Drives east, and stops with its middle at `x`.
  void park_at(double x, double limit) {
    while (world.time() < limit - 1e-6) {
      const CarPose& car = frame.guests.at(0).pose;
      const double left = x - car.position.x;
      const bool goes = left > 0.3 && car.speed < std::min(12.0, std::sqrt(3 * left));
      order({.order = TakeWheel::Order::Steer, .controls = {.throttle = goes ? 0.5 : 0, .brake = goes ? 0 : 0.6}});
    }
  }
  [[nodiscard]] std::ptrdiff_t waiting_for_a_car() const {
    return std::ranges::count_if(frame.walkers, [&](const Figure& walker) {
      const std::optional<Waiting> wait = inspect_walker(world, walker.serial)->wait;
      return wait && wait->reason == WaitReason::RigidCar;
    });
  }

 private:
  static std::shared_ptr<Site> make_site() {
    return site_of(written(R"(
      [[road]]
      id = "main"
      from = [0, 0]
      to = [200, 0]
      pavement_width = 2
      [[crosswalk]]
      id = "z"
      road = "main"
      position = 100
      [[flow]]
      from = "-main"
      per_hour = 360
      [[surge]]
      id = "class"
      from = [85, -4.5]
      to = [115, 4.5]
      at = 0
      count = 20
      duration = 120
    )"));
  }

  void substep() {
    world.substep();
    world.capture(frame);
    for (const GuestPose& guest : frame.guests) {
      const Box box = world.state().physics.box_of(guest.pose.car);
      for (const Figure& walker : frame.walkers) nearest = std::min(nearest, gap_between(box, walker.centre.xy()));
    }
  }
};

TEST_P(DrivenCars, APlayerWhoParksOnAZebraHoldsPeopleOnTheKerbAndTheInspectorSaysSo) {
  Zebra zebra(GetParam());
  zebra.park_at(100, 150);
  ASSERT_NEAR(zebra.frame.guests.at(0).pose.position.x, 100, 0.4);
  EXPECT_TRUE(zebra.world.state().traffic.crossing_uses[CrossingId(0)].crossers.empty());
  EXPECT_GT(zebra.frame.walkers.size(), 8U);
  EXPECT_EQ(zebra.waiting_for_a_car(), zebra.frame.walkers.size());

  World copy(zebra.world.shared_site(), zebra.world.settings());
  copy.restore(zebra.world.save(), "saved");
  const std::uint64_t passed = zebra.world.totals().arrived;
  zebra.run_to(240);
  EXPECT_GT(zebra.world.totals().arrived, passed + 4);
  while (copy.tick() < zebra.world.tick()) copy.step();
  EXPECT_EQ(copy.state_hash(), zebra.world.state_hash());

  zebra.park_at(140, 340);
  EXPECT_EQ(zebra.world.walker_totals().arrived, 20U);
  EXPECT_GT(zebra.nearest, 0.05);
}

TEST_P(DrivenCars, WhereverOneStandsAtTheCrossroadsNobodyHoldsTheRoadOrIsStuck) {
  Yard yard{*site_of(example("crossroads", {"defaults.road.lanes=1", "junction.centre.arm_length=40"}))};
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    Intrusion run(yard, GetParam(), seed);
    Random random(seed);
    run.drive_to(20);
    const Vec2 corner{random.between(3, 10), random.between(3, 10)};
    run.intruders = {car_at(corner, {random.between(-1, 1), random.between(-1, 1)})};
    std::map<std::uint32_t, double> on_road;
    run.drive_to(200, [&] {
      for (const crowd::Walker& walker : run.crowd.people().walkers) {
        double& seconds = on_road[walker.serial];
        seconds = walker.progress == crowd::Progress::OnRoad ? seconds + GetParam() : 0;
        ASSERT_LT(seconds, 25) << seed;
      }
    });
    EXPECT_LT(run.totals().longest_wait, 90) << seed;
    run.intruders.clear();
    const std::uint64_t crossings = run.totals().crossings;
    run.drive_to(340);
    EXPECT_GT(run.totals().crossings, crossings + 20) << seed;
    EXPECT_EQ(run.fault, "") << seed;
  }
}

}  // namespace
}  // namespace crossway::testing

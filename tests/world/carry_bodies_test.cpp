#include "support/scenes.hpp"
#include "world/edited.hpp"

namespace crossway::testing {
namespace {

TEST(Carry, ACarGoesOnUnlessItsCourseOrItsGroundChanges) {
  Edited run(example("offroad"));
  const Vec2 start = run.frame().cars.front().position.xy();
  const auto place = [&] { return run.frame().cars.front().position.xy(); };
  const auto moved_by = [&](const Edit& edit) {
    run.edit(example("offroad"));
    run.run(8);
    const Vec2 before = place();
    EXPECT_GT(distance(before, start), 20);
    run.edit(example("offroad", edit));
    return distance(before, place());
  };
  EXPECT_LT(moved_by({"prop.hut.size=[8, 5, 5]", "car.scout.speed_limit_kmh=30"}), 0.001);
  run.run(5);
  EXPECT_GT(run.frame().cars.front().speed, 3);
  EXPECT_GT(moved_by({"terrain.seed=2"}), 20);
  EXPECT_GT(moved_by({"course.lap.points.9=[12, 72]"}), 20);

  run.edit(example("offroad"));
  run.run(8);
  run.edit(example("offroad", {std::format("prop.hut.position=[{}, {}]", place().x, place().y)}));
  EXPECT_LT(distance(place(), start), 0.001);
  EXPECT_EQ(run.world().record_of(CarId(0)).resets, 0);
}

TEST(Carry, ALoosePropGoesOnUnlessItsSpringChanges) {
  const auto hung_from = [](double east, const std::string& more = "") {
    return written(more + std::format(R"([[prop]]
id = "jib"
kind = "block"
position = [0, 0]
size = 0.3
lift = 6
[[prop]]
id = "weight"
kind = "crate"
position = [0, 0]
lift = 3
[[spring]]
from = {{ prop = "jib", point = [{}, 0, 0] }}
to = {{ prop = "weight", point = [0, 0, 0.8] }}
stiffness = 250
)",
                                      east));
  };
  Edited run(hung_from(1));
  const auto place = [&] { return run.frame().props.back().position; };
  const Vec3 start = place();
  run.run(0.7);
  const Vec3 swung = place();
  EXPECT_GT(length_of(swung - start), 0.2);
  run.edit(hung_from(1, "[[prop]]\nid = 'cone'\nkind = 'cone'\nposition = [30, 0]\n"));
  EXPECT_LT(length_of(place() - swung), 0.001);
  run.edit(hung_from(2));
  EXPECT_LT(length_of(place() - start), 0.001);
}

TEST(Carry, TrafficMakesWayForACarThatIsPutInIt) {
  const std::string street = straight(400) + flow("in", "main", "", 1500, 1000);
  Edited run(written(street));
  run.run(40);
  const Frame before = run.frame();
  const Body& struck = before.bodies.at(before.bodies.size() / 2);
  run.edit(
      written(street + std::format("[[car]]\nid = 'parked'\nposition = [{}, {}]\n", struck.centre.x, struck.centre.y)));
  const Frame after = run.frame();
  EXPECT_FALSE(std::ranges::contains(after.bodies, struck.serial, &Body::serial));
  EXPECT_GE(after.bodies.size(), before.bodies.size() - 3);
  run.run(20);
  EXPECT_EQ(run.world().wreck_totals().rammed, 0);
  EXPECT_TRUE(run.faults().empty());
}

}  // namespace
}  // namespace crossway::testing

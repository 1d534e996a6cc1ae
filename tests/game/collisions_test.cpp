// The rules again, with real bodies: and what keeps cars in play.

#include <cmath>
#include <format>
#include <numbers>

#include "core/garage.hpp"
#include "game/match.hpp"

namespace crossway::testing {
namespace {

constexpr std::array kOffered{"offroader", "hatchback", "saloon", "van"};

Rotation facing(double degrees) {
  return Rotation::facing({std::cos(degrees * std::numbers::pi / 180), std::sin(degrees * std::numbers::pi / 180)});
}

/// Driver 2 stands at the origin, heading east, and driver 1 is to hit it.
class Duel : public Match {
 public:
  explicit Duel(const std::string& striker = "offroader", const std::string& target = "saloon") : Match(tarmac()) {
    join(1, striker);
    join(2, target);
    begin({.opponents = 0});
    put(1, {0, 0}, facing(0));
  }

  double speed_of_impact = 0;

  /// Rolls at a point from 6 m away.
  void charge(Vec2 point, double degrees, double speed) {
    const std::uint32_t contacts = world.record_of(player(0).car).contacts;
    put(0, point - (facing(degrees).ahead().xy() * 6), facing(degrees), speed);
    for (const double end = world.time() + 1; world.time() < end - 1e-6; world.substep()) {
      if (world.record_of(player(0).car).contacts == contacts) speed_of_impact = car_of(0).speed;
    }
    EXPECT_GT(world.record_of(player(0).car).contacts, contacts);
  }

  [[nodiscard]] int total() const { return player(0).score + player(1).score; }
};

void expect_hit_from_behind(const std::string& striker, const std::string& target, double speed) {
  SCOPED_TRACE(std::format("{} on {} at {} m/s", striker, target, speed));
  Duel duel(striker, target);
  duel.charge({-2, 0.4}, 0, speed);
  ASSERT_EQ(duel.state().hits.size(), 1);
  const game::Hit& hit = duel.state().hits.front();
  EXPECT_EQ(std::pair(hit.by, hit.on), std::pair(0U, 1U));
  EXPECT_NEAR(hit.points, 10 + (3.6 * duel.speed_of_impact), 1);
  EXPECT_EQ(duel.player(0).score, hit.points);
  EXPECT_EQ(duel.player(1).score, 0);
}

TEST(Collisions, EachCarScoresOnEachFromBehindByItsSpeed) {
  for (const char* striker : kOffered) {
    for (const char* target : kOffered) {
      for (const double speed : {7, 18, 35}) expect_hit_from_behind(striker, target, speed);
    }
  }
}

TEST(Collisions, HeadOnAndSideHitsScoreNothing) {
  const std::vector<std::pair<Vec2, double>> hits{{{2, 0}, 180}, {{0, -1}, 90}, {{-1.5, 1}, -90}, {{1, -0.8}, 30}};
  for (const auto& [point, degrees] : hits) {
    Duel duel;
    duel.charge(point, degrees, 12);
    EXPECT_EQ(duel.total(), 0) << degrees;
  }
}

TEST(Collisions, BeingReversedIntoScoresNothing) {
  Duel duel;
  duel.put(0, {-10, 0}, facing(0));
  duel.steer(2, {.throttle = -1});
  duel.run_for(4);
  EXPECT_GT(duel.world.record_of(duel.player(0).car).contacts, 0);
  EXPECT_EQ(duel.total(), 0);
}

TEST(Collisions, OneShoveScoresOnceAndAFreshRunScoresAgain) {
  Duel duel;
  duel.steer(1, {.throttle = 0.6});
  duel.steer(2, {.brake = 0.1});
  duel.charge({-2, 0}, 0, 8);
  duel.run_for(4);
  EXPECT_EQ(duel.player(0).hits, 1);
  // It parts for a second, and bumps again.
  const auto again_after = [&](double seconds) {
    duel.put(0, {0, -50}, facing(0));
    duel.put(1, {0, 0}, facing(0));
    duel.run_for(seconds);
    duel.charge({-2, 0}, 0, 10);
  };
  again_after(0.6);
  EXPECT_EQ(duel.player(0).hits, 1);
  again_after(2);
  EXPECT_EQ(duel.player(0).hits, 2);
}

TEST(Collisions, ACarThatWasJustResetNeitherScoresNorIsScoredOn) {
  for (const std::uint32_t driver : {1, 2}) {
    Duel duel;
    duel.reset(driver);
    duel.world.step();
    duel.put(1, {0, 0}, facing(0));
    duel.charge({-2, 0}, 0, 10);
    EXPECT_EQ(duel.total(), 0);
    duel.put(0, {0, -50}, facing(0));
    duel.put(1, {0, 0}, facing(0));
    duel.run_for(2);
    duel.charge({-2, 0}, 0, 10);
    EXPECT_GT(duel.total(), 0);
  }
}

TEST(Collisions, ResettingAgainAndAgainHidesACarForHalfTheTimeAtMost) {
  Duel duel;
  int safe = 0;
  duel.run_for(30, [&] {
    duel.reset(2);
    safe += duel.player(1).is_safe() ? 1 : 0;
  });
  EXPECT_GT(safe, 100);
  EXPECT_LE(safe, 155);
}

TEST(Collisions, NothingScoresBehindTheResults) {
  Duel duel;
  duel.run_for(120);
  ASSERT_EQ(duel.state().phase, Phase::Results);
  duel.charge({-2, 0}, 0, 20);
  EXPECT_EQ(duel.total(), 0);
}

TEST(Collisions, HitsStillNameTheirPlayersWhenAnotherLeaves) {
  Match match(tarmac());
  for (const std::uint32_t driver : {1, 2, 3}) match.join(driver);
  match.begin({.opponents = 0});
  match.put(0, {0, 80}, facing(0));
  match.put(1, {0, 0}, facing(0));
  match.put(2, {-8, 0}, facing(0), 10);
  match.run_for(1);
  match.order(Play{.driver = 1, .order = Play::Order::Leave});
  match.world.step();
  ASSERT_EQ(match.state().hits.size(), 1);
  EXPECT_EQ(match.player(match.state().hits[0].by).driver, 3);
  EXPECT_EQ(match.player(match.state().hits[0].on).driver, 2);
}

TEST(InPlay, NoCarPassesThroughAFenceAtTopSpeed) {
  const auto site = arena_of(R"(terrain = { size = [400, 1200], spacing = 8 }
prop = [{ kind = "fence", points = [[0, -590], [0, 590]] }]
[game]
)");
  ASSERT_TRUE(std::ranges::equal(island_with({})->game->cars, kOffered));
  for (const char* model : kOffered) {
    const double top_speed = site->garage->models[*site->garage->find(model)].top_speed;
    Match match(site);
    match.join(1, model);
    for (int trial = 0; trial < 36; ++trial) {
      // Each angle is tried at several places along a panel, and at several moments within a step.
      const int degrees = 15 * (trial % 6);
      match.begin({.opponents = 0});
      match.put(0, {-6 - (0.17 * trial), 0.43 * trial}, facing(degrees), top_speed);
      match.steer(1, {.throttle = 1});
      double furthest = -kForever;
      match.run_for(2, [&] { furthest = std::max(furthest, match.car_of(0).position.x); });
      EXPECT_GT(match.world.record_of(match.player(0).car).contacts, 0);
      EXPECT_LT(furthest, 0) << model << " at " << degrees << "° in trial " << trial;
    }
  }
}

void expect_to_come_back(Vec2 place, const Rotation& rotation) {
  Match match(island_with({}));
  match.join(1);
  match.begin({.opponents = 0});
  match.put(0, place, rotation, 0, 0.8);
  match.run_for(2.5);
  EXPECT_EQ(match.world.record_of(match.player(0).car).resets, 0);
  match.run_for(2);
  EXPECT_EQ(match.world.record_of(match.player(0).car).resets, 1);
  EXPECT_TRUE(match.player(0).is_safe());
  EXPECT_GT(match.car_of(0).rotation.up().z, 0.9);
  EXPECT_GT(match.car_of(0).ground, 0);
  match.steer(1, {.throttle = 1});
  match.run_for(1.5);
  EXPECT_GT(match.car_of(0).speed, 2);
}

TEST(InPlay, AResetFreesACarFromACorner) {
  Match match(island_with({}));
  match.join(1, "saloon");
  match.begin({.opponents = 0});
  match.put(0, {-56, -25}, facing(30), 0, 0.2);
  match.steer(1, {.throttle = 1});
  match.run_for(3);
  ASSERT_LT(match.car_of(0).speed, 0.5);
  match.reset(1);
  match.run_for(2.5);
  EXPECT_GT(match.car_of(0).speed, 4);
  EXPECT_EQ(match.world.record_of(match.player(0).car).resets, 1);
}

TEST(InPlay, AFlippedCarComesBack) { expect_to_come_back({-40, 20}, {.x = 1, .w = 0}); }
TEST(InPlay, ADrownedCarComesBack) { expect_to_come_back({0, -155}, facing(-90)); }

}  // namespace
}  // namespace crossway::testing

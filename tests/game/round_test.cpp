// The course of a round, as commands to a world bring it about.

#include <gmock/gmock.h>

#include "game/match.hpp"

namespace crossway::testing {
namespace {

using Order = Play::Order;

TEST(Round, CountsDownWithTheCarsHeldAndEndsWithThemBraked) {
  Match match(tarmac());
  match.join(7, "van");
  match.run_for(1);
  EXPECT_EQ(match.state().phase, Phase::Menu);
  EXPECT_EQ(match.cars(), 0);

  match.order(Play{.opponents = 2, .difficulty = Difficulty::Hard, .seconds = 5});
  match.steer(7, {.throttle = 0.5});
  match.run_for(2.9);
  EXPECT_EQ(match.state().phase, Phase::Countdown);
  ASSERT_EQ(match.cars(), 3);
  EXPECT_EQ(match.player(0).model, "van");
  EXPECT_EQ(match.car_of(0).driver, 7);
  EXPECT_EQ(match.player(2).difficulty, Difficulty::Hard);
  for (std::size_t i = 0; i < 3; ++i) EXPECT_NEAR(match.car_of(i).speed, 0, 0.05);

  match.run_for(2.1);
  EXPECT_EQ(match.state().phase, Phase::Playing);
  EXPECT_NEAR(match.state().seconds_left, 3, 1e-6);
  for (std::size_t i = 0; i < 3; ++i) EXPECT_GT(match.car_of(i).speed, 2);

  match.run_for(3);
  EXPECT_EQ(match.state().phase, Phase::Results);
  match.run_for(10);
  EXPECT_EQ(match.state().phase, Phase::Results);
  EXPECT_NEAR(match.state().time, match.world.time(), 1e-6);
  for (std::size_t i = 0; i < 3; ++i) EXPECT_NEAR(match.car_of(i).speed, 0, 0.05);
}

TEST(Round, SomeoneWhoJoinsLateGetsASafeCarAtOnce) {
  Match match(tarmac());
  match.join(1);
  match.begin({.opponents = 1});
  match.join(2, "no such model");
  match.world.step();
  ASSERT_EQ(match.cars(), 3);
  EXPECT_EQ(match.player(2).name, "Player 2");
  EXPECT_EQ(match.player(2).model, "offroader");
  EXPECT_TRUE(match.player(2).is_safe());
  for (const std::size_t other : {0, 1}) {
    EXPECT_GT(distance(match.car_of(2).position.xy(), match.car_of(other).position.xy()), 15);
  }
  match.run_for(3);
  EXPECT_FALSE(match.player(2).is_safe());
}

TEST(Round, GoesToTheMenuWhenTheLastPersonLeaves) {
  Match match(tarmac());
  match.join(1);
  match.join(2);
  match.begin({.opponents = 1});
  match.order(Play{.driver = 1, .order = Order::Leave});
  match.order(Play{.driver = 9, .order = Order::Leave});
  match.run_for(1);
  EXPECT_EQ(match.state().phase, Phase::Playing);
  EXPECT_EQ(match.cars(), 2);
  match.world.substep();
  match.order(Play{.driver = 2, .order = Order::Leave});
  match.run_for(1);
  EXPECT_EQ(match.state().phase, Phase::Menu);
  EXPECT_TRUE(match.state().players.empty());
  EXPECT_EQ(match.cars(), 0);
  EXPECT_NEAR(match.state().time, match.world.time(), 1e-6);
}

TEST(Round, AChoiceOfCarDuringARoundIsForTheNext) {
  Match match(tarmac());
  match.join(1, "van");
  match.begin({.opponents = 0});
  match.join(1, "saloon");
  match.world.step();
  EXPECT_EQ(match.cars(), 1);
  EXPECT_EQ(match.player(0).model, "van");
  match.begin({.opponents = 0});
  EXPECT_EQ(match.state().round, 2);
  EXPECT_EQ(match.player(0).model, "saloon");
  match.order(Play{.order = Order::Stop});
  match.world.step();
  EXPECT_EQ(match.state().phase, Phase::Menu);
  EXPECT_EQ(match.state().players.size(), 1);
  EXPECT_EQ(match.cars(), 0);
}

TEST(Round, ALoopStartsEachRoundAfresh) {
  Match match(island_with({}));
  match.begin({.order = Order::Loop, .opponents = 7, .difficulty = Difficulty::Hard, .seconds = 30});
  match.run_for(34);
  EXPECT_EQ(match.state().phase, Phase::Results);
  EXPECT_FALSE(match.state().hits.empty());
  match.run_for(2);
  EXPECT_EQ(match.state().phase, Phase::Countdown);
  EXPECT_EQ(match.state().round, 2);
  EXPECT_EQ(match.cars(), 7);
  EXPECT_TRUE(match.state().hits.empty());
  EXPECT_THAT(match.state().players, ::testing::Each(::testing::Field(&game::Player::score, 0)));
}

TEST(Round, SettingsOutOfRangeAreBroughtWithinIt) {
  Match match(tarmac());
  for (std::uint32_t driver = 0; driver < 20; ++driver) match.join(driver);
  match.begin({.opponents = 1000, .seconds = -4});
  EXPECT_EQ(match.cars(), 8 + kMostOpponents);
  EXPECT_EQ(match.state().seconds, kShortestRound);
}

TEST(Round, AScenarioWithoutAGameIgnoresPlay) {
  Match match(arena_of("[terrain]\nsize = 100\n"));
  match.join(1);
  match.begin({});
  EXPECT_EQ(match.state().phase, Phase::Menu);
  EXPECT_EQ(match.cars(), 0);
}

void expect_fair_start(Match& match, std::size_t index) {
  const CarPose car = match.car_of(index);
  EXPECT_GT(car.ground, 0.1);
  EXPECT_GT(car.rotation.up().z, 0.95);
  EXPECT_EQ(match.world.record_of(car.car).contacts, 0);
  const auto is_near_tree = [&](const Prop& prop) {
    return prop.kind == PropKind::Tree && distance(prop.position.xy(), car.position.xy()) < 11;
  };
  EXPECT_TRUE(std::ranges::none_of(match.world.site().physical->props, is_near_tree));
  for (std::size_t other = 0; other < index; ++other) {
    EXPECT_GT(distance(car.position.xy(), match.car_of(other).position.xy()), 15);
  }
}

TEST(Round, StartsAreDryLevelApartAndNewEachTime) {
  Match match(island_with({}));
  std::vector<Vec2> firsts;
  for (int round = 0; round < 20; ++round) {
    match.order(Play{.opponents = 7});
    match.run_for(0.5);
    for (std::size_t i = 0; i < 7; ++i) expect_fair_start(match, i);
    firsts.push_back(match.car_of(0).position.xy());
  }
  EXPECT_LT(std::ranges::count_if(firsts, [&](Vec2 first) { return distance(first, firsts.front()) < 10; }), 5);
}

TEST(Round, RepeatsOnTwoThreadsAndAcrossASnapshot) {
  const auto site = island_with({"game.opponents=['hard', 'normal', 'easy']"});
  const auto play = [](Match& match) {
    match.join(1);
    match.begin({.opponents = 6, .seconds = 40});
    match.steer(1, {.steer = 0.3, .throttle = 0.4});
    match.run_for(20);
  };
  Match one(site);
  Match two(site, {.threads = 2});
  Match other_seed(site, {.seed = 2});
  for (Match* match : {&one, &two, &other_seed}) play(*match);
  EXPECT_NE(other_seed.world.state_hash(), one.world.state_hash());
  Match restored(site);
  restored.world.restore(one.world.save(), "saved");
  const std::uint32_t hits = one.state().last_hit;
  for (Match* match : {&one, &two, &restored}) match->run_for(21);
  EXPECT_GT(one.state().last_hit, hits);
  EXPECT_EQ(restored.state().phase, Phase::Results);
  EXPECT_EQ(two.world.state_hash(), one.world.state_hash());
  EXPECT_EQ(restored.world.state_hash(), one.world.state_hash());
}

}  // namespace
}  // namespace crossway::testing

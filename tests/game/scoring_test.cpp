#include "game/scoring.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "game/bearings.hpp"

namespace crossway::game {
namespace {

Vec2 heading_of(double degrees) {
  return {std::cos(degrees * std::numbers::pi / 180), std::sin(degrees * std::numbers::pi / 180)};
}

/// The target, 4 by 2 m, is at the origin and heads east. The middle of the striker's nose is at `point`.
Collision collision_at(Vec2 point, double degrees, double speed, double target_speed = 0) {
  const Vec2 heading = heading_of(degrees);
  return {.striker = {.body = {point - (heading * 2), heading, 2, 1}, .velocity = heading * speed},
          .target = {.body = {{0, 0}, {1, 0}, 2, 1}, .velocity = {target_speed, 0}},
          .point = point,
          .closing_speed = speed - (target_speed * heading.x)};
}

Collision from_behind(double speed, double target_speed = 0) { return collision_at({-2, 0}, 0, speed, target_speed); }

void expect_nothing(const Collision& collision, Ruling why) {
  EXPECT_EQ(judge(collision).ruling, why);
  EXPECT_EQ(judge(collision).points, 0);
}

TEST(Scoring, AFrontOnARearScoresTenAndOneForEachKilometreAnHour) {
  EXPECT_EQ(judge(from_behind(10)).ruling, Ruling::Scores);
  EXPECT_EQ(judge(from_behind(10)).points, 46);
}

TEST(Scoring, AHarderHitScoresMore) {
  for (int speed = 1; speed < 40; ++speed)
    EXPECT_GT(judge(from_behind(speed + 1)).points, judge(from_behind(speed)).points);
}

TEST(Scoring, ItIsTheDifferenceInSpeedThatCounts) {
  EXPECT_EQ(judge(from_behind(25, 20)).points, judge(from_behind(5)).points);
}

TEST(Scoring, ARearCornerScoresFromUpToSixtyDegrees) {
  EXPECT_EQ(judge(collision_at({-2, -1}, 55, 10)).ruling, Ruling::Scores);
  EXPECT_LT(judge(collision_at({-2, -1}, 55, 10)).points, judge(from_behind(10)).points);
  expect_nothing(collision_at({-2, -1}, 65, 10), Ruling::Side);
}

TEST(Scoring, TheCarThatIsHitScoresNothing) {
  Collision collision = from_behind(10);
  std::swap(collision.striker, collision.target);
  expect_nothing(collision, Ruling::NotWithFront);
}

TEST(Scoring, HeadOnScoresNothing) {
  for (const double degrees : {140, 180, 220}) expect_nothing(collision_at({2, 0}, degrees, 10, 10), Ruling::HeadOn);
}

TEST(Scoring, ASideHitScoresNothingEvenOnTheRearHalf) {
  for (const double along : {-1.9, -1.0, 0.0, 1.9}) expect_nothing(collision_at({along, -1}, 90, 10), Ruling::Side);
  expect_nothing(collision_at({-1, -1}, 25, 10), Ruling::Side);
}

TEST(Scoring, SlidingSidewaysIntoATailScoresNothing) {
  Collision collision = from_behind(10);
  collision.striker.body.centre = {-2, -1};
  expect_nothing(collision, Ruling::NotWithFront);
}

TEST(Scoring, BeingReversedIntoScoresNothing) {
  expect_nothing(from_behind(0, -8), Ruling::ReversedInto);
  expect_nothing(from_behind(3, -8), Ruling::ReversedInto);
  expect_nothing(from_behind(-2, -8), Ruling::ReversedInto);
}

TEST(Scoring, ATargetsReversingAddsNothingToAHit) {
  EXPECT_EQ(judge(from_behind(10, -4)).points, judge(from_behind(10)).points);
}

TEST(Scoring, ANudgeScoresNothing) { expect_nothing(from_behind(10.5, 10), Ruling::TooSoft); }

TEST(Scoring, OneShoveScoresOnce) {
  Collision collision = from_behind(10);
  collision.same_shove = true;
  expect_nothing(collision, Ruling::SameShove);
}

TEST(Scoring, ASafeCarNeitherScoresNorIsScoredOn) {
  for (Party Collision::* party : {&Collision::striker, &Collision::target}) {
    Collision collision = from_behind(10);
    (collision.*party).safe = true;
    expect_nothing(collision, Ruling::Safe);
  }
}

TEST(Scoring, NothingScoresOutsideTheRound) {
  for (const Phase phase : {Phase::Menu, Phase::Countdown, Phase::Results}) {
    Collision collision = from_behind(10);
    collision.phase = phase;
    expect_nothing(collision, Ruling::OutsideRound);
  }
}

TEST(Bearings, AgreeWithTheLibrary) {
  for (int degrees = -355; degrees <= 355; degrees += 10) {
    const double angle = degrees * std::numbers::pi / 180;
    EXPECT_LT(distance(turned(heading_of(20), angle), heading_of(20 + degrees)), 1e-5) << degrees;
    EXPECT_NEAR(angle_between(heading_of(20), heading_of(20 + degrees)), std::remainder(angle, 2 * std::numbers::pi),
                0.01);
  }
}

}  // namespace
}  // namespace crossway::game

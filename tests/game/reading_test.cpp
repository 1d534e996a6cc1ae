#include <gmock/gmock.h>

#include "game/match.hpp"

namespace crossway::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr std::string_view kGround = "[terrain]\nsize = 100\nspacing = 4\n";

std::string refusal_of(const std::string& text) {
  try {
    arena_of(text);
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

std::string refusal_of_key(const std::string& line) { return refusal_of(std::string(kGround) + "[game]\n" + line); }

TEST(GameTable, HasDefaults) {
  const GameRules rules = *tarmac()->game;
  EXPECT_THAT(rules.cars, ElementsAre("offroader", "hatchback", "saloon", "van"));
  EXPECT_EQ(rules.opponents, 3);
  EXPECT_EQ(rules.difficulty, Difficulty::Normal);
  EXPECT_EQ(rules.round_seconds, 120);
  EXPECT_EQ(arena_of(std::string(kGround))->game, nullptr);
}

TEST(GameTable, TakesOverridesAndTheScenariosOwnModels) {
  const auto site = island_with({"game.opponents=['hard', 'easy']", "game.difficulty=easy", "game.round_seconds=30",
                                 "car_model.tank.preset=van", "game.cars=['tank', 'rover']"});
  EXPECT_THAT(site->game->cars, ElementsAre("tank", "rover"));
  EXPECT_EQ(site->game->opponents, 2);
  EXPECT_THAT(site->game->lineup, ElementsAre(Difficulty::Hard, Difficulty::Easy));
  EXPECT_EQ(site->game->difficulty, Difficulty::Easy);
  EXPECT_EQ(site->game->round_seconds, 30);
}

TEST(GameTable, NeedsGroundToDriveOn) {
  EXPECT_THAT(refusal_of("[game]\n"),
              AllOf(HasSubstr("test.toml:2"), HasSubstr("needs a terrain"), HasSubstr("add a [terrain]")));
  EXPECT_THAT(refusal_of("[[car]]\n[game]\n"), HasSubstr("needs a terrain"));
  EXPECT_THAT(refusal_of(std::string(kGround) + "water_level = 1\n[game]\n"), HasSubstr("dry ground"));
  EXPECT_THAT(refusal_of(std::string(kGround) + "generate = 'slope'\nslope_deg = 30\n[game]\n"),
              HasSubstr("no steeper"));
}

TEST(GameTable, RefusesBadKeysByLine) {
  EXPECT_THAT(refusal_of_key("cars = ['salon']"),
              AllOf(HasSubstr("test.toml:6"), HasSubstr("no car model"), HasSubstr("saloon")));
  EXPECT_THAT(refusal_of_key("cars = []"), HasSubstr("no cars"));
  EXPECT_THAT(refusal_of_key("cars = ['van', 'van']"), HasSubstr("twice"));
  EXPECT_THAT(refusal_of_key("difficulty = 'herd'"), HasSubstr("hard"));
  EXPECT_THAT(refusal_of_key("oponents = 2"), HasSubstr("opponents"));
  for (const char* line : {"opponents = 8", "opponents = -1", "opponents = ['tough']", "round_seconds = 1",
                           "opponents = ['easy', 'easy', 'easy', 'easy', 'easy', 'easy', 'easy', 'easy']"}) {
    EXPECT_THAT(refusal_of_key(line), HasSubstr("test.toml:6")) << line;
  }
}

TEST(Island, HasAllThatItPromisesAndNoWarnings) {
  const auto site = island_with({});
  EXPECT_THAT(site->warnings, ElementsAre());
  const Physical& ground = *site->physical;
  for (const PropKind kind : {PropKind::Tree, PropKind::Fence, PropKind::Ramp}) {
    EXPECT_TRUE(std::ranges::contains(ground.props, kind, &Prop::kind));
  }
  EXPECT_TRUE(std::ranges::contains(ground.terrain.surfaces, Surface::Sand));
  EXPECT_LT(std::ranges::min(ground.terrain.heights), *ground.terrain.water_level);
  EXPECT_GT(std::ranges::max(ground.terrain.heights), 10);
}

}  // namespace
}  // namespace crossway::testing

#include <set>
#include <utility>

#include "scenario/support.hpp"

namespace crossway::testing {
namespace {

/// What a turn from a road is shown in each stage, a letter each.
std::string lights(const Site& site, const std::string& road, Turn turn) {
  std::string letters;
  const Track& movement = *std::ranges::find_if(site.tracks, [&](const Track& track) {
    return !track.is_lane() && track.turn == turn && site.tracks[track.from].link == link_called(site, road);
  });
  for (const Stage& stage : site.signals[movement.signal].stages) {
    letters += std::string_view("ruyGgsoO").at(std::to_underlying(stage.aspects.at(movement.signal_group)));
  }
  return letters;
}

std::string signal_with(const std::string& phases) {
  return "[[signal]]\njunction = 'centre'\nphases = [" + phases + "]";
}

TEST(Signals, TheTurnAcrossOncomingTrafficIsPermitted) {
  const Site right = plan(four_arms("control = 'signal'"));
  EXPECT_EQ(lights(right, "north", Turn::Straight), lights(right, "south", Turn::Straight));
  const std::set<std::string> straight{lights(right, "north", Turn::Straight), lights(right, "east", Turn::Straight)};
  EXPECT_EQ(straight, (std::set<std::string>{"Gyrrrr", "rrrGyr"}));
  EXPECT_TRUE(lights(right, "north", Turn::Left).contains("gy"));
  const Site left = plan(four_arms("control = 'signal'", {"driving_side=left"}));
  EXPECT_TRUE(lights(left, "north", Turn::Right).contains("gy"));
  EXPECT_TRUE(lights(left, "north", Turn::Left).contains("Gy"));
}

TEST(Signals, AMovementStaysGreenFromOnePhaseToTheNext) {
  const Site site = plan(four_arms(
      signal_with("{movements = 'NB', max_green = 50}, {movements = ['south', 'SBT', 'north:left', 'north:-west']},"
                  "{movements = ['EB', 'WB'], all_red = 0}")));
  EXPECT_EQ(lights(site, "south", Turn::Left), "GGGgyrrr");
  EXPECT_EQ(lights(site, "south", Turn::Straight), "GGGGyrrr");
  EXPECT_EQ(lights(site, "north", Turn::Straight), "rrrGyrrr");
  const Stage& first = site.signals[SignalId(0)].stages.front();
  EXPECT_EQ(first.min_duration, 30);
  EXPECT_EQ(first.max_duration, 50);
}

TEST(Signals, TheDefaultPlanServesAnyNumberOfArms) {
  for (const auto& [arms, phases] :
       {std::pair{"['east', 'west', 'south']", 2U}, std::pair{"['east', 'west', 'south', 'north', 'northeast']", 3U}}) {
    const Site site =
        plan(four_arms("[[signal]]\njunction = 'centre'\ngreen = 12", {std::string("junction.centre.arms=") + arms}));
    EXPECT_EQ(site.signals[SignalId(0)].stages.size(), phases * 3);
    EXPECT_EQ(site.signals[SignalId(0)].stages[0].min_duration, 12);
    EXPECT_EQ(site.warnings, Warnings{});
    for (const Track& track : site.tracks) EXPECT_TRUE(track.is_lane() || track.signal) << track.name;
  }
}

TEST(Signals, AnUnsoundPlanIsRefusedByName) {
  EXPECT_TRUE(refused(signal_with("{movements = ['NB', 'SB']}, {movements = ['EB', 'WBT', 'WBR']}"),
                      {"test.toml:5", "never shows green to \"east:left\""}));
  EXPECT_TRUE(refused(signal_with("{movements = ['nrth']}"), {"test.toml:7", "did you mean \"north\""}));
  EXPECT_TRUE(
      refused("movements = [{from = 'north', to = 'south', yields_to = []},"
              "{from = 'east', to = 'west', yields_to = []}]\n" +
                  signal_with("{movements = ['north', 'east']}"),
              {"test.toml:8", "\"north:straight\"", "\"east:straight\"", "neither gives way"}));
  const auto two_southbound = [] {
    plan(four_arms(signal_with("{movements = 'SB'}"),
                   {"junction.0.arms=['south', {id = 'a', angle_deg = 60}, {id = 'b', angle_deg = 120}]"}));
  };
  EXPECT_TRUE(refused(two_southbound, {"\"SB\" fits both"}));
}

std::string staged(const std::string& stages) {
  return "movements = [{from = 'north', to = 'south', signal = 's'},"
         "{from = 'east', to = 'west', signal = 's', signal_group = 1}]\n[[signal]]\nid = 's'\nstages = [" +
         stages + "]";
}

TEST(Signals, ExplicitStagesAreCopiedAndChecked) {
  const Site site =
      plan(four_arms(staged("{aspects = ['green', 'red'], duration = 9},"
                            "{aspects = ['red', 'flashing'], duration = 5}")));
  EXPECT_EQ(lights(site, "north", Turn::Straight), "Gr");
  EXPECT_EQ(lights(site, "east", Turn::Straight), "ro");
  EXPECT_TRUE(refused(staged("{aspects = ['green'], duration = 9}"), {"test.toml:5", "group 1"}));
  EXPECT_TRUE(refused(staged("{aspects = ['green', 'green'], duration = 0}"), {"takes no time"}));
  EXPECT_TRUE(refused(staged("{aspects = 'red', duration = 1}, {aspects = [], duration = 1}"), {"number of lights"}));
}

TEST(Signals, NobodyIsSentToALightThatStaysRed) {
  const std::string junction = staged("{aspects = ['green', 'red'], duration = 9}");
  const Site site = plan(four_arms(junction));
  EXPECT_EQ(site.warnings.size(), 1U);
  EXPECT_TRUE(site.turning_shares[link_called(site, "east")].empty());
  EXPECT_TRUE(refused(junction + "\n[[vehicle]]\nfrom = 'east'\nto = 'west'", {"no path"}));
}

}  // namespace
}  // namespace crossway::testing

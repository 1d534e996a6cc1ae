// Computer drivers: whole rounds on the island, and the places that trap a simple chaser.

#include <array>
#include <print>

#include "game/match.hpp"

namespace crossway::testing {
namespace {

constexpr int kRounds = 50;
constexpr double kRoundSeconds = 90;
/// A car is stuck for as long as it stays this near to one place. A reset is no excuse.
constexpr double kStuckWithin = 3;

struct Figures {
  int rounds_with_hits = 0;
  int hits = 0;
  int fewest_hits = std::numeric_limits<int>::max();
  int hard_wins = 0;  ///< Rounds in which the hard drivers together scored more than the easy ones.
  std::array<int, kDifficultyNames.size()> points{};
  double longest_stuck = 0;
  double lowest = kForever;  ///< Of a centre of mass, above the ground.
  double wet_seconds = 0;
  double car_seconds = 0;
  double metres = 0;
  std::uint32_t resets = 0;
};

struct Stay {
  Vec2 place;
  double since = 0;
};

void watch(const World& world, Frame& frame, std::vector<Stay>& stays, Figures& figures) {
  world.capture(frame);
  stays.resize(frame.guests.size(), {.since = world.time()});
  for (std::size_t i = 0; i < stays.size(); ++i) {
    const CarPose& car = frame.guests[i].pose;
    if (distance(car.position.xy(), stays[i].place) > kStuckWithin) stays[i] = {car.position.xy(), world.time()};
    figures.longest_stuck = std::max(figures.longest_stuck, world.time() - stays[i].since);
    figures.lowest = std::min(figures.lowest, car.position.z - car.ground);
    figures.car_seconds += world.settings().step;
    if (car.ground < 0) figures.wet_seconds += world.settings().step;
  }
}

void tally(const World& world, Figures& figures) {
  std::array<int, kDifficultyNames.size()> points{};
  int hits = 0;
  for (const game::Player& player : world.game().players) {
    points.at(static_cast<std::size_t>(player.difficulty)) += player.score;
    hits += player.hits;
    figures.resets += world.record_of(player.car).resets;
    figures.metres += world.record_of(player.car).distance;
  }
  for (std::size_t i = 0; i < points.size(); ++i) figures.points.at(i) += points.at(i);
  figures.hits += hits;
  figures.fewest_hits = std::min(figures.fewest_hits, hits);
  if (hits > 0) ++figures.rounds_with_hits;
  if (points.back() > points.front()) ++figures.hard_wins;
}

/// Plays a round with each seed, and checks what must hold whoever drives.
Figures play_rounds(const std::string& lineup) {
  const auto site = island_with({"game.opponents=" + lineup});
  Figures figures;
  Frame frame;
  for (int seed = 1; seed <= kRounds; ++seed) {
    Match match(site, {.seed = static_cast<std::uint64_t>(seed)});
    match.begin({.opponents = site->game->opponents, .seconds = kRoundSeconds});
    std::vector<Stay> stays;
    match.run_for(kRoundSeconds, [&] { watch(match.world, frame, stays, figures); });
    EXPECT_EQ(match.state().phase, Phase::Results);
    tally(match.world, figures);
  }
  std::println(
      "{}: hits in {} of {} rounds, {} in all and at least {}; points {} easy, {} normal, {} hard; hard won {}", lineup,
      figures.rounds_with_hits, kRounds, figures.hits, figures.fewest_hits, figures.points[0], figures.points[1],
      figures.points[2], figures.hard_wins);
  std::println(
      "stuck for at most {:.1f} s; {} resets; {:.1f} of {:.0f} s in water; {:.0f} km/h; lowest {:.2f} m above ground",
      figures.longest_stuck, figures.resets, figures.wet_seconds, figures.car_seconds,
      3.6 * figures.metres / figures.car_seconds, figures.lowest);
  EXPECT_EQ(figures.rounds_with_hits, kRounds);
  EXPECT_LE(figures.longest_stuck, 10);
  EXPECT_GT(figures.lowest, 0.2);
  EXPECT_LT(figures.wet_seconds, 0.005 * figures.car_seconds);
  EXPECT_LT(figures.resets, kRounds / 2);
  return figures;
}

TEST(FiftyRounds, HardDriversBeatEasyOnes) {
  EXPECT_GE(play_rounds("['hard', 'easy', 'easy', 'hard']").hard_wins, 0.8 * kRounds);
}

TEST(FiftyRounds, NormalDriversScoreInEveryOne) { play_rounds("['normal', 'normal', 'normal', 'normal']"); }

TEST(FiftyRounds, HardDriversGetPastEachOther) { play_rounds("['hard', 'hard', 'hard']"); }

/// Seconds until a lone computer driver has hit a parked car, without a reset.
double seconds_to_score(const std::shared_ptr<const Site>& site, Difficulty difficulty, Vec2 from, Vec2 heading) {
  Match match(site);
  match.join(1);
  match.begin({.opponents = 1, .difficulty = difficulty, .seconds = 90});
  match.steer(1, {.handbrake = true});
  match.put(0, {0, 0}, Rotation::facing({1, 0}));
  match.put(1, from, Rotation::facing(heading));
  while (match.state().phase == Phase::Playing && match.player(1).hits == 0) match.world.step();
  EXPECT_EQ(match.world.record_of(match.player(1).car).resets, 0);
  return 90 - match.state().seconds_left;
}

TEST(ComputerDriver, GetsBehindAParkedCarFromAnySide) {
  const auto site = tarmac();
  for (const Difficulty difficulty : {Difficulty::Easy, Difficulty::Normal, Difficulty::Hard}) {
    for (const Vec2 from : {Vec2{40, 0}, Vec2{0, 30}, Vec2{-40, 5}, Vec2{6, -5}, Vec2{25, 25}, Vec2{-20, -20}}) {
      EXPECT_LT(seconds_to_score(site, difficulty, from, unit(-from)), 30) << from.x << ", " << from.y;
    }
  }
}

TEST(ComputerDriver, BacksOutOfACornerAndLeavesAPenByItsFarEnd) {
  const auto site = arena_of(R"(terrain = { size = 300, spacing = 4 }
prop = [{ kind = "fence", points = [[-80, 12], [-40, 12], [-40, -12], [-80, -12]] }]
[game]
)");
  EXPECT_LT(seconds_to_score(site, Difficulty::Normal, {-42.6, 10.3}, {1, 0}), 40);
}

TEST(ComputerDriver, IfHardDodgesACarThatIsAboutToHitItsTail) {
  const auto hits_on = [site = tarmac()](Difficulty difficulty) {
    int hits = 0;
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
      Match match(site, {.seed = seed});
      match.join(1);
      match.begin({.opponents = 1, .difficulty = difficulty});
      // With its only rival safe, it has nobody to chase, and roams.
      match.reset(1);
      match.run_for(3.1);
      const CarPose quarry = match.car_of(1);
      const Vec2 heading = unit(quarry.rotation.ahead().xy());
      match.put(0, quarry.position.xy() - (heading * 18), Rotation::facing(heading), quarry.speed + 10);
      match.steer(1, {.throttle = 0.3});
      match.run_for(2);
      hits += match.player(0).hits;
    }
    return hits;
  };
  EXPECT_GE(hits_on(Difficulty::Easy), 8);
  EXPECT_LE(hits_on(Difficulty::Hard), 2);
}

}  // namespace
}  // namespace crossway::testing

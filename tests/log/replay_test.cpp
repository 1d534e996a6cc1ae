#include <gmock/gmock.h>

#include <ranges>
#include <sstream>

#include "log/logs.hpp"
#include "measure/lights.hpp"
#include "signals/bench.hpp"
#include "site/playback.hpp"
#include "support/drive.hpp"

namespace crossway::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr SignalId kSignal{0};

Scenario with_log(Scenario scenario, LogFile file) {
  file.content = std::make_shared<const scenario::EventLog>(event_log::read(file, scenario.warnings));
  scenario.run.clock_start = file.content->start;
  scenario.field = std::make_shared<const scenario::Field>(scenario::Field{.logs = {file}});
  return scenario;
}

Scenario with_log(Scenario scenario, const std::string& rows, const std::string& detectors = "") {
  return with_log(std::move(scenario), LogFolder().write(std::string(kLogHeading) + rows, detectors));
}

/// What a movement or a crosswalk shows from now on.
std::string seen(const Scenario& scenario, const std::string& name, double seconds) {
  World world(site_of(scenario), scenario.run);
  Timeline line;
  for (Frame frame; world.time() < seconds - 1e-6; world.step()) {
    world.capture(frame);
    line.add(frame.aspects[kSignal].at(group_called(world.site(), name)), scenario.run.step);
  }
  return line.text();
}

/// Phase 5 leads. Nothing is eastbound.
std::string cycles(int count) {
  std::string rows;
  for (int start = 0; start < 60 * count; start += 60) {
    rows += served(5, start, start + 7.3) + served(2, start, start + 30.1) + served(6, start + 12, start + 30.1) +
            served(8, start + 35, start + 55);
  }
  return rows;
}

TEST(Replay, GivesEachTurnItsPhaseAndThenGoesBackToThePlan) {
  const Scenario scenario = with_log(signalled(kTwoPhases), cycles(1));
  EXPECT_EQ(seen(scenario, "NBT", 58), "G30.1 y3.5 r24.4");
  EXPECT_EQ(seen(scenario, "NBL", 58), "G7.3 y3.5 g19.3 y3.5 r24.4");
  EXPECT_EQ(seen(scenario, "SBL", 58), "r12 g18.1 y3.5 r24.4");
  EXPECT_THAT(seen(scenario, "EBT", 58), "r58");
  EXPECT_THAT(seen(scenario, "EBT", 200), HasSubstr("G30 y3 r36"));
  EXPECT_EQ(seen(with_log(signalled(kFourPhases), cycles(1)), "NBL", 58), "G7.3 y3.5 r47.2");
}

TEST(Replay, IsAlignedWithTheRunsClock) {
  Scenario scenario = with_log(signalled(kTwoPhases), cycles(1));
  scenario.run.clock_start += 20;
  EXPECT_EQ(seen(scenario, "NBT", 30), "G10.1 y3.5 r16.4");
}

TEST(Replay, ShowsWalksAndOverlaps) {
  const std::string rows = served(2, 0, 20) + served(3, 25, 35) + served(6, 0, 20) + served(8, 40, 50) +
                           event(1, 21, 2) + event(8, 22, 2) + event(17, 23, 2) + event(0, 61, 1) + event(35, 63, 1) +
                           event(38.5, 64, 1);
  const Scenario scenario = with_log(signalled(kFourPhases, kPeople), rows);
  EXPECT_EQ(seen(scenario, "centre.east", 50), "r1 G7 y9 r33");
  EXPECT_EQ(seen(scenario, "NBR", 50), "g35 y3.5 r11.5");
  EXPECT_EQ(seen(scenario, "NBT", 50), "G20 y3.5 r26.5");
}

TEST(Replay, LetsPeopleCrossBesideTheGreenIfTheLogHasNoWalks) {
  EXPECT_EQ(seen(with_log(signalled(kTwoPhases, kPeople), cycles(1)), "centre.east", 58), "G21.1 y12.5 r24.4");
}

TEST(Replay, SettlesAndCountsGreensThatConflict) {
  const Scenario scenario = with_log(example("crossroads"), event(0, 1, 2) + served(4, 30, 60) + event(90, 8, 2));
  Drive drive(scenario);
  EXPECT_EQ(drive.world.site().playback->scripts.at(0).tally.conflicts, 1U);
  EXPECT_THAT(all_of(drive.world.site().warnings), HasSubstr("greens that conflict"));
  drive.run_to(40);
  const std::vector<Aspect>& shown = drive.audit.frame().aspects[kSignal];
  EXPECT_FALSE(shown[group_called(drive.world.site(), "NBT")] == Aspect::Green &&
               shown[group_called(drive.world.site(), "EBT")] == Aspect::Green);
  drive.run_to(90);
  for (const std::string& fault : drive.audit.faults()) EXPECT_THAT(fault, HasSubstr("runs the red light"));
}

TEST(Replay, BringsInAVehicleForEachHitOnTime) {
  const std::string rows = cycles(2) + hit(1, 20) + hit(2, 25) + hit(1, 80) + hit(2, 85) + hit(3, 40);
  const std::string own = "[[flow]]\nid = 'own'\nfrom = ['south', 'west']\nper_hour = 900\n";
  Drive drive(with_log(signalled(kTwoPhases, own, "[vehicle_type]\ncar.speed_deviation = 0\n"), rows,
                       "Detector,Phase,Function,Setback\n1,2,Advance,80\n2,2,Presence,0\n3,5,Presence,0\n"));
  std::map<std::uint32_t, double> at_detector;
  const Path& lane = drive.track("south_0").path;
  drive.run_to(140, [&] {
    for (const Body& body : drive.bodies()) {
      if (Audit::bumper_of(drive.world, body).y >= lane.points().back().y - 80) {
        at_detector.try_emplace(body.serial, drive.world.time());
      }
    }
  });
  EXPECT_TRUE(drive.is_sound());
  EXPECT_EQ(drive.world.totals().requested, 3U);
  ASSERT_EQ(at_detector.size(), 3U);
  EXPECT_NEAR(at_detector.begin()->second, 20, 0.5);
  EXPECT_NEAR(at_detector.rbegin()->second, 80, 0.5);
  EXPECT_THAT(all_of(drive.world.site().warnings), HasSubstr("EB"));
}

TEST(Replay, BringsInOnePersonForEachCallOfAButton) {
  const std::string rows =
      cycles(3) + event(30, 90, 2) + event(31, 90, 2) + event(60, 21, 2) + event(67, 22, 2) + event(85, 23, 2);
  Drive drive(with_log(example("crossroads"), rows));
  drive.run_to(59);
  EXPECT_EQ(drive.world.walker_totals().requested, 1U);
  EXPECT_EQ(drive.world.walker_totals().crossings, 0U);
  drive.run_to(100);
  EXPECT_EQ(drive.world.walker_totals().crossings, 1U);
  EXPECT_TRUE(drive.is_sound());
}

TEST(Replay, GoesOnFromASnapshotAndTakesNoOrders) {
  const Scenario scenario = with_log(example("crossroads"), cycles(2));
  const auto site = site_of(scenario);
  World first(site, scenario.run);
  while (first.time() < 31) first.step();
  World second(site, scenario.run);
  second.restore(first.save(), "snapshot");
  const Command flash{.action = ControlSignal{.signal = kSignal, .order = ControlSignal::Order::Flash}};
  EXPECT_THAT(first.fault_in(flash), HasSubstr("event log"));
  for (World* world : {&first, &second}) {
    while (world->time() < 130) world->step();
  }
  EXPECT_EQ(first.state_hash(), second.state_hash());
  EXPECT_EQ(first.fault_in(flash), "");
  World other(site_of(with_log(example("crossroads"), cycles(3))), scenario.run);
  EXPECT_TRUE(refused([&] { other.restore(first.save(), "snapshot"); }, {"other signals"}));
}

using Greens = std::vector<std::pair<double, double>>;

std::vector<std::string> cells_of(const std::string& line) {
  return line | std::views::split(',') | std::ranges::to<std::vector<std::string>>();
}

/// Straight from the file: each green runs from code 1 to code 8 or, where that is lost, to code 9.
Greens logged_greens(const std::filesystem::path& file, const std::string& phase) {
  Greens greens;
  std::ifstream stream(file);
  for (std::string line; std::getline(stream, line);) {
    const std::vector<std::string> cells = cells_of(line);
    if (cells.size() != 4 || std::strtol(cells[3].c_str(), nullptr, 10) != std::stoi(phase)) continue;
    const double time =
        (std::stod(line.substr(11, 2)) * 3600) + (std::stod(line.substr(14, 2)) * 60) + std::stod(line.substr(17, 6));
    if (cells[2] == "1") greens.emplace_back(time, kForever);
    if ((cells[2] == "8" || cells[2] == "9") && !greens.empty())
      greens.back().second = std::min(greens.back().second, time);
  }
  return greens;
}

Greens shown_greens(const std::string& csv, const std::string& group) {
  Greens greens;
  std::istringstream stream(csv);
  for (std::string line; std::getline(stream, line);) {
    const std::vector<std::string> cells = cells_of(line);
    if (cells.at(2) != group) continue;
    const double time = std::stod(cells[0]);
    if (cells.at(4) == "green") {
      greens.emplace_back(time, kForever);
    } else if (!greens.empty()) {
      greens.back().second = std::min(greens.back().second, time);
    }
  }
  return greens;
}

void expect_alike(const Greens& logged, Greens shown) {
  ASSERT_GT(logged.size(), 80U);
  // One may have been showing when the log began.
  if (shown.size() == logged.size() + 1) shown.erase(shown.begin());
  ASSERT_EQ(shown.size(), logged.size());
  for (const auto& [was, is] : std::views::zip(logged, shown)) {
    EXPECT_NEAR(is.first, was.first, 0.05);
    EXPECT_TRUE(is.second == was.second || std::abs(is.second - was.second) < 0.05) << was.second << ' ' << is.second;
  }
}

TEST(Replay, ReproducesEveryGreenOfARealLog) {
  const std::filesystem::path folder = CROSSWAY_SOURCE_DIR "/../shared/data/signals";
  if (!exists(folder)) GTEST_SKIP() << "there are no real logs";
  const LogFile file{.path = folder / "odot_sample_events.csv", .detectors = folder / "odot_sample_detectors.csv"};
  const Scenario scenario = with_log(example("four-phase"), file);
  World world(site_of(scenario), scenario.run);
  LightsWriter writer(world.site());
  std::string csv;
  for (Frame frame; world.time() < 7198.9; world.step()) {
    world.capture(frame);
    writer.append_rows(csv, scenario.run.clock_start + frame.time, frame);
  }
  for (const auto& [phase, name] : {std::pair("2", "NBT"), {"5", "NBL"}, {"6", "SBT"}, {"8", "WBT"}}) {
    SCOPED_TRACE(name);
    const std::string& group = world.site().signals[kSignal].groups.at(group_called(world.site(), name)).name;
    expect_alike(logged_greens(file.path, phase), shown_greens(csv, group));
  }
  EXPECT_EQ(world.totals().requested, 702U + 372 + 940 + 682 + 157 + 80 + 46);  // Its advance detectors.
  EXPECT_GT(world.totals().arrived, world.totals().requested - 50);
  EXPECT_EQ(world.totals().removed, 0U);
  EXPECT_THAT(all_of(world.site().warnings), Not(HasSubstr("conflict")));
}

}  // namespace
}  // namespace crossway::testing

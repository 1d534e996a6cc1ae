// Real networks beside SUMO's results for them. They are not part of the project, and are read from ../shared.

#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <set>

#include "import/load.hpp"
#include "support/drive.hpp"

namespace crossway::testing {
namespace {

namespace fs = std::filesystem;

class RealNetwork : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!fs::exists(folder / "reference.json")) GTEST_SKIP() << folder << " is absent";
  }

  [[nodiscard]] Scenario load(const std::string& name) const {
    for (const fs::path& file : fs::directory_iterator(folder / name)) {
      if (file.extension() == ".sumocfg") return load_scenario(file, std::vector<std::string>{"run.step=0.5"});
    }
    throw std::runtime_error(name + " has no configuration");
  }

  void expect_like_sumo(const std::string& name) const {
    const auto reference = nlohmann::json::parse(std::ifstream(folder / "reference.json")).at(name);
    const auto sumo = [&](const char* step, const char* key) { return reference.at(step).at(key).get<double>(); };
    const auto sumo_trip = [&](const char* step) {
      return sumo(step, "mean_duration_s") + sumo(step, "mean_depart_delay_s");
    };

    Drive drive(load(name));
    const Totals& totals = drive.world.totals();
    // A gridlock would make the rest of the run slow.
    while (!drive.world.finished() && drive.world.time() < 3 * 3600 && totals.removed == 0)
      drive.audit.step(drive.world);
    const auto arrived = static_cast<double>(totals.arrived);
    const double trip = (totals.trip_seconds + totals.depart_delay_seconds) / arrived;
    EXPECT_TRUE(drive.world.finished());
    EXPECT_TRUE(drive.is_sound());
    EXPECT_EQ(totals.removed, 0U);
    EXPECT_LE(totals.off_route, totals.requested / 50);
    EXPECT_GE(arrived, 0.97 * sumo("1", "arrived"));
    EXPECT_NEAR(totals.route_metres / arrived / sumo("1", "mean_route_length_m"), 1, 0.05);
    EXPECT_GE(trip, 0.85 * sumo_trip("0.1"));
    EXPECT_LE(trip, 1.25 * sumo_trip("1"));
  }

  fs::path folder = CROSSWAY_SOURCE_DIR "/../shared/data/sumo";
};

TEST_F(RealNetwork, OneJunctionInIngolstadtFlowsAsInSumo) { expect_like_sumo("ingolstadt1"); }
TEST_F(RealNetwork, SevenJunctionsInIngolstadtFlowAsInSumo) { expect_like_sumo("ingolstadt7"); }
TEST_F(RealNetwork, BolognaFlowsAsInSumo) { expect_like_sumo("bologna_acosta"); }
TEST_F(RealNetwork, WildauFlowsAsInSumo) { expect_like_sumo("wildau"); }

bool share_a_zone(const Site& site, TrackId a, TrackId b) {
  return std::ranges::any_of(site.clearance.passages, [&](const auto& passages) {
    return std::ranges::contains(passages[a].zones, b, &Zone::other);
  });
}

/// The difference in height at each place where one path is within a car's width of another.
std::vector<double> headroom_between(const Path& a, const Path& b) {
  std::vector<double> headroom;
  for (int metre = 0; metre < a.length(); ++metre) {
    const Vec3 here = a.at(metre);
    const Vec3 there = b.at(b.project(here.xy()));
    if (distance(here.xy(), there.xy()) < 1.8) headroom.push_back(std::abs(here.z - there.z));
  }
  return headroom;
}

TEST_F(RealNetwork, UnconnectedRoadsInBolognaAreKeptApart) {
  const Site site = lay_out(load("bologna_acosta"));
  int meetings = 0;
  for (const TrackId a : called(site.links, "m2").lanes) {
    for (const TrackId b : called(site.links, "124").lanes) {
      const std::vector<double> headroom = headroom_between(site.tracks[a].path, site.tracks[b].path);
      if (headroom.empty()) continue;
      ++meetings;
      EXPECT_TRUE(std::ranges::min(headroom) > 4.5 || share_a_zone(site, a, b)) << site.tracks[a].name;
    }
  }
  EXPECT_GT(meetings, 0);
}

TEST_F(RealNetwork, LongTrucksInWildauStartOnATinyRoad) {
  Drive drive(load("wildau"));
  const Site& site = drive.world.site();
  std::set<FlowId> still_to_start;
  for (const FlowId flow : site.flows.ids()) {
    const Journey& journey = site.flows[flow].journeys.front();
    const Link& start = site.links[journey.route.front()];
    const Track& lane = site.tracks[start.lanes.front()];
    if (site.types[journey.type].length < 15 || lane.length() - start.lead_in > 1) continue;
    still_to_start.insert(flow);
    EXPECT_TRUE(!lane.entries.empty() || lane.length() >= 15) << lane.name << " is a boundary, and was not extended";
  }
  EXPECT_FALSE(still_to_start.empty());
  while (!drive.world.finished() && !still_to_start.empty()) {
    drive.audit.step(drive.world);
    for (const Body& body : drive.bodies()) still_to_start.erase(body.flow);
  }
  EXPECT_TRUE(still_to_start.empty());
  drive.run_to(drive.world.time() + 30);
  EXPECT_TRUE(drive.is_sound());
}

}  // namespace
}  // namespace crossway::testing

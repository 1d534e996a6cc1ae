#include "serve/audience.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "serve/bytes.hpp"
#include "serve/host.hpp"
#include "serve/tab.hpp"
#include "support/drive.hpp"
#include "support/town.hpp"

namespace crossway::serve {
namespace {

World town_after(double seconds, const std::string& text) {
  const Scenario scenario = testing::written(text);
  World world(testing::site_of(scenario), scenario.run);
  while (world.time() < seconds) world.step();
  return world;
}

/// Its sides run through junctions and along roads.
Outlook wedge() { return {.ground = {{0, 0}, {500, 0}, {500, 500}}, .eye = {0, 0}}; }
bool is_in_wedge(Vec3 point) { return point.y >= 0 && point.x <= 500 && point.y <= point.x; }
bool is_anywhere(Vec3 /*point*/) { return true; }

template <class Agent>
auto poses_of(const std::vector<Agent>& agents, bool (*is_wanted)(Vec3) = is_anywhere) {
  std::multiset<std::tuple<std::uint32_t, double, double, double, double>> poses;
  for (const Agent& each : agents) {
    if (is_wanted(each.centre)) poses.emplace(each.serial, each.centre.x, each.centre.y, each.facing.x, each.speed);
  }
  return poses;
}

class Looking : public ::testing::Test {
 protected:
  World world = town_after(40, testing::town(4, 250, 2, 200));
  Frame whole;
  Glimpse glimpse;
};

TEST_F(Looking, AGlimpseIsTheWholeFrameWithinTheView) {
  const Lookout lookout(world.site());
  for (int step = 0; step < 60; ++step) {
    world.step();
    world.capture(whole);
    lookout.capture(world, wedge(), glimpse);
    ASSERT_EQ(poses_of(glimpse.frame.bodies), poses_of(whole.bodies, is_in_wedge));
    ASSERT_EQ(poses_of(glimpse.frame.walkers), poses_of(whole.walkers, is_in_wedge));
  }
  EXPECT_GT(glimpse.frame.bodies.size(), 20U);
  EXPECT_GT(glimpse.frame.walkers.size(), 5U);
  EXPECT_LT(glimpse.frame.bodies.size(), whole.bodies.size() / 2);
  EXPECT_EQ(glimpse.vehicles, whole.bodies.size());
  EXPECT_EQ(glimpse.walkers, whole.walkers.size());

  std::set<std::string> names;
  for (const SignalId row : glimpse.frame.aspects.ids()) {
    const SignalId signal = glimpse.signals.at(row.index);
    names.insert(world.site().signals[signal].name);
    EXPECT_EQ(glimpse.frame.aspects[row], whole.aspects[signal]);
    EXPECT_EQ(glimpse.frame.countdowns[row], whole.countdowns[signal]);
  }
  EXPECT_EQ(names, (std::set<std::string>{"j0_0", "j1_0", "j2_0", "j1_1", "j2_1", "j2_2"}));
}

TEST_F(Looking, ThoseWhoAreFollowedAreSeenAnywhereAndOnlyOnce) {
  const Lookout lookout(world.site());
  world.capture(whole);
  Outlook outlook{.vehicle = whole.bodies.back().serial, .walker = whole.walkers.back().serial};
  lookout.capture(world, outlook, glimpse);
  EXPECT_EQ(poses_of(glimpse.frame.bodies), poses_of(std::vector{whole.bodies.back()}));
  EXPECT_EQ(poses_of(glimpse.frame.walkers), poses_of(std::vector{whole.walkers.back()}));

  outlook.ground = {{-99, -99}, {999, -99}, {999, 999}, {-99, 999}};
  lookout.capture(world, outlook, glimpse);
  EXPECT_EQ(poses_of(glimpse.frame.bodies), poses_of(whole.bodies));
  lookout.capture(world, {.vehicle = 1'000'000}, glimpse);
  EXPECT_TRUE(glimpse.frame.bodies.empty());
}

TEST_F(Looking, OfTooManyOnlyTheNearestAreGiven) {
  const Outlook all{.ground = {{-99, -99}, {999, -99}, {999, 999}, {-99, 999}}, .eye = {750, 750}};
  Lookout(world.site(), {.vehicles = 20, .walkers = 5, .signals = 1}).capture(world, all, glimpse);
  EXPECT_EQ(glimpse.frame.bodies.size(), 20U);
  EXPECT_EQ(glimpse.frame.walkers.size(), 5U);
  for (const Body& body : glimpse.frame.bodies) EXPECT_LT(distance(body.centre.xy(), all.eye), 400);
  for (const Figure& walker : glimpse.frame.walkers) EXPECT_LT(distance(walker.centre.xy(), all.eye), 400);
  ASSERT_EQ(glimpse.signals.size(), 1U);
  EXPECT_EQ(world.site().signals[glimpse.signals.front()].name, "j3_3");
}

TEST(CameraReports, NonsenseIsIgnored) {
  EXPECT_TRUE(parse_camera(R"({"camera":{"eye":[0,0],"ground":[]}})"));
  for (const char* text :
       {R"({"camera":7})", R"({"camera":{"ground":[]}})", R"({"camera":{"eye":[0,0]}})",
        R"({"camera":{"eye":[0,1e300],"ground":[]}})", R"({"camera":{"eye":[0,0],"ground":[[1,"2"]]}})",
        R"({"camera":{"eye":[0,0],"ground":[],"vehicle":-1}})", R"({"ask":"speeds","id":1})", "seen"})
    EXPECT_FALSE(parse_camera(text)) << text;
}

std::uint32_t word_at(const std::string& bytes, std::size_t at) { return number_at<std::uint32_t>(bytes, at); }

bool is_partial(const std::string& frame) { return (word_at(frame, 16) & 4U) != 0; }
bool is_paused_and_whole(const std::string& frame) { return word_at(frame, 16) == 1; }

/// The bytes of each vehicle that is between two distances east of the origin.
std::multiset<std::string> vehicles_between(const std::string& frame, float west, float east) {
  std::multiset<std::string> vehicles;
  for (std::size_t i = 0; i < word_at(frame, 32); ++i) {
    const auto x = number_at<float>(frame, 40 + (20 * i));
    if (x >= west && x <= east) vehicles.insert(frame.substr(36 + (20 * i), 20));
  }
  return vehicles;
}

class HostingACity : public ::testing::Test {
 protected:
  void TearDown() override { server.stop(); }

  [[nodiscard]] std::string file(const std::string& path, int status = 200) const {
    const Peer peer(port);
    EXPECT_EQ(peer.get(path), status) << path;
    return peer.rest();
  }

  Server server{0};
  int port = server.port();
  Host host{server, {{"city", "City"}}, "city", town_after(30, testing::town(8, 800, 3))};
  std::jthread thread{[this] { host.run(); }};
};

TEST_F(HostingACity, EachViewerGetsItsOwnPartAndOneWithNoCameraGetsAll) {
  Tab plain(port);
  const std::string whole = plain.frame(is_paused_and_whole);
  Tab western(port);
  Tab eastern(port);
  const auto look = [](Tab& tab, int west, int east) {
    const Json ground{{west, -99}, {east, -99}, {east, 5999}, {west, 5999}};
    tab.say({{"camera", {{"id", 7}, {"eye", {west, 2800}}, {"ground", ground}}}});
    return tab.frame(is_partial);
  };
  const std::string in_the_west = look(western, -100, 1000);
  const std::string in_the_east = look(eastern, 3000, 5000);

  EXPECT_GT(word_at(in_the_west, 32), 50U);
  EXPECT_EQ(vehicles_between(in_the_west, -1e9, 1e9), vehicles_between(whole, -100, 1000));
  EXPECT_EQ(vehicles_between(in_the_east, -1e9, 1e9), vehicles_between(whole, 3000, 5000));
  const std::size_t part = 36 + (20 * word_at(in_the_west, 32));
  EXPECT_EQ(word_at(in_the_west, part), 7U);
  EXPECT_EQ(word_at(in_the_west, part + 4), word_at(whole, 32));
  EXPECT_EQ(word_at(in_the_west, part + 12), 16U);
  EXPECT_EQ(plain.ask({{"ask", "speeds"}})["links"].get<std::string>().size(), 224U);

  const Peer silent(port);
  ASSERT_EQ(silent.upgrade("Host: localhost\r\n", "?camera=1"), 101);
  const std::string first = silent.next_frame();
  EXPECT_TRUE(is_partial(first));
  EXPECT_EQ(word_at(first, 32), 0U);
}

TEST_F(HostingACity, ServesTilesAndOverlaysWithinTheSite) {
  EXPECT_EQ(Json::parse(file("/site.json"))["tiles"], (Json{{"size", 512}, {"first", {-1, -1}}, {"last", {11, 11}}}));
  EXPECT_TRUE(file("/scenery/ground.glb").starts_with("glTF"));
  EXPECT_TRUE(file("/scenery/tiles/-1/0").starts_with("glTF"));
  EXPECT_EQ(file("/scenery/tiles/2/2", 204), "");
  for (const char* name : {"12/0", "0/-2", "0", "0/0/0", "x/0", "/"})
    EXPECT_NE(file(std::string("/scenery/tiles/") + name, 404), "");
  EXPECT_NE(file("/overlays/nothing/0/0", 404), "");
  for (const std::string name : {"lanes", "waypoints", "stopZones", "detectors", "conflicts"}) {
    const std::size_t near = file("/overlays/" + name + "/4/4").size();
    EXPECT_GT(near, 1000U) << name;
    EXPECT_LT(near, file("/overlays/" + name).size() / 4) << name;
  }
}

}  // namespace
}  // namespace crossway::serve

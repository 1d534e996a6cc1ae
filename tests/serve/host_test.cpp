#include "serve/host.hpp"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <numeric>

#include "serve/tab.hpp"
#include "support/scenes.hpp"

namespace crossway::serve {
namespace {

Offer offer_of(const std::string& name) {
  return {name, name, [name] {
            const Scenario scenario = testing::example(name, {"run.step=0.5"});
            return World(testing::site_of(scenario), scenario.run);
          }};
}

bool any(const Json& /*value*/) { return true; }
bool never(const Json& /*value*/) { return false; }

class Hosting : public ::testing::Test {
 protected:
  void TearDown() override { server.stop(); }

  [[nodiscard]] Json site() const {
    const Peer peer(port);
    EXPECT_EQ(peer.get("/site.json"), 200);
    return Json::parse(peer.rest());
  }

  Server server{0};
  int port = server.port();
  Host host{server,
            {offer_of("crossroads"),
             offer_of("roundabout"),
             {"broken", "Broken", []() -> World { throw InputError({"broken.toml"}, "no roads", "add some"); }}},
            "crossroads",
            offer_of("crossroads").load()};
  std::jthread thread{[this] { host.run(); }};
};

TEST_F(Hosting, AdjustmentsShowAtOnceWhilePaused) {
  Tab tab(port);
  const Json before = tab.notice("settings", any);
  tab.say({{"command", "timeOfDay"}, {"value", 3600}});
  tab.say({{"command", "mix"}, {"kind", "car"}, {"value", 0}});
  tab.say({{"command", "green"}, {"signal", 0}, {"phase", 1}, {"value", 44}});
  tab.say({{"command", "walkers"}, {"value", 2}});
  const Json after = tab.notice("settings", [](const Json& settings) { return settings["walkers"] == 2; });
  const Json junction = tab.ask({{"ask", "junction"}, {"junction", 0}});
  EXPECT_EQ(after["mix"][0], (Json{{"kind", "car"}, {"factor", 0}, {"share", 0}}));
  EXPECT_EQ(after["clockStart"], before["clockStart"]);
  EXPECT_EQ(after["sunStart"].get<double>() + junction["time"].get<double>(), 3600);
  EXPECT_LT(tab.notice("sun", [](const Json& sun) { return sun["timeOfDay"] == 3600; })["towards"][2], 0);
  EXPECT_EQ(junction["signal"]["phases"][1]["green"], 44);
}

TEST_F(Hosting, AnswersFromEveryStep) {
  Tab tab(port);
  tab.step_to(120);
  const Json junction = tab.ask({{"ask", "junction"}, {"junction", 0}});
  EXPECT_EQ(junction["name"], site()["junctions"][0]["name"]);
  for (const Json& group : junction["signal"]["groups"]) {
    EXPECT_GT(group["past"].size(), 3U);
    EXPECT_GT(group["coming"][0][0], 120);
    EXPECT_NE(group["coming"][0][1], group["past"].back()[1]);
  }
  const Json measures = tab.ask({{"ask", "measures"}, {"junction", 0}, {"since", 100}});
  EXPECT_EQ(measures["time"], (Json{105, 110, 115, 120}));
  EXPECT_GT(measures["flow"].back(), 500);
  std::vector<int> serials(1000);
  std::ranges::iota(serials, 0);
  const Json names = tab.ask({{"ask", "names"}, {"serials", serials}});
  const auto named = std::ranges::find_if(names, &Json::is_string);
  ASSERT_NE(named, names.end());
  EXPECT_EQ(tab.ask({{"ask", "vehicle"}, {"serial", named - names.begin()}})["name"], *named);
  EXPECT_EQ(tab.ask({{"ask", "walker"}, {"serial", 1}})["kind"], "pedestrian");
}

TEST_F(Hosting, NonsenseGetsNullOrNothing) {
  Tab tab(port);
  const Json before = tab.notice("settings", any);
  for (const Json& value : {Json(-1), Json(1e30), Json(4294967297), Json("x"), Json{{"a", 1}}, Json(true)}) {
    for (const char* command : {"mix", "walkers", "green", "timeOfDay", "open"}) {
      tab.say(
          {{"command", command}, {"value", value}, {"kind", "bus"}, {"signal", 0}, {"phase", 0}, {"scenario", value}});
    }
    tab.say({{"command", "mix"}, {"value", 2}, {"kind", value}});
    tab.say({{"command", "green"}, {"value", 40}, {"signal", value}, {"phase", value}});
    for (const char* topic : {"vehicle", "walker", "names", "junction", "measures", "weather"}) {
      EXPECT_EQ(tab.ask({{"ask", topic}, {"serial", value}, {"serials", value}, {"junction", value}}), nullptr)
          << topic << value;
    }
  }
  EXPECT_EQ(tab.notice("settings", any), before);
}

TEST_F(Hosting, OpensAnOfferAndHangsUp) {
  const Json first = site();
  Tab tab(port);
  tab.say({{"command", "open"}, {"scenario", "roundabout"}});
  EXPECT_THROW(tab.next(never), std::runtime_error);
  EXPECT_EQ(site()["name"], "Roundabout");
  Tab again(port);
  EXPECT_EQ(again.notice("settings", any)["scenario"], "roundabout");
  EXPECT_EQ(again.ask({{"ask", "junction"}, {"junction", 0}})["control"], "roundabout");

  const Peer stale(port);
  const Peer fresh(port);
  ASSERT_EQ(stale.upgrade("Host: localhost\r\n", "?showing=" + first["showing"].get<std::string>()), 101);
  ASSERT_EQ(fresh.upgrade("Host: localhost\r\n", "?showing=" + site()["showing"].get<std::string>()), 101);
  EXPECT_THROW(std::ignore = stale.next_frame(), std::runtime_error);
  EXPECT_FALSE(fresh.next_frame().empty());
}

TEST_F(Hosting, AnOfferThatFailsLeavesTheWorldRunning) {
  Tab tab(port);
  tab.step_to(30);
  tab.say({{"command", "open"}, {"scenario", "campus"}});
  tab.say({{"command", "open"}, {"scenario", "broken"}});
  const Json settings = tab.notice("settings", [](const Json& each) { return each.contains("failure"); });
  EXPECT_EQ(settings["scenario"], "crossroads");
  EXPECT_TRUE(settings["failure"]["message"].get<std::string>().contains("no roads"));
  EXPECT_EQ(tab.ask({{"ask", "junction"}, {"junction", 0}})["time"], 30);
}

}  // namespace
}  // namespace crossway::serve

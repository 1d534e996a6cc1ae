// What each kind of message does to a world, and what is turned away.

#include <gmock/gmock.h>

#include "live/settings.hpp"
#include "live/twin.hpp"
#include "world/carry.hpp"
#include "world/state.hpp"

namespace crossway::live {
namespace {

using ::testing::HasSubstr;

TEST(Messages, PhasesAndWalksAreMirroredInTheNextStep) {
  Twin twin;
  ASSERT_EQ(twin.send(lights({4, 8}, {{"walks", {{"4", "walk"}, {"8", "clearance"}}}})), "accepted") << twin.cause;
  twin.run(0.1);
  const Json signal = twin.signal();
  EXPECT_EQ(signal["feed"], "default");
  for (const auto& [phase, colour] : signal["phases"].items()) {
    EXPECT_EQ(colour, phase == "4" || phase == "8" ? "green" : "red") << phase;
  }
  EXPECT_EQ(signal["walks"], (Json{{"2", "red"}, {"4", "green"}, {"6", "red"}, {"8", "yellow"}}));
}

TEST(Messages, GroupsGoByMovementOrByTheNamesThatAreRead) {
  Twin twin;
  ASSERT_EQ(twin.send({{"type", "signal"}, {"groups", {{"EB", "green"}, {"wbt", "GREEN"}}}}), "accepted") << twin.cause;
  twin.run(0.1);
  const Json groups = twin.signal()["groups"];
  EXPECT_EQ(groups["west:left"], "permitted") << groups;
  EXPECT_EQ(groups["east:left"], "red");
  twin.send(lights({2}));
  twin.run(0.1);
  ASSERT_EQ(twin.send({{"type", "signal"}, {"groups", groups}}), "accepted") << twin.cause;
  twin.run(0.1);
  EXPECT_EQ(twin.signal()["groups"], groups);
}

TEST(Messages, AControllerWithMoreLightsThanTheSiteStillDrivesIt) {
  Twin twin;
  World plain(testing::site_of(testing::written(testing::lights(20))), {});
  twin.attach(plain, false);
  ASSERT_EQ(twin.send(lights({2, 12})), "accepted");
  EXPECT_THAT(twin.cause, HasSubstr("no phase 12"));
  plain.step();
  EXPECT_EQ(twin.signal()["phases"]["2"], "green");

  const auto shown = [&](const Json& groups, const std::string& movement) {
    EXPECT_EQ(twin.send({{"type", "signal"}, {"groups", groups}}), "accepted") << twin.cause;
    plain.step();
    return plain.state().signals.aspects(SignalId(0))[twin.feeds.directory().groups(SignalId(0), "", movement).front()];
  };
  EXPECT_TRUE(is_go(shown({{"EBL", "red"}, {"EBT", "green"}, {"EBR", "green"}}, "EBR")));
  EXPECT_TRUE(is_go(shown({{"EBL", "green"}, {"EBT", "red"}, {"EBR", "red"}}, "EBL")));
  EXPECT_EQ(shown({{"EB", "green"}, {"EBL", "red"}}, "EBL"), Aspect::Red);
}

TEST(Messages, OrdersHoldFlashAndResume) {
  Twin twin;
  ASSERT_EQ(twin.send({{"type", "signal"}, {"order", "hold"}, {"phase", 2}, {"period", 600}}), "accepted");
  twin.run(50);
  EXPECT_EQ(twin.signal()["phases"]["4"], "green");
  ASSERT_EQ(twin.send({{"type", "signal"}, {"order", "flash"}}), "accepted");
  twin.run(40);
  EXPECT_EQ(twin.signal()["groups"]["north:left"], "flashing");
  EXPECT_EQ(twin.signal()["groups"]["west:left"], "stop_then_go");
  EXPECT_EQ(twin.send({{"type", "signal"}, {"order", "plan"}, {"plan", "night"}}), "refused");
  EXPECT_THAT(twin.cause, HasSubstr(R"(it has "main")"));
  EXPECT_EQ(twin.send({{"type", "signal"}, {"order", "resume"}}), "accepted");
  EXPECT_EQ(twin.signal()["feed"], nullptr);
}

TEST(Messages, ACountBringsExactlyItsVehiclesOfItsClass) {
  Twin twin;
  const Json counts{{"NBL", 3}, {"EBT", 7}, {"NBU", 0}};
  ASSERT_EQ(twin.send({{"type", "count"}, {"counts", counts}, {"interval", 20}, {"class", "van"}}), "accepted");
  twin.run(21);
  EXPECT_EQ(twin.requested(), 10U);
  const Json vehicles = Json::parse(vehicles_json(twin.drive.world))["vehicles"];
  ASSERT_GT(vehicles.size(), 5U);
  for (const Json& vehicle : vehicles) EXPECT_EQ(vehicle["kind"], "van");
}

TEST(Messages, ADetectorCallsItsPhaseAndMayBringAVehicle) {
  Twin twin;
  ASSERT_EQ(twin.send({{"type", "detector"}, {"phase", 4}}), "accepted") << twin.cause;
  ASSERT_EQ(twin.send({{"type", "detector"}, {"phase", 2}, {"pedestrian", true}}), "accepted") << twin.cause;
  const SignalPlan& plan = twin.drive.world.site().signals[SignalId(0)];
  EXPECT_THAT(plan.groups[std::get<TripDetector>(twin.commands.front().action).group].name, HasSubstr("west:"));
  EXPECT_TRUE(plan.groups[std::get<TripDetector>(twin.commands.back().action).group].walkers);
  ASSERT_EQ(twin.send({{"type", "detector"}, {"phase", 4}, {"vehicle", true}}), "accepted") << twin.cause;
  ASSERT_EQ(twin.send({{"type", "detector"}, {"movement", "SBL"}, {"vehicle", true}, {"call", false}}), "accepted");
  EXPECT_TRUE(std::holds_alternative<RequestVehicles>(twin.commands.back().action));
  twin.run(1);
  EXPECT_EQ(twin.requested(), 2U);
}

TEST(Messages, DemandAndClosuresLastThroughSilenceAndEdits) {
  Twin twin(1);
  const Json site = Json::parse(site_json(twin.feeds.directory()));
  EXPECT_EQ(site["junctions"][0]["phases"], (Json{1, 2, 3, 4, 5, 6, 7, 8}));
  for (const Json& flow : site["flows"]) {
    EXPECT_EQ(twin.send({{"type", "demand"}, {"flow", flow}, {"scale", 0}}), "accepted") << twin.cause;
  }
  twin.send({{"type", "demand"}, {"scale", 2}});
  twin.send({{"type", "closure"}, {"road", "north"}, {"lane", 2}});
  twin.run(20);
  EXPECT_EQ(twin.requested(), 0U);
  EXPECT_EQ(twin.state()["demand_scale"], 2);
  EXPECT_GE(twin.status()["closed_lanes"][0]["path"].size(), 2U);
  twin.send(lights({4, 8}));

  World edited(testing::site_of(testing::example("four-phase", {"junction.centre.arm_length=200"})), crossroads().run);
  carry_over(twin.drive.world, edited);
  twin.attach(edited, true);
  for (int step = 0; step < 40; ++step) edited.step();
  EXPECT_EQ(twin.state()["closed_lanes"], Json::parse(R"([{"road": "north", "lane": 2}])"));
  EXPECT_EQ(twin.signal()["phases"]["4"], "green");
  EXPECT_EQ(edited.totals().requested, 0U);

  World other(shared_crossroads(), crossroads().run);
  twin.attach(other, false);
  twin.wait(10);
  EXPECT_TRUE(other.state().commands.empty());
}

TEST(Messages, WhatIsMalformedOrDoesNotFitChangesNothingAndSaysWhy) {
  Twin twin;
  const std::vector<std::array<std::string, 3>> cases{
      {"", "malformed", "not JSON"},
      {"{\"type\": \"\xff\"}", "malformed", "not JSON"},
      {std::string(100'000, '['), "malformed", "nested"},
      {std::string(kMostBytes + 1, ' '), "malformed", "bytes"},
      {Json(std::vector<int>(kLargestBatch + 1)).dump(), "malformed", "at most 1000"},
      {"7", "malformed", "a JSON object"},
      {R"({"type": "demand", "scale": 1e999})", "malformed", "not JSON"},
      {R"({"type": "demand", "scale": -1})", "malformed", "from 0 to 100"},
      {R"({"type": "weather"})", "malformed", "give signal"},
      {R"({"type": "closure", "road": "north", "close": false})", "malformed", R"(did you mean "closed")"},
      {R"({"type": "signal", "phases": {"two": "green"}})", "malformed", "phase numbers"},
      {R"({"type": "signal", "phases": {"2": "blue"}})", "malformed", "one of green"},
      {R"({"type": "heartbeat", "time": "noon"})", "malformed", "since 1970"},
      {counted(1, {{"count", 1.5}}).dump(), "malformed", "whole number"},
      {counted(1, {{"junction", "nowhere"}}).dump(), "refused", R"("centre")"},
      {counted(1, {{"class", "tram"}}).dump(), "refused", "no class"},
      {R"({"type": "count", "counts": {"NBT": 4, "XYZ": 1}, "interval": 1})", "refused", "no movement"},
      {R"({"type": "closure", "road": "north", "lane": 9})", "refused", "no lane 9"},
      {R"({"type": "detector", "phase": 12})", "refused", "no phase 12"},
      {lights({2, 4}).dump(), "refused", "conflict"},
      {R"({"type": "signal", "groups": {"NBT": "green", "EBT": "green"}})", "refused", "conflict"}};
  for (const auto& [text, outcome, cause] : cases) {
    const Json receipt = twin.receipt_for(text);
    EXPECT_EQ(receipt[outcome], 1) << text.substr(0, 80);
    EXPECT_THAT(receipt["receipts"][0].value("cause", ""), HasSubstr(cause));
  }
  EXPECT_TRUE(twin.commands.empty());
  const Json totals = twin.status()["totals"];
  EXPECT_EQ(totals["malformed"].get<std::size_t>() + totals["refused"].get<std::size_t>(), cases.size());
}

TEST(Messages, ABatchSharesItsKeysAndJudgesEachAlone) {
  Twin twin;
  const Json batch{{"feed", "loops"}, {"seq", 4}, {"messages", {counted(1), "junk", counted(1)}}};
  const Json first = twin.receipt_for(batch.dump());
  EXPECT_EQ(first["accepted"], 2);
  EXPECT_EQ(first["receipts"][1]["outcome"], "malformed");
  EXPECT_EQ(first["receipts"][2], (Json{{"feed", "loops"}, {"seq", 4}, {"outcome", "accepted"}}));
  EXPECT_EQ(twin.receipt_for(batch.dump())["repeated"], 2);
  twin.run(1);
  EXPECT_EQ(twin.requested(), 2U);
}

TEST(Messages, APausedWorldAcceptsNoVehicleThatItWouldDrop) {
  Twin twin;
  std::size_t accepted = 0;
  while (twin.send(counted(10'000, {{"interval", 80'000}})) == "accepted" && accepted < 1'000'000) accepted += 10'000;
  EXPECT_THAT(twin.cause, HasSubstr("ahead of their time"));
  twin.run(0.1);
  EXPECT_EQ(twin.drive.world.state().traffic.expected.size() + twin.requested(), accepted);
}

TEST(Messages, ConflictingGreensAndSkippedYellowsNeverCauseAnOverlap) {
  Twin twin(1.5);
  const std::vector<Json> states{lights({2, 6}), lights({4, 8}), lights({1, 5}),       lights({3, 7}),
                                 lights({2, 5}), lights({2, 4}), lights({1, 2, 3, 8}), lights({4, 7})};
  for (std::size_t turn = 0; turn < 70; ++turn) {
    twin.send(states[((turn * turn) + (turn / 3)) % states.size()]);
    twin.run(0.3 + (0.7 * (turn * 5 % 7)));
  }
  EXPECT_GT(twin.status()["totals"]["refused"], 5);
  EXPECT_GT(twin.drive.audit.stop_lines_crossed(), 30);
  // Whoever cannot stop for a red that had no yellow does cross the line.
  for (const std::string& fault : twin.drive.audit.faults()) EXPECT_THAT(fault, HasSubstr("runs the red light"));
}

TEST(Messages, TimesAndAddressesAreReadInTheirUsualSpellings) {
  for (const char* text : {"2001-09-09T01:46:40.5Z", "2001-09-09 01:46:40.500", "2001-09-08T18:46:40.5-07:00",
                           "2001-09-09T07:16:40.5+0530", "2001-09-09T09:46:40.5+08"}) {
    EXPECT_EQ(time_in(text), 1e9 + 0.5) << text;
  }
  EXPECT_EQ(time_in("2001-02-30T00:00:00Z"), std::nullopt);
  EXPECT_EQ(read_messages(R"({"type": "heartbeat", "time": 1000000000500})")[0].envelope.time, 1e9 + 0.5);
  EXPECT_EQ(broker_at("localhost").port, 1883);
  EXPECT_EQ(broker_at("mqtts://localhost").port, 8883);
  EXPECT_EQ(broker_at("mqtt://[::1]:1884/").host, "::1");
  for (const char* address : {"", "localhost:0", "localhost:x", "ws://localhost", "me:secret@localhost", "::1"}) {
    EXPECT_THROW(broker_at(address), InputError) << address;
  }
}

}  // namespace
}  // namespace crossway::live

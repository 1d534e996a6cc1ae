// Messages that come twice, out of order, late or not at all.

#include "live/twin.hpp"

namespace crossway::live {
namespace {

constexpr double kSomeDay = 1.7e9;

Json closure(bool closed, const Json& more = Json::object()) {
  Json message{{"type", "closure"}, {"road", "north"}, {"lane", 2}, {"closed", closed}};
  message.update(more);
  return message;
}

TEST(Order, AnOvertakenStateIsLateAndAnOvertakenCountIsNot) {
  for (const char* key : {"seq", "time"}) {
    Twin twin;
    EXPECT_EQ(twin.send(lights({4}, {{key, 4}})), "accepted");
    EXPECT_EQ(twin.send(lights({2}, {{key, 3}})), "late");
    EXPECT_EQ(twin.send(closure(true, {{key, 2}})), "accepted");
    EXPECT_EQ(twin.send(closure(false, {{key, 1}})), "late");
    EXPECT_EQ(twin.send(counted(3, {{key, 0}})), "accepted");
    twin.run(1);
    EXPECT_EQ(twin.signal()["phases"]["4"], "green");
    EXPECT_EQ(twin.state()["closed_lanes"].size(), 1U);
    EXPECT_EQ(twin.requested(), 3U);
    EXPECT_EQ(twin.status()["feeds"][0]["late"], 2);
  }
}

TEST(Order, ACountThatComesAgainIsKnownByItsIdItsSeqOrItsTime) {
  Twin twin;
  for (const Json& mark : {Json{{"id", "a"}}, Json{{"seq", 9}}, Json{{"time", kSomeDay}}}) {
    EXPECT_EQ(twin.send(counted(2, mark)), "accepted");
    EXPECT_EQ(twin.send(counted(2, mark)), "repeated");
    twin.wait(60);
    EXPECT_EQ(twin.send(counted(2, mark)), "repeated");
  }
  EXPECT_EQ(twin.send(counted(2, {{"id", "a"}, {"feed", "other"}})), "accepted");
  EXPECT_EQ(twin.send(counted(1, {{"id", "b"}, {"class", "tram"}})), "refused");
  EXPECT_EQ(twin.send(counted(1, {{"id", "b"}})), "accepted");
  twin.run(1);
  EXPECT_EQ(twin.requested(), 9U);
}

TEST(Order, ANewSessionStartsAgainAndTheOldOneCannotUndoIt) {
  Twin twin;
  twin.send(counted(1, {{"session", "a"}, {"seq", 1}}));
  twin.send(lights({2}, {{"session", "a"}, {"seq", 50}}));
  EXPECT_EQ(twin.send(counted(1, {{"session", "b"}, {"seq", 1}})), "accepted");
  EXPECT_EQ(twin.send(lights({4}, {{"session", "b"}, {"seq", 2}})), "accepted");
  EXPECT_EQ(twin.send(lights({2}, {{"session", "a"}, {"seq", 51}})), "late");
  EXPECT_EQ(twin.send(counted(1, {{"session", "a"}, {"seq", 1}})), "repeated");
  EXPECT_EQ(twin.send(counted(1, {{"session", "a"}, {"seq", 52}})), "accepted");
}

TEST(Order, ARestartWithoutASessionIsNoticed) {
  Twin twin;
  for (int seq = 1; seq <= 9; ++seq) twin.send(lights({2}, {{"seq", seq}}));
  EXPECT_EQ(twin.send(lights({4}, {{"seq", 5}})), "refused");
  EXPECT_EQ(twin.send(lights({4}, {{"seq", 1}})), "accepted");
  for (int seq = 2; seq <= 9; ++seq) EXPECT_EQ(twin.send(lights({4}, {{"seq", seq}})), "accepted");
  twin.wait(6);
  EXPECT_EQ(twin.send(lights({2}, {{"seq", 5}})), "accepted");

  const auto timed = [](int seq, int time) { return counted(1, {{"feed", "timed"}, {"seq", seq}, {"time", time}}); };
  twin.send(timed(700, 100));
  EXPECT_EQ(twin.send(timed(695, 101)), "accepted");
  EXPECT_EQ(twin.send(timed(700, 100)), "repeated");
  EXPECT_EQ(twin.send(timed(700, 102)), "accepted");
}

TEST(Order, ABacklogOfStatesIsLateWhateverTheSendersClockSays) {
  for (const double skew : {0.0, -7200.0, 7200.0}) {
    Twin twin;
    const auto at = [&](double time) { return Json{{"time", kSomeDay + skew + time}}; };
    EXPECT_EQ(twin.send(lights({2}, at(0))), "accepted");
    twin.wait(30);
    for (int sent = 1; sent < 25; ++sent) EXPECT_EQ(twin.send(lights({4}, at(sent))), "late");
    EXPECT_EQ(twin.signal()["feed"], nullptr);
    EXPECT_EQ(twin.send(counted(1, at(3))), "accepted");
    EXPECT_EQ(twin.send(lights({4}, at(29))), "accepted");
  }
}

TEST(Order, AClockThatIsPutBackIsFollowed) {
  Twin twin;
  twin.send(lights({2}, {{"time", kSomeDay + 3600}}));
  for (int second = 1; second <= 10; ++second) {
    twin.wait(1);
    EXPECT_EQ(twin.send(lights({4}, {{"time", kSomeDay + second}})), second <= 6 ? "late" : "accepted") << second;
  }
}

TEST(Order, OnlyWhatLastsIsTakenFromARetainedMessageAndOnlyOnce) {
  Twin twin;
  EXPECT_EQ(twin.send(lights({2}), true), "late");
  EXPECT_EQ(twin.send(counted(5), true), "late");
  EXPECT_EQ(twin.send(closure(true), true), "accepted");
  EXPECT_EQ(twin.send(closure(false)), "accepted");
  EXPECT_EQ(twin.send(closure(true), true), "repeated");
  EXPECT_EQ(twin.send(closure(true)), "accepted");
}

TEST(Order, MemoryIsBoundedAndABusyFeedDoesNotCrowdOutASlowOne) {
  Twin twin(0, 200);
  twin.send(counted(1, {{"feed", "slow"}, {"id", 1}}));
  for (int seq = 0; seq < 1000; ++seq) twin.send(counted(0, {{"seq", seq}}));
  EXPECT_LE(twin.feeds.all().at("default").ledger.size(), 200U);
  EXPECT_EQ(twin.send(counted(1, {{"feed", "slow"}, {"id", 1}})), "repeated");
  EXPECT_EQ(twin.send(counted(0, {{"seq", 20}})), "late");
  for (std::size_t feed = 0; feed < Feeds::kMostFeeds; ++feed) twin.send({{"type", "heartbeat"}, {"feed", feed}});
  EXPECT_EQ(twin.send({{"type", "heartbeat"}, {"feed", "one more"}}), "refused");
  twin.wait(6);
  EXPECT_EQ(twin.send({{"type", "heartbeat"}, {"feed", "one more"}}), "accepted");
  EXPECT_EQ(twin.feeds.all().size(), Feeds::kMostFeeds);
}

TEST(Silence, AJunctionFallsBackToItsPlanAndIsTakenOverAgain) {
  Twin twin(1);
  twin.send(lights({2, 6}));
  for (int beat = 0; beat < 15; ++beat) {
    twin.run(4);
    twin.send({{"type", "heartbeat"}});
  }
  twin.run(4.9);
  EXPECT_EQ(twin.status()["feeds"][0]["state"], "live");
  EXPECT_EQ(twin.signal()["phases"]["2"], "green");
  twin.run(0.3);
  EXPECT_EQ(twin.status()["feeds"][0]["state"], "stale");
  EXPECT_EQ(twin.status()["feeds"][0]["fallen_back"], Json::array({"centre"}));
  while (twin.signal()["phases"]["4"] != "green" && twin.now < 300) twin.run(1);
  EXPECT_LT(twin.now, 300);
  EXPECT_TRUE(twin.drive.is_sound());
  twin.send(lights({2, 6}));
  twin.run(0.1);
  EXPECT_EQ(twin.status()["feeds"][0]["state"], "live");
  EXPECT_EQ(twin.signal()["phases"]["2"], "green");
}

TEST(Silence, ASlowFeedStatesItsPeriodButCannotFreezeLightsWithIt) {
  Twin twin;
  twin.send(counted(1, {{"period", 300}}));
  twin.wait(304);
  EXPECT_TRUE(twin.feeds.is_any_live());
  twin.wait(2);
  EXPECT_FALSE(twin.feeds.is_any_live());
  twin.send(lights({2}));
  twin.wait(6);
  EXPECT_EQ(twin.signal()["feed"], nullptr);
}

TEST(Silence, AnOrdersPeriodDoesNotFreezeTheStatesThatFollow) {
  Twin twin;
  ASSERT_EQ(twin.send({{"type", "signal"}, {"order", "flash"}, {"period", 3600}}), "accepted");
  twin.wait(60);
  EXPECT_EQ(twin.signal()["feed"], "default");
  twin.send(lights({2}));
  EXPECT_EQ(twin.status()["feeds"][0]["stale_after_s"], 5);
  twin.wait(6);
  EXPECT_EQ(twin.signal()["feed"], nullptr);
}

TEST(Silence, ALateStateWithAConflictDoesNotEndTheOneThatShows) {
  Twin twin;
  twin.send(lights({2}, {{"seq", 3}}));
  EXPECT_EQ(twin.send(lights({2, 4}, {{"seq", 2}})), "late");
  for (int second = 0; second < 8; ++second) {
    twin.send({{"type", "heartbeat"}});
    twin.wait(1);
  }
  EXPECT_EQ(twin.signal()["feed"], "default");
}

TEST(Silence, HeartbeatsDoNotKeepUpLightsThatTheFeedHasLeft) {
  Twin twin;
  twin.send(lights({2}));
  for (int second = 0; second < 6; ++second) {
    twin.send(lights({2, 4}));
    twin.send({{"type", "heartbeat"}});
    twin.wait(1);
  }
  EXPECT_TRUE(twin.feeds.is_any_live());
  EXPECT_EQ(twin.signal()["feed"], nullptr);
}

TEST(Silence, ASecondFeedGetsASignalOnlyWhenTheFirstIsStale) {
  Twin twin;
  twin.send(lights({2}));
  twin.send(lights({2}));
  EXPECT_EQ(twin.send(lights({4}, {{"feed", "spare"}})), "refused");
  EXPECT_EQ(twin.commands.size(), 1U);
  twin.wait(6);
  EXPECT_EQ(twin.send(lights({4}, {{"feed", "spare"}})), "accepted");
  EXPECT_EQ(twin.signal()["feed"], "spare");
}

}  // namespace
}  // namespace crossway::live

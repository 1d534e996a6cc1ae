// A world on show, fed through its gateway and through a broker that is killed.

#include "live/broker.hpp"

#include <future>
#include <set>

#include "live/twin.hpp"
#include "serve/host.hpp"
#include "serve/tab.hpp"
#include "world/replay.hpp"

namespace crossway::serve {
namespace {

using live::counted;
using live::lights;
using Reading = Gateway::Reading;

/// No demand and no duration: it runs only for its feeds.
World empty_world() {
  const Scenario scenario = testing::written(testing::lights(20), {"run.step=0.1"});
  return {testing::site_of(scenario), scenario.run};
}

class Live : public ::testing::Test {
 protected:
  void TearDown() override { stop(); }

  void start(const live::FeedSettings& settings, bool read_only = false) {
    World world = empty_world();
    recording = recording_header(world);
    const auto note = [this, site = world.shared_site()](const Command& command) {
      recording += recording_line(*site, command);
    };
    const auto end = [this](const World& last) { recording += recording_end(last); };
    gateway.emplace(settings);
    host.emplace(server, std::vector<Offer>{{"own", "Own", empty_world}}, "own", std::move(world),
                 Terms{.on_command = note, .on_end = end, .read_only = read_only}, Editing(), &*gateway);
    thread = std::jthread([this] { host->run(); });
  }
  void start_with_mqtt() { start({.stale_after = 600, .broker = {{.host = "localhost", .port = port}}}); }
  void stop() {
    server.stop();
    thread = {};
    host.reset();
  }

  Gateway::Answer push(const std::string& text) {
    std::promise<Gateway::Answer> promise;
    gateway->push({.text = text}, [&](Gateway::Answer answer) { promise.set_value(std::move(answer)); });
    return promise.get_future().get();
  }
  Json read(Reading reading) {
    std::promise<std::string> promise;
    gateway->read(reading, [&](Gateway::Answer answer) { promise.set_value(std::move(answer.json)); });
    return Json::parse(promise.get_future().get());
  }
  void await_broker(bool connected) {
    await("the connection", [&] { return read(Reading::Feeds)["broker"]["connected"] == connected; });
  }
  void await_steps() {
    const int tick = read(Reading::State)["tick"];
    await("steps", [&] { return read(Reading::State)["tick"] > tick + 2; });
  }
  int requested() {
    await_steps();
    return read(Reading::State)["totals"]["requested"];
  }

  void expect_the_same_replay() {
    stop();
    World world = empty_world();
    Replay replay(read_recording(recording, "live.jsonl", world.site()));
    for (replay.feed(world); !replay.is_over(); replay.feed(world)) world.step();
    EXPECT_GT(world.totals().requested, 0U);
    EXPECT_EQ(replay.state_hash(), replay.recording().state_hash);
  }

  Server server{0};
  int port = free_port();
  Broker broker;
  std::string recording;
  std::optional<Gateway> gateway;
  std::optional<Host> host;
  std::jthread thread;
};

/// The numbers of the messages that a sender has receipts for.
std::set<int> confirmed(Sender& sender) {
  std::set<int> numbers;
  for (const Json& each : sender.heard["crossway/receipts/loops"]) {
    EXPECT_EQ(each["accepted"].get<int>() + each["repeated"].get<int>(), 1) << each;
    numbers.insert(each["receipts"][0]["seq"].get<int>());
  }
  return numbers;
}

TEST_F(Live, ViewersSeeAFeedGoStaleAndItsRunReplays) {
  start({.stale_after = 0.3});
  push(Json{{"type", "heartbeat"}, {"feed", "keeper"}, {"period", 600}}.dump());
  Tab tab(server.port(), false);
  const Json batch{lights({2, 6}), counted(4), Json{{"type", "detector"}, {"phase", 4}, {"vehicle", true}},
                   Json{{"type", "closure"}, {"road", "north"}}, Json{{"type", "demand"}, {"scale", 2}}};
  const Gateway::Answer answer = push(batch.dump());
  ASSERT_EQ(Json::parse(answer.json)["accepted"], 5) << answer.json;
  const Json status = tab.notice("feeds", [](const Json& each) {
    return each["feeds"].size() == 2 && each["feeds"][0]["state"] == "stale" && !each["closed_lanes"].empty();
  });
  EXPECT_EQ(status["feeds"][0]["fallen_back"], Json::array({"centre"}));
  EXPECT_EQ(requested(), 5);
  EXPECT_EQ(push("{").status, 400U);
  EXPECT_EQ(push(lights({2, 4}).dump()).status, 422U);
  EXPECT_EQ(push(std::string(live::kMostBytes + 1, ' ')).status, 413U);
  expect_the_same_replay();
}

TEST_F(Live, AReplayTakesNoMessages) {
  start({}, true);
  EXPECT_EQ(push(counted(1).dump()).status, 403U);
  EXPECT_EQ(read(Reading::Site)["junctions"][0]["id"], "centre");
}

TEST(Gateway, TurnsAwayWhatItHasNoRoomFor) {
  Gateway gateway;
  const std::string batch = Json(std::vector<Json>(1000, {{"type", "heartbeat"}})).dump();
  std::vector<unsigned> statuses;
  for (int i = 0; i < 21; ++i) {
    gateway.push({.text = batch}, [&](const Gateway::Answer& answer) { statuses.push_back(answer.status); });
  }
  EXPECT_TRUE(gateway.is_busy());
  EXPECT_EQ(statuses, std::vector<unsigned>{503});
}

TEST_F(Live, ItWaitsForABrokerAndPublishesToIt) {
  start_with_mqtt();
  const auto error = [&] { return read(Reading::Feeds)["broker"]["error"].dump(); };
  await("a failure", [&] { return error().contains("refused"); });
  broker.start(port, false, false);
  await("a refusal", [&] { return error().contains("not authorised"); });
  broker.stop(SIGKILL);
  broker.start(port, false);
  Sender sender(port);
  sender.subscribe("crossway/#");
  for (const std::string topic : {"online", "site", "state", "status", "measures"}) {
    sender.until(topic, [&] { return sender.heard.contains("crossway/" + topic); });
  }
  EXPECT_EQ(sender.heard["crossway/online"].back(), true);
  EXPECT_EQ(sender.heard["crossway/site"].back(), read(Reading::Site));
  stop();
  sender.until("a farewell", [&] { return sender.heard["crossway/online"].back() == false; });
}

TEST_F(Live, KillingTheBrokerLosesNothingWithAReceiptAndResendsCountOnce) {
  constexpr int kMessages = 240;
  // This broker keeps nothing, so all rests on the receipts.
  broker.start(port, false);
  start_with_mqtt();
  std::set<int> done;
  for (const int until : {80, 160, kMessages}) {
    await_broker(true);
    Sender sender(port);
    sender.subscribe("crossway/receipts/#");
    for (int seq = 0; seq < until; ++seq) {
      if (!done.contains(seq) || seq % 10 == 0) sender.send(counted(1, {{"seq", seq}}));
    }
    const int enough = until == kMessages ? until : until - 50;
    sender.until("receipts", [&] {
      done.merge(confirmed(sender));
      return std::cmp_greater_equal(done.size(), enough);
    });
    broker.stop(SIGKILL);
    await_broker(false);
    EXPECT_GE(requested(), std::ssize(done));
    broker.start(port, false);
  }
  EXPECT_EQ(requested(), kMessages);
  EXPECT_EQ(read(Reading::Feeds)["totals"]["accepted"], kMessages);
  EXPECT_GT(read(Reading::Feeds)["totals"]["repeated"], 0);
  expect_the_same_replay();
}

TEST_F(Live, KillingAPersistentBrokerLosesNothingThatItAcknowledged) {
  broker.start(port);
  start_with_mqtt();
  await_broker(true);
  int sent = 0;
  for (const int signal : {SIGTERM, SIGKILL}) {
    broker.stop(signal);
    await_broker(false);
    // On another port the broker has to keep these for the engine, which cannot find it.
    const int elsewhere = free_port();
    broker.start(elsewhere);
    Sender sender(elsewhere);
    for (int i = 0; i < 30; ++i) sender.send(counted(1, {{"id", sent++}}));
    sender.until("acknowledgements", [&] { return sender.acknowledged == 30; });
    // Mosquitto saves just after it acknowledges, and before it hears anything more.
    if (signal == SIGKILL) sender.subscribe("nothing");
    broker.stop(signal);
    broker.start(port);
    await("what was kept", [&] { return read(Reading::Feeds)["totals"]["accepted"] == sent; });
    EXPECT_EQ(requested(), sent);
  }
}

}  // namespace
}  // namespace crossway::serve

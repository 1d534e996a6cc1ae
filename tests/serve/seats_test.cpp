#include "serve/seats.hpp"

#include <gtest/gtest.h>

#include <format>
#include <nlohmann/json.hpp>

#include "core/garage.hpp"
#include "game/state.hpp"
#include "serve/game_news.hpp"

namespace crossway::serve {
namespace {

using std::chrono::milliseconds;
using Wheel = TakeWheel::Order;

class Seating : public ::testing::Test {
 protected:
  Seating() {
    site.garage = std::make_shared<Garage>(Garage{.models = {{.name = "van"}, {.name = "rover"}}});
    site.game = std::make_shared<GameRules>(
        GameRules{.cars = {"van"}, .opponents = 5, .difficulty = Difficulty::Hard, .round_seconds = 45});
  }

  [[nodiscard]] Order read(std::string_view text) const { return parse_order(text, &site).value(); }

  std::vector<Action> say(std::uint32_t driver, std::string_view text, int at = 0) {
    Order order = read(text);
    order.driver = driver;
    return seats.hear(order, time(at));
  }

  static Seats::Clock::time_point time(int at) { return Seats::Clock::time_point(milliseconds(at)); }

  Site site;
  Seats seats;
};

TEST_F(Seating, ReadsWhatADriverAsksFor) {
  const TakeWheel fresh = read(R"({"command": "drive", "model": "rover", "near": [3, -4.5]})").wheel;
  EXPECT_EQ(std::tuple(fresh.order, fresh.model, fresh.near.x, fresh.near.y),
            std::tuple(Wheel::NewCar, "rover", 3, -4.5));
  const TakeWheel vehicle = read(R"({"command": "drive", "vehicle": 41})").wheel;
  EXPECT_EQ(std::pair(vehicle.order, vehicle.target), std::pair(Wheel::Vehicle, 41U));
  const TakeWheel car = read(R"({"command": "drive", "car": 2})").wheel;
  EXPECT_EQ(std::pair(car.order, car.target), std::pair(Wheel::Car, 2U));
  const CarControls held =
      read(R"({"command": "steer", "steer": -1, "throttle": 0.5, "brake": 0.25, "handbrake": true})").wheel.controls;
  EXPECT_EQ(std::tuple(held.steer, held.throttle, held.brake, held.handbrake), std::tuple(-1, 0.5, 0.25, true));
  EXPECT_EQ(read(R"({"command": "recover"})").wheel.order, Wheel::Reset);
  EXPECT_EQ(read(R"({"command": "leave"})").wheel.order, Wheel::Leave);
}

TEST_F(Seating, StartsARoundByTheScenariosRulesUnlessToldOtherwise) {
  const auto terms = [&](std::string_view text) {
    const Play play = read(text).play;
    return std::tuple(play.order, play.opponents, play.difficulty, play.seconds);
  };
  EXPECT_EQ(terms(R"({"command": "play", "order": "start"})"), std::tuple(Play::Order::Start, 5, Difficulty::Hard, 45));
  EXPECT_EQ(terms(R"({"command": "play", "order": "start", "opponents": 0, "difficulty": "easy", "seconds": 900})"),
            std::tuple(Play::Order::Start, 0, Difficulty::Easy, 900));
  EXPECT_EQ(read(R"({"command": "play", "order": "stop"})").play.order, Play::Order::Stop);
}

TEST_F(Seating, IgnoresAnOrderWithAnythingUnfitInIt) {
  const std::map<std::string, std::vector<std::string>> unfit{
      {R"("drive")",
       {R"("model": "tank")", R"("model": 1)", R"("near": [0])", R"("near": [0, "x"])", R"("near": [0, 1e30])",
        R"("vehicle": -1)", R"("vehicle": 16777216)", R"("car": 0.5)", R"("car": 4294967296)",
        R"("car": 0, "vehicle": 1)"}},
      {R"("steer")",
       {R"("steer": 1.01)", R"("throttle": -2)", R"("throttle": null)", R"("brake": -0.1)", R"("handbrake": 1)"}},
      {R"("play", "order": "start")",
       {R"("model": "rover")", R"("opponents": 8)", R"("opponents": -1)", R"("difficulty": "")", R"("seconds": 4)",
        R"("seconds": 901)"}},
      {R"("play")", {R"("order": "loop")", R"("order": 0)", R"("model": "van")"}},
      {R"("reset")", {R"("car": 0)"}}};
  for (const auto& [command, members] : unfit) {
    for (const std::string& member : members) {
      EXPECT_FALSE(parse_order(std::format(R"({{"command": {}, {}}})", command, member), &site)) << member;
    }
  }
  site.game = nullptr;
  EXPECT_FALSE(parse_order(R"({"command": "play", "order": "join"})", &site));
}

TEST_F(Seating, ReleasesAnOpenThrottleOnceAfterASecondOfSilence) {
  say(1, R"({"command": "steer", "throttle": 1})");
  say(2, R"({"command": "steer", "throttle": 1})");
  say(1, R"({"command": "steer", "throttle": -1})", 900);
  say(2, R"({"command": "steer", "steer": 1})", 900);
  EXPECT_EQ(seats.next_release(), time(1900));
  EXPECT_TRUE(seats.release_silent(time(1899)).empty());
  const std::vector<Action> actions = seats.release_silent(time(1900));
  ASSERT_EQ(actions.size(), 1U);
  EXPECT_EQ(std::get<TakeWheel>(actions[0]).order, Wheel::Release);
  EXPECT_EQ(std::get<TakeWheel>(actions[0]).driver, 1U);
  EXPECT_TRUE(seats.release_silent(time(9000)).empty());
}

TEST_F(Seating, ShutsTheThrottleForTheAutopilotAndThenLeavesItAlone) {
  say(1, R"({"command": "steer", "throttle": 1})");
  const std::vector<Action> actions = say(1, R"({"command": "autopilot"})");
  ASSERT_EQ(actions.size(), 2U);
  EXPECT_EQ(std::get<TakeWheel>(actions[0]).controls.throttle, 0);
  EXPECT_EQ(std::get<TakeWheel>(actions[1]).order, Wheel::Autopilot);
  EXPECT_FALSE(seats.next_release());
}

TEST_F(Seating, LetsAnOnlookerStartARoundButNotSteer) {
  EXPECT_TRUE(say(0, R"({"command": "steer", "throttle": 1})").empty());
  EXPECT_TRUE(say(0, R"({"command": "play", "order": "leave"})").empty());
  EXPECT_EQ(say(0, R"({"command": "play", "order": "start"})").size(), 1U);
}

TEST(GameNews, TellsOfAHitAtOnceAndOfTheClockFiveTimesASecond) {
  GameNews news;
  game::State state{.phase = game::Phase::Playing, .seconds_left = 60, .players = {{.driver = 4, .car = CarId(1)}, {}}};
  GameNews::Clock::time_point now;
  int told = 0;
  for (int step = 0; step < 50; ++step, now += milliseconds(20)) {
    state.seconds_left -= 0.02;
    told += news.of(state, now) ? 1 : 0;
  }
  EXPECT_EQ(told, 5);
  EXPECT_TRUE(news.of(state, now));
  state.hits.push_back({.id = 1, .time = 2, .by = 0, .on = 1, .points = 30, .point = {4, 5, 6}});
  const auto notice = nlohmann::json::parse(news.of(state, now).value());
  EXPECT_EQ(notice["hits"].dump(), R"([{"by":0,"id":1,"on":1,"point":[4.0,5.0,6.0],"points":30,"time":2.0}])");
  EXPECT_EQ(notice["secondsLeft"], 59);
  EXPECT_EQ(notice["players"][0]["car"], 1);
  EXPECT_EQ(notice["players"][1]["car"], nullptr);
  EXPECT_FALSE(news.of(state, now + std::chrono::hours(1)));
}

}  // namespace
}  // namespace crossway::serve

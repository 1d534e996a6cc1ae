// Drivers and players at the far end of real sockets.

#include <gtest/gtest.h>

#include <atomic>
#include <functional>

#include "serve/bytes.hpp"
#include "serve/host.hpp"
#include "serve/tab.hpp"
#include "support/scenes.hpp"

namespace crossway::serve {
namespace {

using Wheel = TakeWheel::Order;

struct Seat {
  std::uint32_t driver = 0;
  std::uint16_t car = 0;
  std::int8_t steer = 0;
  std::int8_t throttle = 0;
};

/// The seats with which a frame ends, if there are that many.
std::vector<Seat> seats_in(const std::string& frame, std::size_t count) {
  const std::size_t first = frame.size() - (8 * count);
  std::vector<Seat> seats;
  if (number_at<std::uint32_t>(frame, first - 4) != count) return seats;
  seats.reserve(count);
  for (std::size_t i = 0; i < count; ++i) seats.push_back(number_at<Seat>(frame, first + (8 * i)));
  return seats;
}

auto has_throttle(std::uint32_t driver, int throttle, std::size_t seats = 1) {
  return [=](const std::string& frame) {
    return std::ranges::any_of(seats_in(frame, seats),
                               [&](const Seat& seat) { return seat.driver == driver && seat.throttle == throttle; });
  };
}

bool is_paused(const std::string& frame) { return (number_at<std::uint32_t>(frame, 16) & 1U) != 0; }
auto has_players(std::size_t count) {
  return [=](const Json& game) { return game["players"].size() == count; };
}

Json order(const char* command) { return {{"command", command}}; }
Json play(const char* what) { return {{"command", "play"}, {"order", what}, {"opponents", 0}}; }

/// Holds the throttle open, as a viewer does, until a frame shows it.
std::string accelerate(const Tab& tab, std::uint32_t driver, Tab& watcher, std::size_t seats = 1) {
  return watcher.frame([&](const std::string& frame) {
    if (has_throttle(driver, 127, seats)(frame)) return true;
    tab.say({{"command", "steer"}, {"throttle", 1}});
    return false;
  });
}

Offer offer_of(const std::string& name) {
  return {name, name, [name] {
            const Scenario scenario = testing::example(name);
            return World(testing::site_of(scenario), scenario.run);
          }};
}

class Drivers : public ::testing::Test {
 protected:
  void TearDown() override { server.stop(); }

  void show(const std::string& name, bool read_only = false) {
    host.emplace(server, std::vector{offer_of(name), offer_of("roundabout")}, name, offer_of(name).load(),
                 Terms{.on_command = [this](const Command& command) { note(command); },
                       .on_end = [this](const World& world) { ends.push_back(world.substeps_done()); },
                       .read_only = read_only});
    thread = std::jthread([this] { host->run(); });
  }

  void note(const Command& command) {
    commands.push_back(command);
    const auto* wheel = std::get_if<TakeWheel>(&command.action);
    if (wheel && wheel->order == Wheel::Abandon) abandoned = true;
  }

  /// Ends the show, and gives what the first world was told of drivers.
  std::vector<Wheel> wheel_orders() {
    server.stop();
    thread.join();
    std::vector<Wheel> orders;
    for (const Command& command : commands) {
      if (const auto* wheel = std::get_if<TakeWheel>(&command.action)) orders.push_back(wheel->order);
    }
    return orders;
  }

  [[nodiscard]] Json site() const {
    const Peer peer(port);
    EXPECT_EQ(peer.get("/site.json"), 200);
    return Json::parse(peer.rest());
  }

  Server server{0};
  int port = server.port();
  std::vector<Command> commands;
  std::atomic<bool> abandoned = false;
  std::vector<std::uint32_t> ends;
  std::optional<Host> host;
  std::jthread thread;
};

TEST_F(Drivers, AClosedConnectionLetsGoOfTheThrottle) {
  show("crossroads");
  Tab onlooker(port, false);
  std::uint32_t driver = 0;
  {
    Tab tab(port, false);
    driver = tab.sit(order("drive"));
    accelerate(tab, driver, onlooker);
  }
  onlooker.frame([&](const std::string& frame) { return abandoned && has_throttle(driver, 0)(frame); });
  EXPECT_EQ(wheel_orders().back(), Wheel::Abandon);
}

TEST_F(Drivers, SilenceLetsGoOfTheThrottle) {
  show("crossroads");
  Tab tab(port, false);
  const std::uint32_t driver = tab.sit(order("drive"));
  accelerate(tab, driver, tab);
  tab.frame(has_throttle(driver, 0));
  EXPECT_TRUE(std::ranges::contains(wheel_orders(), Wheel::Release));
  EXPECT_FALSE(abandoned);
  EXPECT_EQ(ends, std::vector{0U}) << "once, between two ticks";
}

TEST_F(Drivers, AnotherScenarioForgetsTheSeatsAndEndsTheRecording) {
  show("crossroads");
  Tab first(port, false);
  Tab second(port, false);
  EXPECT_EQ(first.sit(order("drive")), 1U);
  EXPECT_EQ(second.sit(order("drive")), 2U);
  EXPECT_EQ(first.sit(order("drive")), 1U);
  first.say({{"command", "open"}, {"scenario", "roundabout"}});
  EXPECT_THROW(first.next([](const Json& /*message*/) { return false; }), std::runtime_error);
  Tab later(port, false);
  EXPECT_EQ(later.sit(order("drive")), 1U);
  accelerate(later, 1, later);
  EXPECT_EQ(wheel_orders(), std::vector(3, Wheel::NewCar));
  EXPECT_EQ(ends, std::vector{0U});
}

TEST_F(Drivers, CanOnlyWatchAReplay) {
  show("crossroads", true);
  EXPECT_EQ(site()["garage"], Json::array());
  Tab tab(port);
  tab.say(order("drive"));
  tab.say({{"command", "demand"}, {"value", 2}});
  tab.say({{"command", "open"}, {"scenario", "roundabout"}});
  tab.say({{"command", "speed"}, {"value", 3}});
  EXPECT_TRUE(is_paused(tab.frame([](const std::string& frame) { return number_at<float>(frame, 8) == 3; })));
  EXPECT_TRUE(wheel_orders().empty());
  EXPECT_TRUE(commands.empty());
}

TEST_F(Drivers, AreToldOfTheGarageAndTheGamesMap) {
  show("island");
  const Json told = site();
  std::vector<Json> garage;
  for (const Json& index : told["garage"]) garage.push_back(told["carModels"].at(index.get<std::size_t>())["name"]);
  for (const Json& name : told["game"]["cars"]) EXPECT_TRUE(std::ranges::contains(garage, name)) << name;
  const Json& map = told["game"]["map"];
  const auto ground = map["ground"].get<std::string>();
  ASSERT_EQ(ground.size(), map["columns"].get<std::size_t>() * map["rows"].get<std::size_t>());
  const auto letter_at = [&](const Json& point) {
    const auto cell = [&](std::size_t axis, const char* edge) {
      return static_cast<std::size_t>((point[axis].get<double>() - map[edge].get<double>()) /
                                      map["cell"].get<double>());
    };
    return ground.at((cell(1, "south") * map["columns"].get<std::size_t>()) + cell(0, "west"));
  };
  EXPECT_EQ(ground.front(), 'w');
  for (const char* list : {"ramps", "fences"}) {
    EXPECT_FALSE(told["game"][list].empty());
    for (const Json& point : told["game"][list]) EXPECT_NE(letter_at(point), 'w') << list << point;
  }
}

TEST_F(Drivers, TwoTabsAreTwoPlayers) {
  show("island");
  Tab first(port, false);
  std::optional<Tab> second(std::in_place, port, false);
  const std::vector drivers{first.sit(play("join")), second->sit(play("join"))};
  first.notice("game", has_players(2));
  first.say({{"command", "speed"}, {"value", 5}});
  first.say(play("start"));
  const Json game = second->notice("game", [](const Json& each) { return each["phase"] == "playing"; });
  ASSERT_EQ(game["players"].size(), 2U);
  for (const Seat& seat : seats_in(accelerate(*second, drivers[1], first, 2), 2)) {
    const std::size_t player = seat.driver == drivers[0] ? 0 : 1;
    EXPECT_EQ(game["players"][player]["driver"], seat.driver);
    EXPECT_EQ(game["players"][player]["car"], seat.car);
    EXPECT_EQ(seat.throttle, player == 0 ? 0 : 127);
  }
  second.reset();
  EXPECT_EQ(first.notice("game", has_players(1))["players"][0]["driver"], drivers[0]);
}

TEST_F(Drivers, APlayersPauseEndsWhenTheLastPlayerHasGone) {
  show("island");
  Tab onlooker(port, false);
  {
    Tab player(port, false);
    player.sit(play("join"));
    onlooker.notice("game", has_players(1));
    player.say(order("pause"));
    onlooker.frame(is_paused);
  }
  onlooker.notice("game", has_players(0));
  onlooker.frame(std::not_fn(is_paused));
}

}  // namespace
}  // namespace crossway::serve

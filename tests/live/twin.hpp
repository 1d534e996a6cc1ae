#pragma once

// A world with feeds, on a clock that the test moves.

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "live/readings.hpp"
#include "support/scenes.hpp"

namespace crossway::live {

using Json = nlohmann::json;

/// The four-phase example, whose phases go by the convention: 2 is northbound, 4 eastbound, 6 and 8 their opposites.
inline Scenario crossroads(double demand = 1) {
  return testing::example("four-phase", {"spawner.people.count=10", std::format("run.demand_scale={}", demand)});
}

inline Json lights(std::initializer_list<int> greens, const Json& more = Json::object()) {
  Json message{{"type", "signal"}, {"phases", Json::object()}};
  for (const int phase : greens) message["phases"][std::to_string(phase)] = "green";
  message.update(more);
  return message;
}

inline Json counted(int vehicles, const Json& more = Json::object()) {
  Json message{{"type", "count"}, {"movement", "NBT"}, {"count", vehicles}, {"interval", 0}};
  message.update(more);
  return message;
}

inline std::shared_ptr<const Site> shared_crossroads() {
  static const std::shared_ptr<const Site> site = testing::site_of(crossroads());
  return site;
}

class Twin {
 public:
  explicit Twin(double demand = 0, std::size_t memory = 100'000)
      : drive(shared_crossroads(), crossroads(demand).run), feeds(5, memory) {
    attach(drive.world, false);
  }

  void attach(World& world, bool continues) {
    const auto submit = [this, &world](const Action& action) {
      world.submit(commands.emplace_back(Command{.tick = world.tick(), .action = action}));
    };
    feeds.attach(world, submit, continues);
  }

  Json receipt_for(std::string_view text, bool retained = false) {
    const std::vector<Message> messages = read_messages(text, "", retained);
    std::vector<Verdict> verdicts;
    verdicts.reserve(messages.size());
    for (const Message& message : messages) verdicts.push_back(feeds.take(message, now));
    return Json::parse(receipt_json(feeds.world(), messages, verdicts));
  }
  /// Gives the outcome.
  std::string send(const Json& message, bool retained = false) {
    const Json receipt = receipt_for(message.dump(), retained)["receipts"][0];
    cause = receipt.value("cause", "");
    return receipt["outcome"];
  }
  /// In real time, under audit.
  void run(double seconds) {
    drive.run_to(drive.world.time() + seconds, [&] { wait(drive.world.settings().step); });
  }
  /// While the world is paused.
  void wait(double seconds) {
    now += seconds;
    feeds.watch(now);
  }

  [[nodiscard]] Json state() const { return Json::parse(state_json(feeds, {})); }
  [[nodiscard]] Json signal() const { return state()["signals"][0]; }
  [[nodiscard]] Json status() const { return Json::parse(status_json(feeds, {}, now)); }
  [[nodiscard]] std::uint64_t requested() const { return drive.world.totals().requested; }

  testing::Drive drive;
  Feeds feeds;
  double now = 0;
  std::vector<Command> commands;
  std::string cause;
};

}  // namespace crossway::live

#pragma once

// Takes the messages of all feeds to a world, and falls back when one is silent. Times are seconds on a clock that
// the caller keeps, which goes on whether the world is paused or sped up.

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "live/ledger.hpp"
#include "live/translate.hpp"
#include "world/recording.hpp"

namespace crossway::live {

/// By outcome.
using Tally = std::array<std::uint64_t, 5>;

struct Feed {
  Ledger ledger;
  Tally tally{};
  std::string last_fault;
  double heard = 0;  ///< When a message was last accepted or, if none has been, when the first came.
  bool is_live = false;
  double period = 0;
  double signal_period = 0;  ///< As its signal messages and heartbeats gave it. A slow count must not freeze lights.
  double state_period = 0;   ///< Likewise, but for its orders: one that is to last an hour must not freeze them either.
};

/// A signal that a feed controls or, if it is not `in_force`, did.
struct Hold {
  std::string feed;
  Message message;
  ControlSignal command;
  bool in_force = true;
  std::optional<double> faulty_since;  ///< Its states have been refused since then.
};

class Feeds {
 public:
  static constexpr std::size_t kMostFeeds = 1024;
  /// Submits an action to the world, and records it.
  using Commander = std::function<void(const Action&)>;

  explicit Feeds(double stale_after, std::size_t most_remembered = 500'000)
      : stale_after_(stale_after), most_remembered_(most_remembered) {}

  /// From now on, messages go to this world. If it `continues` the last, as after an edit, it is given the lights,
  /// closures and flows that are in force.
  void attach(const World& world, Commander commander, bool continues = false);
  Verdict take(const Message& message, double now);
  /// Lets silent feeds go stale, and their signals go back to their plans. Says whether anything changed.
  bool watch(double now);

  [[nodiscard]] const World& world() const { return *world_; }
  [[nodiscard]] const Directory& directory() const { return *directory_; }
  [[nodiscard]] const std::map<std::string, Feed>& all() const { return feeds_; }
  /// By the directory's name for each signal.
  [[nodiscard]] const std::map<std::string, Hold>& holds() const { return holds_; }
  [[nodiscard]] const Tally& totals() const { return totals_; }
  [[nodiscard]] bool is_any_live() const;
  /// For how long a feed may be silent.
  [[nodiscard]] double patience_with(const std::string& feed) const;

 private:
  Feed* feed_for(const std::string& name, double now);
  Verdict weigh(Feed& feed, const Message& message, double now);
  [[nodiscard]] std::vector<Action> checked_actions(const Message& message, double now);
  void check_room(const std::vector<Action>& actions);
  void carry_out(const Message& message, const Action& action);
  void control(const Message& message, const ControlSignal& command);
  void reissue(Hold hold);
  void trim();
  [[nodiscard]] std::string subject_of(const Action& action) const;

  double stale_after_;
  std::size_t most_remembered_;
  std::size_t remembered_ = 0;
  const World* world_ = nullptr;
  Commander command_;
  std::optional<Directory> directory_;
  std::map<std::string, Feed> feeds_;
  std::map<std::string, Hold> holds_;
  std::map<std::string, Message> lasting_;  ///< By subject: what last set each lane and flow.
  std::uint64_t asked_ = 0;                 ///< Vehicles, since the last step.
  Moment asked_at_;
  Tally totals_{};
};

}  // namespace crossway::live

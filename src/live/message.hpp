#pragma once

// What a feed says, in its own names. docs/feeds.md has the format.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/vocabulary.hpp"
#include "signals/command.hpp"

namespace crossway::live {

struct Heartbeat {};

struct SignalState {
  ControlSignal::Order order = ControlSignal::Order::Mirror;
  std::optional<std::map<int, Aspect>> phases;
  std::optional<std::map<int, Aspect>> walks;
  std::map<std::string, Aspect> groups;
  std::string plan;
  int phase = 0;
};

struct Count {
  std::map<std::string, std::uint32_t> vehicles;  ///< By movement or approach.
  double interval = 0;
  std::string vehicle_class;
};

struct DetectorHit {
  std::optional<int> phase;
  std::string name;  ///< Of a movement or a group, if there is no phase.
  bool call = true;
  bool vehicle = false;
  bool pedestrian = false;
  std::optional<int> lane;
  std::string vehicle_class;
};

struct Demand {
  double scale = 1;
  std::string flow;
};

struct Closure {
  std::string road;
  std::optional<int> lane;
  bool closed = true;
};

/// Who sent a message, and where it stands among their others.
struct Envelope {
  std::string feed;
  std::string id;  ///< As JSON, so that a receipt gives it back as it came.
  std::string session;
  std::optional<std::uint64_t> seq;
  std::optional<double> time;  ///< Seconds since 1970, on the sender's clock.
  std::optional<double> period;
  bool retained = false;
  std::uint64_t content = 0;  ///< A hash of the whole message.
  std::uint32_t part = 0;     ///< Tells apart the messages of a batch that have nothing else to do so.
};

struct Message {
  Envelope envelope;
  std::string junction;
  std::variant<Heartbeat, SignalState, Count, DetectorHit, Demand, Closure> body;
  std::string fault;  ///< Why it is malformed. Empty if it is not.
};

/// One message, or those of a batch. Text that is neither gives one that is malformed. `feed` is for those that name
/// none.
std::vector<Message> read_messages(std::string_view text, const std::string& feed = {}, bool retained = false);

/// Seconds since 1970 of an ISO 8601 date and time, which is in UTC unless it has an offset.
std::optional<double> time_in(std::string_view text);

}  // namespace crossway::live

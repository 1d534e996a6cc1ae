#pragma once

// What Crossway says back, each as one JSON object. docs/feeds.md has the formats.

#include <optional>
#include <span>
#include <string>

#include "live/feeds.hpp"

namespace crossway::live {

struct BrokerStatus {
  std::string address;
  bool connected = false;
  std::uint64_t connections = 0;
  std::string error;
};

/// How the run is being shown.
struct Pace {
  bool paused = false;
  double speed = 1;
  bool finished = false;
};

/// There is a verdict for each message.
std::string receipt_json(const World& world, std::span<const Message> messages, std::span<const Verdict> verdicts);
std::string error_json(const std::string& cause, const std::string& fix);
std::string status_json(const Feeds& feeds, const std::optional<BrokerStatus>& broker, double now);
std::string site_json(const Directory& directory);
std::string state_json(const Feeds& feeds, const Pace& pace);
std::string vehicles_json(const World& world);

}  // namespace crossway::live

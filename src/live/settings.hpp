#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace crossway::live {

/// Of one text, which is a message or a batch.
inline constexpr std::size_t kMostBytes = std::size_t{1} << 20U;
inline constexpr std::size_t kLargestBatch = 1000;

struct BrokerSettings {
  std::string host;
  int port = 1883;
  std::string username;  ///< Empty for none.
  std::string password;
  bool tls = false;
  std::string ca_file;              ///< With `tls`. Empty for the system's certificates.
  std::string prefix = "crossway";  ///< Of every topic.
  std::string client_id;            ///< The broker keeps a session under it. Empty for a new one in each run.
};

struct FeedSettings {
  double stale_after = 5;  ///< Seconds of silence on the wall clock, beyond a feed's own period.
  std::optional<BrokerSettings> broker;
};

/// From `HOST`, `HOST:PORT`, `mqtt://HOST:PORT` or `mqtts://HOST:PORT`. Throws an InputError that names `--mqtt`.
BrokerSettings broker_at(const std::string& address);

}  // namespace crossway::live

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/flags.hpp"
#include "live/settings.hpp"
#include "serve/access.hpp"

namespace crossway::cli {

/// Who may connect to `view`, and where its feeds come from. No secret is an argument, which others could read.
struct LiveOptions {
  std::optional<std::string> listen;
  bool share = false;
  std::vector<std::string> hosts;
  std::optional<std::string> token_file;
  std::optional<std::string> view_token_file;
  std::optional<double> stale_after;
  std::optional<std::string> mqtt;
  std::optional<std::string> mqtt_prefix;
  std::optional<std::string> mqtt_client_id;
  std::optional<std::string> mqtt_user;
  std::optional<std::string> mqtt_password_file;
  std::optional<std::string> mqtt_ca_file;
};

void add_live_options(Flags flags, LiveOptions& options);

// These read files and the environment, and throw InputError.

serve::Access access_of(const LiveOptions& options);
live::FeedSettings feeds_of(const LiveOptions& options);

}  // namespace crossway::cli

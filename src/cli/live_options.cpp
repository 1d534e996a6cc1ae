#include "cli/live_options.hpp"

#include <unistd.h>

#include <array>
#include <cstdlib>
#include <utility>

#include "cli/console.hpp"
#include "cli/load.hpp"
#include "core/error.hpp"
#include "core/input_file.hpp"
#include "serve/guard.hpp"

namespace crossway::cli {
namespace {

struct Secret {
  std::string text;
  std::string source;  ///< A file or a variable.
};

std::optional<std::string> variable(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr || *value == '\0' ? std::nullopt : std::optional<std::string>(value);
}

/// The first line of the file or, without one, the variable.
std::optional<Secret> secret_in(const std::optional<std::string>& file, const char* name) {
  if (!file) return variable(name).transform([&](std::string text) { return Secret{std::move(text), name}; });
  std::string text = read_given_file(*file, "file of the secret", kMegabyte);
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  return Secret{text.substr(0, text.find_first_of("\r\n")), *file};
}

serve::Token token_of(std::optional<Secret> secret) {
  if (!secret) return serve::make_token();
  std::string& text = secret->text;
  text.erase(text.find_last_not_of(" \t\r\n") + 1);
  if (const std::string weakness = serve::weakness_of(text); !weakness.empty()) {
    throw InputError({secret->source}, "the token " + weakness,
                     "make one with `openssl rand -hex 16`, or give none and one is made");
  }
  return {.text = text};
}

std::string address_in(const std::string& given) {
  if (given == "localhost") return "127.0.0.1";
  std::string address = given.starts_with('[') && given.ends_with(']') ? given.substr(1, given.size() - 2) : given;
  if (!serve::is_address(address)) {
    throw InputError({"--listen"}, '"' + given + "\" is not a numeric address",
                     "give one such as 192.168.1.20, or 0.0.0.0 for all; the port goes in --port");
  }
  return address;
}

std::vector<std::string> names_with(std::vector<std::string> names) {
  for (const std::string& name : names) {
    if (name.empty() || name.find_first_of(":/* ") != std::string::npos) {
      throw InputError({"--allow-host"}, '"' + name + "\" is not a host's name",
                       "give one such as twin.example.org, without a scheme or a port");
    }
  }
  std::array<char, 256> own{};
  if (gethostname(own.data(), own.size() - 1) == 0) {
    names.emplace_back(own.data());
    names.push_back(names.back() + ".local");
  }
  return names;
}

live::BrokerSettings broker_of(const LiveOptions& options) {
  if (options.mqtt->contains('@')) {
    throw InputError({"--mqtt"}, "the address holds a user or a password, which others on this machine could read",
                     "use --mqtt-user, and --mqtt-password-file or CROSSWAY_MQTT_PASSWORD");
  }
  live::BrokerSettings broker = live::broker_at(*options.mqtt);
  broker.prefix = options.mqtt_prefix.value_or(broker.prefix);
  broker.prefix.erase(broker.prefix.find_last_not_of('/') + 1);
  if (broker.prefix.empty() || broker.prefix.find_first_of("+#") != std::string::npos) {
    throw InputError({"--mqtt-prefix"}, "it is empty, or has a wildcard", "give a topic such as city/main-street");
  }
  broker.client_id = options.mqtt_client_id.value_or("");
  broker.username = options.mqtt_user.value_or(variable("CROSSWAY_MQTT_USER").value_or(""));
  if (const auto password = secret_in(options.mqtt_password_file, "CROSSWAY_MQTT_PASSWORD")) {
    if (broker.username.empty()) {
      throw InputError({password->source}, "the broker's password has no user",
                       "give --mqtt-user or CROSSWAY_MQTT_USER");
    }
    broker.password = password->text;
  }
  if (options.mqtt_ca_file) {
    if (!broker.tls) throw InputError({"--mqtt-ca-file"}, "the broker's address is not for TLS", "write mqtts://HOST");
    std::ignore = read_given_file(*options.mqtt_ca_file, "file of certificates", 16 * kMegabyte);
    broker.ca_file = *options.mqtt_ca_file;
  }
  return broker;
}

}  // namespace

void add_live_options(Flags flags, LiveOptions& options) {
  flags.text("--listen", options.listen, "Serve on this address, to those who have a token; 0.0.0.0 is all", "ADDRESS");
  flags.flag("--share", options.share, "Ask for tokens on loopback too, and print a control and a view-only link");
  flags.list("--allow-host", options.hosts, "Answer under this name too; may be repeated", "NAME");
  flags.file("--token-file", options.token_file, "Holds the control token; or set CROSSWAY_TOKEN");
  flags.file("--view-token-file", options.view_token_file, "Holds the view-only token; or set CROSSWAY_VIEW_TOKEN");
  flags.number("--stale-after", options.stale_after, {0.1, 86400.0, "a number of seconds from 0.1 to 86400, such as 5"},
               "Seconds of silence after which a feed is stale", "S");
  flags.text("--mqtt", options.mqtt, "Take feeds from this broker; mqtts://HOST is TLS", "HOST[:PORT]");
  flags.text("--mqtt-prefix", options.mqtt_prefix, "What every topic starts with", "TOPIC");
  flags.text("--mqtt-client-id", options.mqtt_client_id, "The name that the broker keeps the session under", "ID");
  flags.text("--mqtt-user", options.mqtt_user, "The user at the broker; or set CROSSWAY_MQTT_USER", "NAME");
  flags.file("--mqtt-password-file", options.mqtt_password_file, "Holds the password; or set CROSSWAY_MQTT_PASSWORD");
  flags.file("--mqtt-ca-file", options.mqtt_ca_file, "Certificates to trust for TLS, in place of the system's");
}

serve::Access access_of(const LiveOptions& options) {
  const std::optional<Secret> control = secret_in(options.token_file, "CROSSWAY_TOKEN");
  const std::optional<Secret> view = secret_in(options.view_token_file, "CROSSWAY_VIEW_TOKEN");
  if (!options.listen && !options.share && options.hosts.empty() && !control && !view) return {};
  serve::Access access{.tokens = serve::Tokens{token_of(control), token_of(view)}, .names = names_with(options.hosts)};
  if (access.tokens->control.text == access.tokens->view.text) {
    throw InputError({view->source}, "the view-only token is the same as the control token", "give it one of its own");
  }
  if (options.listen) access.address = address_in(*options.listen);
  if (!access.address.starts_with("127.") && access.address != "::1") {
    warn({"tokens cross the network unencrypted: on one that you do not trust, use a tunnel or a proxy with TLS"});
  }
  return access;
}

live::FeedSettings feeds_of(const LiveOptions& options) {
  live::FeedSettings feeds;
  feeds.stale_after = options.stale_after.value_or(feeds.stale_after);
  if (options.mqtt) {
    feeds.broker = broker_of(options);
  } else if (options.mqtt_prefix || options.mqtt_client_id || options.mqtt_user || options.mqtt_password_file ||
             options.mqtt_ca_file) {
    throw InputError({"--mqtt"}, "there are settings for a broker, but no broker", "add --mqtt HOST[:PORT]");
  }
  return feeds;
}

}  // namespace crossway::cli

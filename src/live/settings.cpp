#include "live/settings.hpp"

#include <charconv>
#include <format>
#include <string_view>

#include "core/error.hpp"

namespace crossway::live {

BrokerSettings broker_at(const std::string& address) {
  const auto refuse = [](std::string_view cause) {
    return InputError({"--mqtt"}, cause, "give HOST, HOST:PORT, mqtt://HOST:PORT or, for TLS, mqtts://HOST:PORT");
  };
  // The address is shown to viewers, and a password must not be.
  if (address.contains('@')) throw refuse("a user name or a password cannot be part of the address");
  BrokerSettings broker;
  std::string_view rest = address;
  if (const std::size_t end = rest.find("://"); end != std::string_view::npos) {
    const std::string_view scheme = rest.substr(0, end);
    broker.tls = scheme == "mqtts" || scheme == "ssl";
    if (!broker.tls && scheme != "mqtt" && scheme != "tcp") throw refuse(std::format("\"{}\" is not MQTT", scheme));
    if (broker.tls) broker.port = 8883;
    rest.remove_prefix(end + 3);
  }
  if (rest.ends_with('/')) rest.remove_suffix(1);
  if (const std::size_t colon = rest.rfind(':'); colon != std::string_view::npos && !rest.ends_with(']')) {
    const std::string_view port = rest.substr(colon + 1);
    const auto [end, error] = std::from_chars(port.data(), port.data() + port.size(), broker.port);
    if (error != std::errc{} || end != port.data() + port.size() || broker.port < 1 || broker.port > 65535) {
      throw refuse(std::format("\"{}\" is not a port from 1 to 65535", port));
    }
    rest = rest.substr(0, colon);
  }
  const bool is_bracketed = rest.starts_with('[') && rest.ends_with(']');
  broker.host = is_bracketed ? rest.substr(1, rest.size() - 2) : rest;
  if (broker.host.empty() || broker.host.find_first_of(is_bracketed ? "/ []" : "/ []:") != std::string::npos) {
    throw refuse(std::format("\"{}\" is not a host; an IPv6 address goes in square brackets", rest));
  }
  return broker;
}

}  // namespace crossway::live

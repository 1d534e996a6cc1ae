#pragma once

#include <expected>
#include <optional>
#include <string>
#include <string_view>

#include "serve/access.hpp"

namespace crossway::serve {

struct Refusal {
  unsigned status = 400;
  std::string cause;
  std::string fix;
};

/// What a request shows of itself.
struct Credentials {
  std::string_view host;
  std::optional<std::string_view> origin;
  std::string_view authorization;
  std::string_view query;
};

/// Whether a request names this machine, and comes from our own page or from no page at all. Any web page can make a
/// browser call a loopback port: directly, which shows in Origin, or by rebinding its own name, which shows in Host.
bool is_trusted(std::string_view host, std::optional<std::string_view> origin);
/// 403 for a Host or an Origin that is not ours, and then 401 without a token that is.
std::expected<Role, Refusal> role_of(const Credentials& request, const Access& access);

/// 128 random bits.
Token make_token();
/// Why this must not be a token, without quoting it. Empty if it may be.
std::string weakness_of(std::string_view token);
/// IPv4, or IPv6 without brackets.
bool is_address(const std::string& text);

/// Decoded.
std::optional<std::string> query_value(std::string_view query, std::string_view key);
std::string without_token(std::string_view query);

}  // namespace crossway::serve

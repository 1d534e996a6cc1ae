#include "serve/guard.hpp"

#include <arpa/inet.h>
#include <sys/random.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <charconv>
#include <format>
#include <ranges>
#include <set>
#include <system_error>
#include "core/text.hpp"

namespace crossway::serve {
namespace {

constexpr std::size_t kShortestToken = 16;
constexpr std::size_t kLongestToken = 512;
constexpr std::size_t kFewestLetters = 8;
constexpr std::string_view kTokenLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~+/=";
constexpr std::string_view kBearer = "bearer ";

bool is_same_word(std::string_view a, std::string_view b) { return in_lower_case(a) == in_lower_case(b); }

/// Any port will do, so that the viewer works through a forwarded one.
std::string_view without_port(std::string_view host) {
  const std::size_t colon = host.find_last_not_of("0123456789");
  return colon != std::string_view::npos && host[colon] == ':' ? host.substr(0, colon) : host;
}

/// Nobody can rebind a numeric address. A proxy may have added TLS.
bool is_ours(const Credentials& request, const Access& access) {
  const std::string_view name = without_port(request.host);
  const bool has_brackets = name.starts_with('[') && name.ends_with(']');
  const bool is_known =
      name == "localhost" || is_address(std::string(has_brackets ? name.substr(1, name.size() - 2) : name)) ||
      std::ranges::any_of(access.names, [&](const std::string& each) { return is_same_word(each, name); });
  const auto comes_from = [&](std::string scheme) { return *request.origin == scheme.append(request.host); };
  return is_known && (!request.origin || comes_from("http://") || comes_from("https://"));
}

/// Its time depends only on the length of `given`.
bool is_secret(std::string_view given, std::string_view secret) {
  if (secret.empty()) return false;
  volatile std::size_t difference = given.size() ^ secret.size();
  for (std::size_t i = 0; i < given.size(); ++i) {
    difference = difference | static_cast<unsigned char>(given[i] ^ secret[i % secret.size()]);
  }
  return difference == 0;
}

std::string token_in(const Credentials& request) {
  const std::string_view header = request.authorization;
  if (is_same_word(header.substr(0, kBearer.size()), kBearer)) {
    return std::string(header.substr(std::min(header.find_first_not_of(' ', kBearer.size()), header.size())));
  }
  std::string token = query_value(request.query, "token").value_or("");
  // A token has no spaces: these were plus signs.
  std::ranges::replace(token, ' ', '+');
  return token;
}

std::string decoded(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    unsigned char byte = 0;
    const char* const digits = text.data() + i + 1;
    if (text[i] == '%' && i + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      plain += static_cast<char>(byte);
      i += 2;
    } else {
      plain += text[i] == '+' ? ' ' : text[i];
    }
  }
  return plain;
}

std::string_view key_of(std::string_view pair) { return pair.substr(0, pair.find('=')); }

}  // namespace

bool is_trusted(std::string_view host, std::optional<std::string_view> origin) {
  const std::string_view name = without_port(host);
  return (name == "127.0.0.1" || name == "localhost") && (!origin || *origin == std::string("http://").append(host));
}

std::expected<Role, Refusal> role_of(const Credentials& request, const Access& access) {
  if (!(access.tokens ? is_ours(request, access) : is_trusted(request.host, request.origin))) {
    return std::unexpected(Refusal{403, "Crossway answers only its own page, and only under a name that it knows",
                                   "use the address that it printed, or start it with --allow-host NAME"});
  }
  if (!access.tokens) return Role::Control;
  const std::string token = token_in(request);
  const bool controls = is_secret(token, access.tokens->control.text);
  const bool views = is_secret(token, access.tokens->view.text);
  if (controls || views) return controls ? Role::Control : Role::View;
  return std::unexpected(Refusal{401, token.empty() ? "this server needs a token" : "that is not this server's token",
                                 "use the whole link that Crossway printed, or send \"Authorization: Bearer TOKEN\""});
}

Token make_token() {
  std::array<unsigned char, 16> bytes{};
  if (getentropy(bytes.data(), bytes.size()) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot make a token");
  }
  Token token{.is_made = true};
  for (const unsigned char byte : bytes) token.text += std::format("{:02x}", byte);
  return token;
}

std::string weakness_of(std::string_view token) {
  if (token.size() < kShortestToken) return std::format("has fewer than {} characters", kShortestToken);
  if (token.size() > kLongestToken) return std::format("has more than {} characters", kLongestToken);
  if (token.find_first_not_of(kTokenLetters) != std::string_view::npos) {
    return "has a character that is not a letter, a digit or one of -._~+/=";
  }
  const std::set<char> letters(token.begin(), token.end());
  const bool repeats = token.find(token.substr(0, 6), 1) != std::string_view::npos;
  return letters.size() < kFewestLetters || repeats ? "repeats itself, and is easy to guess" : "";
}

bool is_address(const std::string& text) {
  in6_addr room{};
  return inet_pton(AF_INET, text.c_str(), &room) == 1 || inet_pton(AF_INET6, text.c_str(), &room) == 1;
}

std::optional<std::string> query_value(std::string_view query, std::string_view key) {
  for (const auto part : std::views::split(query, '&')) {
    const std::string_view pair(part);
    if (key_of(pair) == key) return decoded(pair.substr(std::min(pair.size(), key.size() + 1)));
  }
  return std::nullopt;
}

std::string without_token(std::string_view query) {
  std::string rest;
  for (const auto part : std::views::split(query, '&')) {
    const std::string_view pair(part);
    if (key_of(pair) != "token") rest.append(rest.empty() ? "" : "&").append(pair);
  }
  return rest;
}

bool Allowance::take(double amount, Clock::time_point now) {
  const std::chrono::duration<double> passed = now - last_.value_or(now);
  last_ = now;
  left_ = std::min(rate_.at_once, left_ + (passed.count() * rate_.per_second));
  if (left_ < amount) return false;
  left_ -= amount;
  return true;
}

}  // namespace crossway::serve

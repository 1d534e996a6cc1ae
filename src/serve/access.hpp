#pragma once

// Who may reach a server, and how much they may ask of it. docs/api.md states the same.

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace crossway::serve {

enum class Role : std::uint8_t { View, Control };

struct Token {
  std::string text;
  bool is_made = false;  ///< By the program, which must then print it. A user's own is never printed.
};

struct Tokens {
  Token control;
  Token view;
};

struct Rate {
  double per_second = 0;
  double at_once = 0;
};

struct Limits {
  Rate messages{.per_second = 10'000, .at_once = 20'000};
  Rate readings{.per_second = 1000, .at_once = 2000};  ///< For each role.
  /// Of all view-only WebSockets together, but for "seen". More are read later.
  Rate view_texts{.per_second = 2000, .at_once = 2000};
  std::size_t sockets = 200;      ///< WebSockets, for each role.
  std::size_t connections = 256;  ///< The others. One more closes the one that has been quiet longest.
  /// Bytes of answers that wait for one client of the API. It loses any more.
  std::size_t unread = std::size_t{16} << 20U;
  /// For a request's headers, from the connection or the reply before, and again for its body.
  std::chrono::milliseconds patience = std::chrono::seconds(60);
};

struct Access {
  std::string address = "127.0.0.1";
  /// Without them, whoever can connect has control, so any other address needs them.
  std::optional<Tokens> tokens;
  /// With tokens: the names that Host may give, besides localhost and numeric addresses. Links use the first.
  std::vector<std::string> names;
  Limits limits;
};

/// Keeps to a rate.
class Allowance {
 public:
  using Clock = std::chrono::steady_clock;

  explicit Allowance(Rate rate) : rate_(rate), left_(rate.at_once) {}

  /// All or nothing.
  [[nodiscard]] bool take(double amount, Clock::time_point now = Clock::now());

 private:
  Rate rate_;
  double left_;
  std::optional<Clock::time_point> last_;
};

}  // namespace crossway::serve

#include "scenario/toml/time_of_day.hpp"

#include <charconv>
#include <string_view>

namespace crossway::scenario {
namespace {

constexpr double kDay = 86400;

/// "7:30" or "07:30:15".
std::optional<double> parse_time(std::string_view text) {
  double seconds = 0;
  int parts = 0;
  for (double unit = 3600; parts < 3; unit /= 60) {
    unsigned count = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), count);
    if (error != std::errc{} || (parts > 0 && count >= 60)) break;
    seconds += count * unit;
    ++parts;
    if (end == text.end()) return parts > 1 && seconds <= kDay ? std::optional(seconds) : std::nullopt;
    if (*end != ':') break;
    text = {end + 1, text.end()};
  }
  return std::nullopt;
}

}  // namespace

std::optional<double> time_of_day(const Value& value) {
  if (value.is(Node::Type::TimeOfDay)) return value.node().number;
  if (!value.is(Node::Type::Text)) return {};
  const std::optional<double> time = parse_time(value.node().text);
  if (!time) value.refuse("a time of day", "write it as in 07:30:00");
  return time;
}

}  // namespace crossway::scenario

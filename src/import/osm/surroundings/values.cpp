#include <algorithm>
#include <charconv>
#include <cmath>

#include "import/osm/surroundings/areas.hpp"

namespace crossway::osm {
namespace {

constexpr double kFoot = 0.3048;

/// Takes it from the start of `text`.
std::optional<double> take_number(std::string_view& text) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number, std::chars_format::fixed);
  if (error != std::errc() || !std::isfinite(number)) return std::nullopt;
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  return number;
}

}  // namespace

std::optional<double> measure_in(std::string_view text) {
  std::string plain(text.substr(0, text.find(';')));
  std::erase(plain, ' ');
  std::ranges::replace(plain, ',', '.');
  std::string_view rest = plain;
  const std::optional<double> number = take_number(rest);
  if (!number || *number <= 0) return std::nullopt;
  if (is_one_of(rest, {"", "m", "metres", "meters"})) return number;
  if (is_one_of(rest, {"ft", "feet"})) return *number * kFoot;
  if (!rest.starts_with('\'')) return std::nullopt;
  rest.remove_prefix(1);
  return (*number + (std::max(0.0, take_number(rest).value_or(0)) / 12)) * kFoot;
}

bool is_one_of(std::string_view value, std::initializer_list<std::string_view> values) {
  return std::ranges::contains(values, value);
}

bool is_underground(const Tags& tags) {
  return is_one_of(tags["location"], {"underground", "underwater"}) || tags["parking"] == "underground" ||
         (tags.has("tunnel") && tags["tunnel"] != "no");
}

}  // namespace crossway::osm

#include "import/xml/element.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <format>
#include <limits>
#include "core/text.hpp"

namespace crossway::xml {
namespace {

constexpr std::size_t kLongestQuote = 60;

}  // namespace

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  if (text.empty()) return parts;
  const bool has_one = separators.size() == 1;
  if (has_one) parts.reserve(static_cast<std::size_t>(std::ranges::count(text, separators.front())) + 1);
  while (!text.empty()) {
    const auto size = std::min(has_one ? text.find(separators.front()) : text.find_first_of(separators), text.size());
    if (const std::string_view part = trimmed(text.substr(0, size)); !part.empty()) parts.push_back(part);
    text.remove_prefix(std::min(size + 1, text.size()));
  }
  return parts;
}

std::optional<double> to_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const char* const end = std::to_address(text.end());
  const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, value);
  if (error != std::errc{} || stop != end || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::optional<std::string_view> Element::text(std::string_view attribute) const {
  for (const char* const* pair = attributes_; *pair != nullptr; pair += 2) {
    if (**pair != attribute.front() || attribute != *pair) continue;
    if (const std::string_view value = trimmed(pair[1]); !value.empty()) return value;
  }
  return std::nullopt;
}

std::optional<double> Element::number(std::string_view attribute) const {
  const auto written = text(attribute);
  if (!written) return std::nullopt;
  const auto value = to_number(*written);
  if (!value) reject(attribute, "a number, such as 12.5");
  return value;
}

std::optional<double> Element::positive(std::string_view attribute) const {
  const auto value = number(attribute);
  if (value && *value <= 0) reject(attribute, "a number above zero");
  return value;
}

std::optional<double> Element::non_negative(std::string_view attribute) const {
  const auto value = number(attribute);
  if (value && *value < 0) reject(attribute, "zero or more");
  return value;
}

std::optional<int> Element::integer(std::string_view attribute) const {
  const auto value = number(attribute);
  if (!value) return std::nullopt;
  if (*value != std::floor(*value) || std::abs(*value) > std::numeric_limits<int>::max()) {
    reject(attribute, "a whole number");
  }
  return static_cast<int>(*value);
}

bool Element::flag(std::string_view attribute) const {
  const std::string word = in_lower_case(text(attribute).value_or("false"));
  if (std::ranges::contains(split("true yes on 1 t x"), word)) return true;
  if (!std::ranges::contains(split("false no off 0 f -"), word)) reject(attribute, "true or false");
  return false;
}

void Element::fail(std::string_view cause, std::string_view fix) const {
  const auto id = text("id");
  throw InputError(source(), id ? std::format("{} '{}' {}", name_, *id, cause) : std::format("<{}> {}", name_, cause),
                   fix);
}

void Element::reject(std::string_view attribute, std::string_view expected) const {
  const std::string_view value = text(attribute).value_or("");
  fail(std::format("cannot have {}=\"{}{}\"", attribute, value.substr(0, kLongestQuote),
                   value.size() > kLongestQuote ? "..." : ""),
       std::format("write {}", expected));
}

void Element::fail_for_lack_of(std::string_view attribute) const {
  fail(std::format("has no {}", attribute), std::format("add {}=\"...\"", attribute));
}

}  // namespace crossway::xml
